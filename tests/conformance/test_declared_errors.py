"""The cases' shared helpers record an error only if the probe declares it."""

import shutil
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def run_case(project):
    for helpers in ("declared_errors", "sequence_probes", "slim_support"):
        shutil.copytree(CASES / helpers, project.folder / helpers)

    def run(module, call, status):
        return project.run(f"from {module} import *\n{call}\nreport()\n", status=status)

    return run


@pytest.mark.parametrize(
    ("module", "call", "error"),
    [
        ("slim_support.probing", "record('a', lambda: int('x'))", "ValueError: invalid literal"),
        ("slim_support.probing", "probe('a', lambda: tf.ones(shap=[1]))", "TypeError"),
        ("slim_support.probing", "record('a', lambda: int('x'), raises=TypeError)", "ValueError: invalid literal"),
        ("slim_support.probing", "record('a', lambda: {}['x'], raises=Exception)", "KeyError"),
        ("slim_support.probing", "probe('a', lambda: given(2), raises=ValueError)", "declares ValueError, but raised"),
        ("sequence_probes", "fails('a', ValueError, lambda: flots(2))", "NameError"),
        ("sequence_probes", "fails('a', ValueError, lambda: floats(2))", "declares ValueError, but raised"),
    ],
    ids=["undeclared", "mistyped", "another kind", "too broad", "none", "sequence mistyped", "sequence none"],
)
def test_a_case_fails_unless_it_gets_the_declared_error(run_case, module, call, error):
    outcome = run_case(module, call, status=1)
    assert error in outcome.stderr.splitlines()[-1]
    assert "RESULT" not in outcome.stdout


def test_a_declared_error_is_recorded_by_name(run_case):
    outcome = run_case("slim_support.probing", "record('a', lambda: int('x'), raises=ValueError)", status=0)
    assert outcome.result == {"a": "ValueError"}
