import json

import pytest

from tests.goldens import example_programs
from tests.harness import ROOT


@pytest.mark.parametrize("name", example_programs.CALLS)
def test_an_example_prints_what_it_does_on_the_oracle(project, name):
    example_programs.write_data(project.folder / "cifar.tar.gz")
    outcome = project.tf1compat("run", ROOT / "scripts" / "examples" / name, *example_programs.CALLS[name])
    expected = json.loads((ROOT / "tests" / "goldens" / "example_programs.json").read_text())[name]
    assert example_programs.numbers(outcome.stdout) == pytest.approx(expected, rel=2e-3)
    assert list(project.folder.glob("*/events.out.tfevents.*"))
