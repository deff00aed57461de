import math
import signal

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from tests.harness import HALVING, losses, read_curves
from tf1compat.logs import summaries

THREE_STEPS = "sess = start()\nfor _ in range(3): sess.run(train, {x: 1})\n"
THEN_WAIT = "import time\ntime.sleep(1)\nprint('READY', flush=True)\ntime.sleep(100)\n"


def events_in(folder):
    return EventAccumulator(str(folder), {"scalars": 0, "histograms": 0}).Reload()


def scalars(folder, name):
    return [(event.step, event.value) for event in events_in(folder).Scalars(name)]


def test_csv_and_events_hold_values_statistics_and_histograms(project):
    project.watch(
        "loss,vector,boxed,count,flag,empty,sparse",
        HALVING,
        """
        vector = tf.constant([1.0, 2.0, 6.0], tf.float16) * tf.cast(x, tf.float16)
        boxed = tf.cast(tf.reshape(x, [1, 1]), tf.bfloat16)
        count = tf.constant(2**60 + 1)
        flag = x > 0
        empty = tf.zeros([0]) * x
        sparse = tf.SparseTensor([[4]], [x * 7], [9])
        """,
        THREE_STEPS,
    )
    assert {name: values[-1] for name, values in project.values().items()} == {
        **{"loss": losses(3)[-1], "boxed": 1, "count": float(2**60), "flag": 1, "sparse": 7},
        **{"vector/mean": 3, "vector/std": pytest.approx(math.sqrt(14 / 3)), "vector/min": 1, "vector/max": 6},
    }
    assert f"1,count,{2**60 + 1}\n" in (project.folder / "out" / "watch.csv").read_text()
    assert scalars(project.folder / "out", "loss") == list(enumerate(losses(3), start=1))
    histogram = events_in(project.folder / "out").Histograms("vector")[-1].histogram_value
    assert (histogram.min, histogram.max, histogram.num, histogram.sum, sum(histogram.bucket)) == (1, 6, 3, 9, 3)


@pytest.mark.parametrize("elements", [[2, 2], [1, np.nextafter(1, 2)], [-1e308, 1e308], [1, np.nan, np.inf, 3]])
def test_histogram_of_awkward_values_counts_the_finite_ones(elements):
    _, (histogram,) = summaries.summarize(1, "v", np.array(elements, dtype=float))
    assert sum(histogram.counts) == 2
    assert len(histogram.upper_edges) == len(histogram.counts)


def test_nan_and_inf_are_recorded_with_their_first_step(project):
    outcome = project.watch(
        "root,pair",
        HALVING,
        """
        import numpy as np
        np.seterr(all="raise")
        root = tf.sqrt(gap - 1)
        pair = tf.stack([1 / (gap - 1.5), x])
        """,
        THREE_STEPS,
    )
    assert math.isnan(project.values()["root"][2])
    assert project.values()["pair/max"][1] == math.inf
    assert "root first became NaN at step 3" in outcome.stderr
    assert "pair first became inf at step 2" in outcome.stderr
    assert (project.folder / "out" / "watch.png").exists()


@pytest.mark.parametrize(
    ("ending", "sent", "status"),
    [
        ("1 / 0", None, 1),
        ("raise SystemExit(5)", None, 5),
        (THEN_WAIT, signal.SIGINT, -signal.SIGINT),
        (THEN_WAIT, signal.SIGTERM, -signal.SIGTERM),
        (THEN_WAIT, signal.SIGKILL, -signal.SIGKILL),
    ],
    ids=["exception", "exit", "SIGINT", "SIGTERM", "SIGKILL"],
)
def test_values_survive_any_ending(project, ending, sent, status):
    project.watch("loss", HALVING, THREE_STEPS, ending, signal_when_ready=sent, status=status)
    assert project.values() == {"loss": losses(3)}
    assert len(scalars(project.folder / "out", "loss")) == 3
    assert (project.folder / "out" / "watch.png").exists() == (sent != signal.SIGKILL)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM], ids=lambda sent: sent.name)
