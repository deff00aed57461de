"""What the old behaviour of NumPy must not disturb, and its notes. The results themselves are conformance cases."""

import numpy as np
import pytest

from tests.legacy.science import three_way
from tf1compat.legacy.differences import numpy as differences
from tf1compat.legacy.science import list_indices


def test_generated_programs_give_the_old_result(project):
    verdicts = three_way.check(project, "numpy_programs")
    assert len(verdicts[three_way.OLD]) > 800
    assert verdicts[three_way.NEEDLESS] == []


def test_libraries_know_the_functions_by_identity(project):
    project.write("modern.py", "import numpy as np\ndef get(name):\n    return getattr(np, name)\n")
    outcome = project.run(
        """
        import json, modern, pickle
        import numpy as np

        class Duck:
            def __array_function__(self, function, *_):
                return function

            def __array_ufunc__(self, ufunc, *_):
                return ufunc

        names = "add maximum floor mean std sum max where concatenate percentile unique".split()
        table = {modern.get("asarray"): "found"}
        print("RESULT", json.dumps([
            all(getattr(np, name) is modern.get(name) for name in names),
            np.mean(Duck()) is np.mean and np.where(Duck(), 1, 2) is np.where and np.ones(1) + Duck() is np.add,
            pickle.loads(pickle.dumps(np.std)) is np.std,
            int(np.add.reduce([1, 2])),
            table.get(np.asarray),
        ]))
        """,
        flags=["--native=modern"],
    )
    assert outcome.result == [True, True, True, 3, "found"]


def test_native_code_keeps_todays_types(project):
    source = """
        import numpy as np
        def report():
            f = np.ones(2, "f4")
            results = f * np.float64(2), f[0] * 2, np.floor(np.ones(1, int)), np.fft.fft(f), np.eye(2)[[[0], [1]]]
            return [str(each.dtype) for each in results] + [results[-1].ndim]
    """
    project.write("modern.py", source)
    project.write("mine.py", source)
    script = "import json, mine, modern\nprint('RESULT', json.dumps([mine.report(), modern.report()]))"
    old = ["float32", "float64", "float64", "complex128", "float64", 1]
    todays = ["float64", "float32", "int64", "complex64", "float64", 3]
    assert project.run(script, flags=["--native=modern"]).result == [old, todays]


def test_turning_the_old_behaviour_off_takes_the_arithmetic_patches_away(project):
    outcome = project.python("""
        import json, numpy as np, tf1compat
        from tf1compat import patching

        def report():
            patched = [patching.is_patched(each) for each in ("numpy:multiply", "numpy:single.__mul__", "numpy:mean")]
            return [*patched, str((np.ones(1, "f4") * np.float64(2)).dtype), str((np.float32(1) * 2).dtype)]

        tf1compat.activate()
        on = report()
        tf1compat.activate(old_behaviour=False)
        print("RESULT", json.dumps([on, report()]))
    """)
    assert outcome.result == [[True, True, True, "float32", "float64"], [False, False, False, "float64", "float32"]]


def test_a_warning_names_the_scripts_line_once(project):
    outcome = project.run("""
        import numpy as np
        for _ in range(2):
            np.ones(1) / 0
            np.ones(2) / 0
            np.float32(1) / np.float32(0)
    """)
    warnings = [line for line in outcome.stderr.splitlines() if "RuntimeWarning: divide by zero" in line]
    assert len(warnings) == len(set(warnings)) == 3
    assert "tf1compat" not in outcome.stderr


def test_notes_come_only_where_a_result_differs(project):
    outcome = project.run("""
        import numpy as np
        np.delete([1, 2], -1), np.delete([1, 2], [0]), np.delete([1, 2], []), np.delete([1, 2], slice(1))
        np.argsort([2, 1], kind="heapsort"), np.random.default_rng(0).dirichlet([0.01, 1])
        np.delete([1, 2], [-1])
        np.delete([1, 2], [True, False])
        np.argsort([1, 1], kind="heapsort")
        np.random.default_rng(0).dirichlet([0.01, 0.02])
        np.percentile([1, np.nan], 75), np.percentile([1, 2, 3, np.inf], 25)
        np.percentile([1, np.inf], 75)
    """)
    rows = [differences.DELETE, differences.DELETE, differences.HEAPSORT, differences.DIRICHLET, differences.PERCENTILE]
    notes = [line.split(": ", 2)[2] for line in outcome.stderr.splitlines() if line.startswith("tf1compat: ")]
    assert notes == [row.message for row in rows]


def test_errors_that_follow_from_a_difference_get_its_advice(project):
    outcome = project.run("""
        import json
        import numpy as np
        from tf1compat.runtime.hints import hint_for

        def advice(expression):
            try:
                eval(expression)
            except Exception as error:
                return hint_for(error)
            return "no error"

        print("RESULT", json.dumps([advice(each) for each in (
            "np.uint8(-1)", "np.int64(2) * 2 ** 70", "np.ones(1, np.floating)", "np.searchsorted([1], 1, 'Right')",
            "np.fromstring('1 x', sep=' ')",
        )]))
    """)
    phrases = ["wraps a number", "more than 64 bits", "np.floating", "whole word", "not a number"]
    if np.lib.NumpyVersion(np.__version__) < "2.3.0":  # these were still allowed
        phrases[2:] = ["no error"] * 3
    assert all(phrase in advice for phrase, advice in zip(phrases, outcome.result, strict=True))


@pytest.mark.parametrize(
    ("source", "is_suspect"),
    [
        ("y[[rows, columns]]", True),
        ("y[[0, columns]] = 1", True),
        ("y[list(zip(*pairs))]", True),
        ("index = [slice(None)] * 3\ny[index]", True),
        ("self.index = [rows, columns]\ny[self.index]", True),
        ("y[[0, 1]], table[['a', 'b']], [[x]]", False),
        ("batch = [i for i in order]\ny[batch]", False),
        ("pair = [rows, columns]\ny[rows]", False),
    ],
)
def test_indexing_is_patched_only_for_a_project_that_may_need_it(source, is_suspect):
    assert list_indices.may_be_used_in(source.encode()) is is_suspect
