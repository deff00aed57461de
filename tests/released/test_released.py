"""What was stored with any release still opens, and goes on as it would have."""

import shutil

import numpy as np
import pytest
import tensorflow.compat.v1 as tf
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tf_keras.api._v1 import keras

from tests.harness import losses, read_curves
from tests.optimizers.problem import REFERENCE, X, Y, flat
from tests.released import samples
from tf1compat import optimizers, watch

END = 60


@pytest.fixture(params=sorted(samples.HERE.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected_at_the_end(name):
    return REFERENCE["cases"][samples.OPTIMIZERS[name][0]]["params"][REFERENCE["steps"].index(END)]


@pytest.mark.parametrize("name", samples.OPTIMIZERS)
def test_a_checkpoint_resumes(release, name):
    run = samples.planned_run(name)
    with run.graph.as_default():
        run.saver.restore(run.session, str(release / name))
    run.update()
    np.testing.assert_allclose(run.train(END - samples.STOP - 1), expected_at_the_end(name), atol=1e-8)


@pytest.mark.parametrize("name", samples.OPTIMIZERS)
def test_a_keras_model_resumes(release, name):
    classes = {each: getattr(optimizers, each) for each in optimizers.__all__}
    with tf.Graph().as_default(), tf.Session().as_default():
        model = keras.models.load_model(release / f"{name}.h5", classes)
        for _ in range(END - samples.STOP):
            model.train_on_batch(X, Y)
        np.testing.assert_allclose(flat(model.get_weights()), expected_at_the_end(name), atol=1e-8)


def test_a_log_folder_opens(release, tmp_path):
    folder = shutil.copytree(release / "watched", tmp_path / "watched")
    events = EventAccumulator(str(folder)).Reload()
    assert [event.value for event in events.Scalars("loss")] == losses(samples.WATCHED_STEPS)
    drawn = watch.plot([folder], ["loss", "w"], tmp_path / "plot.svg")
    assert "loss" in drawn.read_text()


def test_a_training_run_resumes(release, project):
    before = read_curves(release / "trained" / "watch.csv")["loss"]
    shutil.copytree(release / "trained", project.folder / "trained")
    project.tf1compat(*samples.TRAIN, "--steps=20", "--logdir=trained", "--resume")
    after = read_curves(project.folder / "trained" / "watch.csv")["loss"]
    assert list(after) == list(range(1, 21))
    assert before.items() <= after.items()
