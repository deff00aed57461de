"""Each script in cases/ prints what it printed on Python 2.7, with the packages that its first lines name."""

import json
from pathlib import Path

import pytest

from tests.harness import ROOT, approximately, flags_of

CASES = sorted(Path(__file__).parent.glob("cases/*.py2"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_result_equals_that_of_python_2(project, case):
    outcome = project.tf1compat("run", *flags_of(case), case)
    assert outcome.result == approximately(json.loads(case.with_suffix(".json").read_text()))
    assert outcome.stderr.count("This project is Python 2") == 1


def test_the_built_in_keras_merges_as_2_1_6_did(project):
    script = ROOT / "tests" / "goldens" / "keras_merge.py"
    assert project.tf1compat("run", script).result == approximately(json.loads(script.with_suffix(".json").read_text()))
