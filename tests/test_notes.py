"""Notes at the user's line, and `--strict`."""

import pytest

from tests.harness import HALVING, gaps

NOTE = "from tf1compat.notes import note\n"


def notes_in(outcome):
    return [line for line in outcome.stderr.splitlines() if line.startswith("tf1compat: main.py")]


def test_a_note_is_given_once_for_each_line_and_the_run_goes_on(project):
    outcome = project.run(NOTE, "for _ in range(3):\n    note('it differs.')\n    note('it differs.')\nprint('end')")
    assert notes_in(outcome) == ["tf1compat: main.py:3: it differs.", "tf1compat: main.py:4: it differs."]
    assert outcome.stdout == "end\n"


@pytest.mark.parametrize(
    "call",
    [
        "try:\n    reach()\nexcept BaseException:\n    pass",
        "import threading\nthread = threading.Thread(target=reach)\nthread.start()\nthread.join()",
        "import tensorflow as tf\ntf.Session().run(tf.py_func(reach, [], []))",
        "import multiprocessing\nmultiprocessing.get_context('fork').Pool(1).apply(reach)",
    ],
    ids=["except", "thread", "py_func", "child"],
)
def test_strict_ends_the_run_wherever_the_note_comes_from(project, call):
    start = "def reach():\n    note('it differs.')\nprint('before', flush=True)\n"
    outcome = project.run(NOTE, start, f"{call}\nprint(2)", flags=["--strict"], status=1)
    assert notes_in(outcome) == ["tf1compat: main.py:3: it differs."]
    assert outcome.stdout == "before\n"


def test_strict_loses_nothing_that_was_written_or_watched(project):
    steps = """
        sess, log = start(), open("log.txt", "w")
        for _ in range(3):
            sess.run(train, {x: 1})
        log.write("so far")
        note("it differs.")
    """
    project.watch("gap", NOTE, HALVING, steps, flags=["--strict"], status=1)
    assert project.values() == {"gap": gaps(3)}
    assert (project.folder / "log.txt").read_text() == "so far"
