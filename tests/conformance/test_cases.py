"""Each script in cases/ prints what it printed on TensorFlow 1.15.5."""

import json
import sys
from pathlib import Path

import pytest

from tests.harness import approximately, flags_of

CASES = sorted(Path(__file__).parent.glob("cases/*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_result_equals_the_oracles(project, case):
    outcome = project.tf1compat("run", *flags_of(case), case)
    assert outcome.result == approximately(json.loads(case.with_suffix(".json").read_text()))
    # The releases for Python 3.10 still have some names that later ones removed, and warn of them themselves.
    if sys.version_info >= (3, 11) or not case.stem.startswith(("matplotlib_", "numpy_", "scipy_")):
        assert "deprecat" not in outcome.stderr.lower()