def test_a_signal_in_a_busy_loop_loses_no_finished_step(project, sent):
    loop = """
        import itertools
        sess = start()
        for step in itertools.count(1):
            sess.run(train, {x: 1})
            print("READY" if step == 300 else "", step, flush=True)
    """
    outcome = project.watch("loss", HALVING, loop, signal_when_ready=sent, status=-sent)
    assert len(project.values()["loss"]) - int(outcome.stdout.split()[-1].replace("READY", "300")) in (0, 1)


def test_sigterm_still_ends_a_run_that_is_blocked(project):
    blocked = """
        import threading
        queue = tf.FIFOQueue(1, tf.float32)
        stuck = queue.dequeue()
        queue.enqueue(1).run()
        sess.run(stuck)
        threading.Timer(1, lambda: print("READY", flush=True)).start()
        sess.run(stuck)
    """
    project.watch("loss", HALVING, THREE_STEPS, blocked, signal_when_ready=signal.SIGTERM, status=143)
    assert (project.folder / "out" / "watch.png").exists()


def test_the_scripts_own_sigterm_handler_wins(project):
    handler = "import signal, sys\nsignal.signal(signal.SIGTERM, lambda *_: sys.exit(9))\n"
    project.watch("loss", HALVING, handler, THREE_STEPS, THEN_WAIT, signal_when_ready=signal.SIGTERM, status=9)
    assert project.values() == {"loss": losses(3)}


def test_an_earlier_run_is_left_as_it_was(project):
    project.watch("loss", HALVING, THREE_STEPS)
    before = {path: path.read_bytes() for path in (project.folder / "out").iterdir()}
    outcome = project.watch("w", HALVING, THREE_STEPS)
    assert {path: path.read_bytes() for path in (project.folder / "out").iterdir() if path.is_file()} == before
    assert list(project.values("out/run-2")) == ["w"]
    assert "out holds another run, so this one goes to out/run-2" in outcome.stderr


def test_the_script_may_make_the_folder_move_away_and_restyle_matplotlib(project):
    habits = """
        import os, matplotlib
        os.mkdir("out")
        os.chdir("out")
        matplotlib.rcParams.update({"text.usetex": True, "savefig.format": "svg"})
    """
    project.watch("loss", habits, HALVING, THREE_STEPS)
    assert (project.folder / "out" / "watch.png").read_bytes().startswith(b"\x89PNG")


def test_a_full_disk_stops_the_recording_and_not_the_training(project):
    outcome = project.watch(
        "loss",
        HALVING,
        """
        import resource, time
        sess = start()
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
        for step in range(1000):
            sess.run(train, {x: 1})
            time.sleep(0.5 * (step == 150))
        print("trained")
        """,
    )
    assert outcome.stdout == "trained\n"
    assert "cannot write to out: " in outcome.stderr
    assert "File too large" in outcome.stderr
    assert "Traceback" not in outcome.stderr
    assert (project.folder / "out" / "watch.csv").read_text().endswith("\n")
    assert read_curves(project.folder / "out" / "watch.csv")["loss"][1] == 9


@pytest.mark.parametrize(("logdir", "cause"), [("main.py/logs", "is not a folder"), ("/proc/logs", "cannot write")])
def test_an_unusable_folder_is_refused_before_the_script_starts(project, logdir, cause):
    outcome = project.run("print('started')", flags=["--watch=loss", f"--logdir={logdir}"], status=1, fresh=True)
    assert outcome.stdout == ""
    assert cause in outcome.stderr


def test_a_fault_of_ours_stops_the_recording_and_not_the_training(project):
    sabotage = """
        from tf1compat.logs import curve_log
        curve_log.CurveLog.write = None
        for _ in range(2): sess.run(train, {x: 1})
        print(sess.run(gap, {x: 1}))
    """
    outcome = project.watch("loss", HALVING, THREE_STEPS, sabotage)
    assert float(outcome.stdout) == 3 / 2**5
    assert project.values() == {"loss": losses(3)}
    assert outcome.stderr.count("unexpected TypeError") == 1
