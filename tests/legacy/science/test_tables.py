import subprocess
import sys

import pytest

from tests.harness import ROOT
from tf1compat.audit.catalog import look_up
from tf1compat.audit.findings import State
from tf1compat.legacy import missing, names

ORACLE_NAMES = ROOT / "tests" / "goldens" / "science_names.json"


def test_every_row_resolves_and_every_old_name_is_restored_or_explained(project):
    outcome = project.run(f"""
        import importlib.util, json, pkgutil
        from tf1compat.errors import NotRestoredError
        from tf1compat.legacy import names
        rows = []
        for owner in names.OWNERS:
            if not names.is_redirected(owner) and importlib.util.find_spec(owner.replace(":", ".").partition(".")[0]):
                found = pkgutil.resolve_name(owner if ":" in owner else owner + ":")
                rows += [getattr(found, name) for name in (*names.supplied_to(owner), *names.changed_in(owner))]
        explained, unexplained = [], []
        for module, listed in json.load(open({str(ORACLE_NAMES)!r})).items():
            for name in listed.split():
                try:
                    getattr(importlib.import_module(module), name)
                except AttributeError as error:
                    (explained if isinstance(error, NotRestoredError) else unexplained).append(module + "." + name)
        print("RESULT", json.dumps([len(rows), len(explained), unexplained]))
    """)
    rows, explained, unexplained = outcome.result
    assert unexplained == []
    assert rows > 400
    assert explained < 100


def test_the_tables_load_no_library():
    program = "import sys, tf1compat.legacy.names; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"matplotlib", "numpy", "scipy", "tensorflow"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("name", "state", "advice"),
    [
        ("numpy.int", State.RESTORED, ""),
        ("numpy.NINF", State.RESTORED, ""),
        ("numpy.ndarray.tostring", State.RESTORED, ""),
        ("matplotlib.pyplot.hist", State.RESTORED, ""),
        ("sklearn.cross_validation", State.RESTORED, ""),
        ("sklearn.cross_validation.KFold", State.UNAVAILABLE, "sklearn.model_selection"),
        ("matplotlib.finance.candlestick_ohlc", State.UNAVAILABLE, "mplfinance"),
        ("numpy.floor", State.RESTORED, ""),
    ],
)
def test_describe(name, state, advice):
    entry = look_up(name)
    assert entry.state is state
    assert advice in entry.advice


@pytest.mark.parametrize("name", ["numpy", "numpy.zeros", "numpy.itn", "mine.int", ""])
def test_other_names_have_no_row(name):
    assert not names.has_row(name)
    assert missing.explain(name) is None
    assert look_up(name) is None or look_up(name).state is State.WORKS
