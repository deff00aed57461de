from importlib.util import find_spec

import pytest

from tests.legacy.science import three_way

pytestmark = pytest.mark.skipif(not find_spec("pandas"), reason="needs the dev extra")


def test_generated_programs_get_the_old_result_or_a_note(project):
    verdicts = three_way.check(project, "pandas_programs")
    assert len(verdicts[three_way.OLD]) > 450


def test_a_library_of_today_cannot_write_through_a_view(project):
    project.write(
        "modern.py",
        """
        def zeroed(table):
            table = table.reset_index(drop=True)
            table.iloc[0] = 0
            return table
        """,
    )
    outcome = project.run(
        """
        import json, modern, pandas as pd
        frame = pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, 4.0]})
        array, column = frame.values, frame["a"]
        copies = [modern.zeroed(frame["a"]), modern.zeroed(frame.iloc[:1]), modern.zeroed(frame)]
        print("RESULT", json.dumps([frame.values.tolist(), array.tolist(), column.tolist()]))
        """,
        flags=["--native=modern"],
    )
    assert outcome.result == [[[1, 3], [2, 4]], [[1, 3], [2, 4]], [1, 2]]


def test_read_only_memory_stays_so_and_a_column_pickles_without_tf1compat(project):
    outcome = project.run("""
        import json, pickle, numpy as np, pandas as pd
        np.save("data.npy", np.ones((2, 2)))
        frame = pd.DataFrame(np.load("data.npy", mmap_mode="r"))
        print("RESULT", json.dumps([frame.values.flags.writeable, b"tf1compat" in pickle.dumps(frame[0])]))
    """)
    assert outcome.result == [False, False]
