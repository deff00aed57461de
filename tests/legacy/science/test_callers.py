"""Who gets the old stack, and that nobody else notices it."""

import json
import subprocess
import sys
import warnings

import pytest

PROBES = """
import collections, json, time
import numpy as np

def attempt(probe):
    try:
        return probe()
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        return type(error).__name__

def report():
    return {
        "names": [
            attempt(lambda: np.int.__name__),
            attempt(lambda: len(np.ones(1).tostring())),
            attempt(lambda: collections.Mapping.__name__),
            hasattr(time, "clock"),
            attempt(lambda: __import__("numpy.dual").__name__),
        ],
        "behaviour": [
            attempt(lambda: np.array([[1], [2, 3]]).size),
            attempt(lambda: float(np.ones(1))),
            int(np.uint8(200) * 2),
            repr(np.float32(1)),
            np.bool is bool,
            "max" in np.__all__,
        ],
    }
"""
OLD = {"names": ["int", 8, "Mapping", True, "numpy"], "behaviour": [2, 1.0, 400, "1.0", True, False]}


@pytest.fixture(scope="module")
def todays_behaviour():
    namespace = {}
    exec(PROBES, namespace)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return namespace["report"]()["behaviour"]


def test_each_kind_of_code_gets_its_own_stack(project):
    for name in ("modern", "mine", "site-packages/library"):
        project.write(f"{name}.py", PROBES)
    project.write("site-packages/tf1_library.py", "import tensorflow\n", PROBES)
    program = "import json, modern; print(json.dumps(modern.report()))"
    today = subprocess.run([sys.executable, "-c", program], cwd=project.folder, capture_output=True, text=True).stdout
    outcome = project.run(
        """
        import json, library, mine, modern, tf1_library
        print(json.dumps(modern.report()))
        print("RESULT", json.dumps([each.report() for each in (mine, tf1_library, library)]))
        print(json.dumps(modern.report()["behaviour"]))
        """,
        flags=["--native=modern"],
        env={"PYTHONPATH": str(project.folder / "site-packages")},
    )
    native, _, native_afterwards = outcome.stdout.splitlines()
    mine, tf1_library, library = outcome.result
    assert native == today.strip()
    assert native_afterwards in today
    assert mine == tf1_library == OLD
    assert library == {"names": OLD["names"], "behaviour": json.loads(today)["behaviour"]}


def test_todays_libraries_stay_strict_when_a_script_calls_them(project):
    outcome = project.run("""
        import numpy as np, scipy.linalg
        try:
            scipy.linalg.norm([[1], [2, 3]])
        except ValueError as error:
            print(error)
        try:
            np.ndarray.mine = 1
        except TypeError:
            print("still immutable")
    """)
    assert "inhomogeneous" in outcome.stdout
    assert "still immutable" in outcome.stdout


def test_code_that_autograph_has_converted_is_still_old(project):
    outcome = project.run("""
        import numpy as np, tensorflow as tf
        @tf.function
        def count():
            return float(np.ones(1)) + np.array([[1], [2, 3]]).size + np.int(1)
        print("RESULT", tf.Session().run(count()))
    """)
    assert outcome.result == 4


def test_a_script_loads_only_what_it_imports(project):
    outcome = project.run(
        """
        import json, sys
        def loaded():
            return sorted({"PIL", "matplotlib", "numpy", "scipy", "sklearn", "tensorflow"} & sys.modules.keys())
        before = loaded()
        import numpy as np
        assert np.asscalar(np.array([[1], []]).shape * np.ones(1, np.int)) == 2
        print("RESULT", json.dumps([before, loaded()]))
        """,
        fresh=True,
    )
    assert outcome.result == [[], ["numpy"]]


def test_scripts_can_still_replace_and_pickle_what_they_get(project):
    project.write("modern.py", "import numpy as np\ndef load():\n    return np.load\n")
    outcome = project.run(
        """
        import json, multiprocessing, pickle, sys, modern
        from unittest import mock
        import numpy as np
        if __name__ == "__main__":
            todays, mine = modern.load(), np.load
            np.load = print
            checks = [np is sys.modules["numpy"], np.load is modern.load() is print]
            np.load = mine
            checks += [np.load is mine, modern.load() is todays]
            with mock.patch("numpy.load", len):
                checks.append(np.load is len)
            checks += [np.load is mine, pickle.loads(pickle.dumps(np)) is np]
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                checks.append(pool.map(np.shape, [[[1], []]]) == [(2,)])
            print("RESULT", json.dumps(checks))
        """,
        flags=["--native=modern"],
        fresh=True,
    )
    assert outcome.result == [True] * 8


def test_a_project_may_use_a_librarys_name_for_its_own_module(project):
    project.write("networkx.py", "from collections import Counter as Graph\nadjacency = 1\n")
    project.write("imp.py", "mine = 2\n")
    outcome = project.run(
        "import imp, networkx\nprint(networkx.adjacency, imp.mine, hasattr(networkx.Graph, 'node'))", fresh=True
    )
    assert outcome.stdout == "1 2 False\n"


def test_a_distribution_is_known_by_its_record_in_any_folder(project, todays_behaviour):
    for name in ("libraries/library/__init__", "libraries/mine"):
        project.write(f"{name}.py", PROBES)
    project.write("libraries/library-1.0.dist-info/RECORD", "library/__init__.py,sha256=0,1\n\n")
    project.write("libraries/mine-1.0.dist-info/RECORD", "__editable__.mine-1.0.pth,,\n")
    (project.write("libraries/damaged-1.0.dist-info/RECORD", "")).write_bytes(b"\xff\0")
    mine, library = project.run("""
        import json, sys
        sys.path.append("libraries")
        import library, mine
        print("RESULT", json.dumps([mine.report(), library.report()]))
    """).result
    assert mine == OLD
    assert library == {"names": OLD["names"], "behaviour": todays_behaviour}


@pytest.mark.parametrize("by_flag", [True, False])
def test_the_old_behaviour_can_be_turned_off_also_for_children(project, todays_behaviour, by_flag):
    project.write("mine.py", PROBES)
    script = f"""
        import json, multiprocessing, tf1compat
        if __name__ == "__main__":
            tf1compat.activate(old_behaviour={by_flag})
            import mine
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                print("RESULT", json.dumps([mine.report(), pool.apply(mine.report)]))
    """
    outcome = project.run(script, flags=["--noold_behaviour"]) if by_flag else project.python(script)
    assert outcome.result == [{"names": OLD["names"], "behaviour": todays_behaviour}] * 2
