"""`check`, `run` and the docs all read the one list."""

import importlib
import json
import re
import runpy
from pathlib import Path

import pytest

from tests.harness import ROOT
from tf1compat import audit
from tf1compat.audit import State, catalog
from tf1compat.legacy import differences, names


def test_the_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "differences_page.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run scripts/differences_page.py"


def test_a_run_tells_of_every_difference_that_can_change_a_result():
    assert [row.what for row in differences.KNOWN if not (row.noted or row.error or row.harmless)] == []


def test_every_noted_difference_has_code_that_tells_of_it():
    folder = Path(differences.__file__).parent
    files = [file for file in (ROOT / "tf1compat").rglob("*.py") if file.parent != folder]
    words = {word for file in files for word in re.findall(r"\w+", file.read_text(encoding="utf-8"))}
    areas = [importlib.import_module(f"{differences.__name__}.{file.stem}") for file in folder.glob("[a-z]*.py")]
    used = [value for area in areas for name, value in vars(area).items() if name.isupper() and name in words]
    assert [row.what for row in differences.KNOWN if row.noted and row not in used] == []


def test_check_knows_every_listed_name():
    for name, listed in differences.BY_NAME.items():
        verdict = catalog.look_up(name, frozenset(differences.Condition))
        assert (verdict.name, verdict.state) == (name, State.DIFFERENT)
        assert all(difference.message in verdict.advice for difference in listed)


def test_every_listed_name_exists_and_its_public_synonyms_are_listed(project):
    listed = {name: sorted(map(differences.KNOWN.index, rows)) for name, rows in differences.BY_NAME.items()}
    oracle_names = json.loads((ROOT / "tests" / "goldens" / "module_names.json").read_text())
    public = [f"{module}.{name}" for module, each in oracle_names.items() for name in each.split()]
    project.write("names.json", json.dumps([list(listed), [name for name in public if not names.is_private(name)]]))
    synonyms = project.run("""
        import json, pkgutil
        listed, public = json.load(open("names.json"))
        name_of = {id(value): name for name, value in {name: pkgutil.resolve_name(name) for name in listed}.items()}
        pairs = []
        for name in public:
            module, _, attribute = name.rpartition(".")
            try:
                pairs.append((name, name_of[id(getattr(pkgutil.resolve_name(module + ":"), attribute))]))
            except (AttributeError, ImportError, KeyError):
                pass
        print("RESULT", json.dumps(pairs))
    """).result
    assert len(synonyms) > 10
    # The two Kerases share some objects, but each is compared with its own original.
    alike = [(name, other) for name, other in synonyms if name.split(".")[0] == other.split(".")[0]]
    assert [(name, other) for name, other in alike if listed.get(name) != listed[other]] == []


@pytest.mark.parametrize(
    ("code", "name", "state"),
    [
        ("tf.bincount(a)", "tensorflow.bincount", State.DIFFERENT),
        ("tf.compat.v1.math.reduce_variance(a)", "tensorflow.math.reduce_variance", State.DIFFERENT),
        ("np.argsort(a)", "numpy.argsort", State.RESTORED),
        ("tf.linalg.expm(a)", "tensorflow.linalg.expm", State.WORKS),
        ("tf.set_random_seed(1); tf.linalg.expm(a)", "tensorflow.linalg.expm", State.DIFFERENT),
    ],
)
def test_check_warns_where_a_difference_applies(tmp_path, code, name, state):
    (tmp_path / "train.py").write_text(f"import numpy as np, tensorflow as tf\n{code}\n")
    report = audit.check([str(tmp_path)])
    assert report.names[name] is state
    warned = [finding.line for finding in report.findings if finding.name == name and finding.severity == "warning"]
    assert warned == ([2] if state is State.DIFFERENT else [])


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("tf.contrib.layers.sparse_column_with_hash_bucket('a', 2).id_tensor", "Use transform_features."),
        ("tf.import_graph_def(tf.GraphDef(node=[dict(name='a', op='TreeSize')]))", "restore the checkpoint"),
    ],
)
def test_run_gives_the_advice_after_an_error(project, statement, advice):
    last_line = project.run(f"import tensorflow as tf\n{statement}", status=1).stderr.splitlines()[-1]
    assert last_line.startswith("tf1compat: ")
    assert advice in last_line
