"""Each script in cases/ prints what it printed on TensorFlow 1.15.5."""

import json
from pathlib import Path

import pytest

CASES = sorted(Path(__file__).parent.glob("cases/*.py"))


def approximately(expected):
    if isinstance(expected, dict):
        return {key: approximately(value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [approximately(value) for value in expected]
    return pytest.approx(expected, rel=1e-4, abs=1e-6) if isinstance(expected, float) else expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_result_equals_the_oracles(project, case):
    outcome = project.tf1compat("run", case)
    assert outcome.result == approximately(json.loads(case.with_suffix(".json").read_text()))
    assert "deprecat" not in outcome.stderr.lower()
