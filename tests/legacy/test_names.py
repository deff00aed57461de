import json

import pytest

from tests.harness import ROOT
from tf1compat.legacy import missing

ORACLE_NAMES = ROOT / "tests" / "goldens" / "module_names.json"


def test_every_table_row_resolves(project):
    outcome = project.run("""
        import importlib, json
        from tf1compat.legacy import names
        table = names.TABLE
        rows = list(filter(names.is_redirected, [*table.modules, *table.aliases]))
        for module in rows:
            importlib.import_module(module)
        for owner in filter(names.is_redirected, names.OWNERS):
            module = importlib.import_module(owner)
            rows += [getattr(module, name) for name in (*names.supplied_to(owner), *names.changed_in(owner))]
            for name, value in table.constants.get(owner, {}).items():
                assert getattr(module, name) == value
        print("RESULT", len(rows))
    """)
    assert outcome.result > 80


def test_every_name_of_1_15_is_restored_or_explained(project):
    outcome = project.run(f"""
        import importlib, json
        from tf1compat.errors import NotRestoredError
        found, explained = [], []
        for module, names in json.load(open({str(ORACLE_NAMES)!r})).items():
            for name in names.split():
                try:
                    getattr(importlib.import_module(module), name)
                    found.append(module + "." + name)
                except NotRestoredError:
                    explained.append(module + "." + name)
        print("RESULT", json.dumps([found, explained]))
    """)
    found, explained = outcome.result
    assert len(found) + len(explained) == sum(
        len(names.split()) for names in json.loads(ORACLE_NAMES.read_text()).values()
    )
    public = [name for name in explained if ".python." not in name]
    assert len(public) < 50
    assert "tensorflow.python.keras.optimizers.Optimizer" in found
    # The table of missing names must not condemn any that work.
    assert [
        name for name in found if "does not restore it. Use" in (missing.explain(name) or "") and ".python." not in name
    ] == []


@pytest.mark.parametrize(
    ("statement", "kind", "advice"),
    [
        ("tf.contrib.tensor_forest", "AttributeError", "Python 3.7"),
        ("from tensorflow.contrib import ffmpeg", "ImportError", "decode_wav"),
        ("import tensorflow.contrib.tensor_forest.python", "ImportError", "Python 3.7"),
        ("from tensorflow.keras.mixed_precision import experimental", "ImportError", "tf.keras.mixed_precision"),
        ("from tensorflow.python.ops.math_ops import no_such_helper", "ImportError", "public tf name"),
    ],
)
def test_missing_name_says_what_it_was_and_what_to_use(project, statement, kind, advice):
    outcome = project.run(
        f"""
        import tensorflow as tf
        try:
            {statement}
        except {kind}:
            print("old code can catch it")
        {statement}
        """,
        status=1,
    )
    message = outcome.stderr.splitlines()[-1]
    assert "old code can catch it" in outcome.stdout
    assert message.startswith(f"tf1compat.errors.NotRestored{kind}")
    assert advice in message


def test_a_typo_gets_pythons_own_error(project):
    outcome = project.run("import tensorflow as tf; tf.Sesion", status=1)
    assert "AttributeError: module 'tensorflow' has no attribute 'Sesion'" in outcome.stderr


def test_assignment_reaches_a_private_module_but_not_the_native_api(project):
    project.write(
        "modern.py",
        """
        import tensorflow.compat.v1 as tf
        from tensorflow.python.ops import math_ops
        """,
    )
    outcome = project.run(
        """
        import json, modern, tensorflow as tf
        from tensorflow.python.ops import math_ops
        tf.nn.relu = math_ops.erf = "replaced"
        math_ops.__dict__["erfc"] = "replaced"
        seen = [tf.nn.relu, modern.tf.nn.relu, modern.math_ops.erf, modern.math_ops.erfc]
        print("RESULT", json.dumps([each == "replaced" for each in seen]))
        """,
        flags=["--native=modern"],
    )
    assert outcome.result == [True, False, True, True]


def test_a_module_that_refers_to_itself_is_one_module(project):
    project.run("import tensorflow.compat.v2 as tf\nassert tf._current_module is tf")
