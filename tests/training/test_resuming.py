import signal

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_file_loader import LegacyEventFileLoader

from tests.harness import read_curves
from tests.training.runs import summary, weights
from tf1compat.errors import LogFolderError, Tf1CompatError
from tf1compat.training import resuming
from tf1compat.training.data import preparing
from tf1compat.training.job import Job
from tf1compat.training.output import run_folder
from tf1compat.training.settings import Settings

# Sends itself a signal in the middle of the Nth step that it takes.
BREAKING = """
import os, sys, wrapt
from tf1compat.cli.main import main
taken = []
# The command must be the first to import TensorFlow, since that chooses the kernels.
@wrapt.when_imported("tf1compat.training.trainer")
def break_in(trainer):
    @wrapt.patch_function_wrapper(trainer, "Trainer.step")
    def breaking_step(step, _, arguments, keywords):
        taken.append(step(*arguments))
        if len(taken) == {count}:
            os.kill(os.getpid(), {number})
        return taken[-1]
sys.exit(main({arguments}))
"""


def break_off(project, arguments, count, number):
    return project.python(BREAKING.format(count=count, number=int(number), arguments=arguments), status=-number)


def events(folder):
    """What each event holds, without its times."""
    loaded = [event for path in sorted(folder.glob("events.*")) for event in LegacyEventFileLoader(str(path)).Load()]
    return [(event.step, event.WhichOneof("what"), event.summary) for event in loaded if not event.file_version]


def test_broken_runs_end_as_unbroken_ones(project):
    samples = np.random.RandomState(0).normal(size=(60, 4))
    np.savez(project.folder / "data.npz", x=samples, y=samples.argmax(axis=1))
    flags = ["--data=data.npz", "--optimizer=swats,ranger", "--tolerance=3", "--block=2", "--batch_size=7"]
    flags += ["--checkpoint_every=20", "--eval_every=10", "--trace_every=25"]
    project.tf1compat("train", *flags, "--steps=50", "--logdir=whole")

    outcome = break_off(project, ["train", *flags, "--steps=40", "--logdir=out"], 13, signal.SIGINT)
    assert "Go on with: tf1compat train --resume --logdir out" in outcome.stderr
    assert summary(project, "out/swats")["status"] == "interrupted"
    # Ends swats, and takes ranger 13 steps past its checkpoint of step 20.
    break_off(project, ["train", *flags, "--steps=50", "--logdir=out", "--resume"], 37 + 33, signal.SIGKILL)
    torn = project.folder / "out" / "ranger"
    for path in (torn / "watch.csv", *torn.glob("events.*")):
        path.write_bytes(path.read_bytes() + b"3")
    assert "checkpoint of step 20" in project.tf1compat("train", "--resume", "--logdir=out").stderr

    for name in ("swats", "ranger"):
        resumed, whole = project.folder / "out" / name, project.folder / "whole" / name
        np.testing.assert_equal(weights(project, resumed), weights(project, whole))
        assert (resumed / "watch.csv").read_text() == (whole / "watch.csv").read_text()
        assert events(resumed) == events(whole)
        assert summary(project, resumed) == summary(project, whole)
    assert any(summary(project, "out/swats")["switch_step"])


@pytest.fixture
def started(tmp_path):
    """A log folder with a linear run, and a later one with another seed."""
    checksum = preparing.data_for(Settings("linear")).checksum()
    for seed in (0, 1):
        run_folder.Saved(run_folder.claim(tmp_path, []), Settings("linear", seed=[seed]), checksum).write()
    (tmp_path / "other.csv").write_text("1,2\n3,4\n")
    return tmp_path


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"learning_rate": [0.5]}, "run-2: its --learning_rate was 0.01, not 0.5"),
        ({"model": "mlp"}, "its --model was linear, not mlp"),
        ({"data": "other.csv"}, "other.csv: it is not the data that run-2 was trained on"),
    ],
)
def test_what_would_make_another_run_is_refused(started, monkeypatch, given, cause):
    monkeypatch.chdir(started)
    with pytest.raises(Tf1CompatError, match=cause):
        Job(given, ".", resume=True)


def test_the_latest_run_that_fits_the_flags_is_resumed(started):
    assert resuming.find(started, {"steps": 9}).folder == started / "run-2"
    assert resuming.find(started, {"seed": [0], "optimizer": ["sgd"]}).folder == started
    assert resuming.find(started / "new", {}) is None


def test_a_run_that_is_still_going_is_not_resumed(started):
    with run_folder.locked(started / "run-2"), pytest.raises(LogFolderError, match="still training"):
        Job({}, str(started), resume=True).run()


def test_a_full_disk_gets_a_sentence_and_the_run_can_be_resumed(project):
    script = """
        import resource, signal, sys
        from tf1compat.cli.main import main
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
        sys.exit(main(["train", "--model=linear", "--steps=900", "--logdir=out"]))
        """
    outcome = project.python(script, status=1)
    assert outcome.stderr.endswith("cannot write to out: File too large.\n")
    assert "Traceback" not in outcome.stderr
    project.tf1compat("train", "--resume", "--logdir=out")
    assert list(read_curves(project.folder / "out" / "watch.csv")["loss"]) == list(range(1, 901))
