"""`check` and the importer agree."""

import json
import pickle
import re

import pytest

from tests.harness import ROOT, TODAYS
from tf1compat import versions
from tf1compat.audit import State, catalog

GOLDENS = ROOT / "tests" / "goldens"


@pytest.mark.skipif(TODAYS != versions.SUPPORTED, reason="the index also lists the newest release's own names")
def test_the_index_and_the_coverage_page_are_current(project):
    project.python(f"""
        import runpy, sys
        sys.argv = ["name_index.py", "--check"]
        assert runpy.run_path({str(ROOT / "scripts" / "name_index.py")!r})["main"]() == 0, "run scripts/name_index.py"
    """)


def test_a_name_is_a_blocker_exactly_if_the_importer_refuses_it(project):
    names = [
        f"{module}.{name}"
        for golden in ("module_names", "contrib_names")
        for module, listed in json.loads((GOLDENS / f"{golden}.json").read_text()).items()
        for name in [*listed.split(), "no_such_name"]
    ]
    (project.folder / "names").write_bytes(pickle.dumps(names))
    refused = project.run("""
        import importlib, json, pickle
        def works(name):
            module, _, attribute = name.rpartition(".")
            try:
                return hasattr(importlib.import_module(module), attribute)
            except ImportError:
                return False
        print("RESULT", json.dumps([name for name in pickle.load(open("names", "rb")) if not works(name)]))
    """).result
    blockers = {name for name in names if catalog.look_up(name).state is State.UNAVAILABLE}
    assert sorted(blockers - set(refused)) == []
    # Private modules are judged from their source, which errs on the side of "works". `flags` is absl's module.
    assert sorted(name for name in set(refused) - blockers if not re.search(r"\.(python|flags)\.", name)) == []
