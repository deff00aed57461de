import json
from importlib.util import find_spec

import pytest

from tests.harness import ROOT, approximately

SCRIPT = ROOT / "tests" / "goldens" / "science_neighbours.py"


@pytest.mark.skipif(not all(map(find_spec, ("networkx", "pandas", "yaml"))), reason="needs the dev extra")
def test_pandas_networkx_and_yaml_give_the_old_results(project):
    outcome = project.tf1compat("run", SCRIPT, fresh=True)
    assert outcome.result == approximately(json.loads(SCRIPT.with_suffix(".json").read_text()))
