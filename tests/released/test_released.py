"""What was stored with any release still opens, and goes on as it would have."""

import shutil

import numpy as np
import pytest
import tensorflow.compat.v1 as tf
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tf_keras.api._v1 import keras

from tests.harness import approximately, losses, read_curves
from tests.optimizers.problem import REFERENCE, X, Y, flat
from tests.released import pickles, samples
from tf1compat import optimizers, versions, watch
from tf1compat.legacy.core import host_faults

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
def test_a_keras_model_resumes(release, name, request):
    if not versions.installed_release().has_optional_inputs:  # activation does this
        request.addfinalizer(host_faults.accept_later_inputs())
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


# What each sample was made from decides these; see pickles.py.
UNPICKLED = {
    "vocabulary": [1, 4, 0, 0],
    "hparams": {"rate": 0.5, "sizes": [2, 3]},
    "column": ["word", 5],
    "decoder_output": 2,
    "cell_class": [3, 3],
    "slim_function": "embed_sequence",
    "head": 2,
    "mnist": [[[1.0], [1.0]], [7, 8]],
    "module": [0, 2],
    "v2_function": [0, 0],
    "keras_loss": [0.0],
    "standalone_model": [[3.0]],
    "numpy_function": [0.0, 0.5, 1.0],
}


@pytest.mark.parametrize("name", pickles.SAMPLES)
def test_a_pickle_loads(release, project, name):
    # In these the pickle makes the process's first import of TensorFlow or Keras, from inside one of our modules.
    fresh = name in ("vocabulary", "head", "keras_loss", "standalone_model")
    outcome = project.tf1compat("run", pickles.__file__, "load", release / "pickles" / f"{name}.pickle", fresh=fresh)
    assert outcome.result == approximately(UNPICKLED[name])


def test_a_pickled_vocabulary_loads_without_activation(release, project):
    outcome = project.python(f"""
        import pickle
        with open({str(release / "pickles" / "vocabulary.pickle")!r}, "rb") as file:
            print("RESULT", next(pickle.load(file).transform(["the dog ran"])).tolist())
    """)
    assert outcome.result == UNPICKLED["vocabulary"]


def test_every_name_that_a_pickle_can_hold_is_found(release, project):
    outcome = project.run(f"""
        import io, json, pickle
        listed = json.load(open({str(release / "pickled_names.json")!r}))
        find = pickle.Unpickler(io.BytesIO()).find_class
        found = [(name, find(module, name).__name__) for module in listed for name in listed[module].split()]
        print("RESULT", json.dumps([len(found), [pair for pair in found if pair[1] not in (pair[0], pair[0] + '_v2')]]))
    """)
    count, renamed = outcome.result
    assert count > 700
    assert renamed == []


def test_a_saved_lambda_of_one_of_our_functions_loads(project):
    # Bytecode belongs to one Python, so the description is made here, as 0.1.0 would have written it.
    outcome = project.run("""
        import tensorflow as tf
        def tile_batch(t, multiplier):
            return a_helper_that_is_gone(t, multiplier)
        tile_batch.__module__ = "tf1compat.legacy.contrib.sequences.seq2seq.beam_paths"
        config = tf.keras.layers.Lambda(tile_batch, arguments={"multiplier": 2}).get_config()
        print("RESULT", tf.Session().run(tf.keras.layers.Lambda.from_config(config)(tf.constant([1, 2]))).tolist())
    """)
    assert outcome.result == [1, 1, 2, 2]
