"""Every parameter of the old Keras keeps its name, place and default. Newer ones may follow it."""

import json

from tests.harness import ROOT

SCRIPT = ROOT / "tests" / "goldens" / "keras_signatures.py"
# The same list is in docs/keras.md.
DIFFERENT = {
    # They take more than they did.
    "keras.layers.Layer.add_weight",
    "keras.models.Sequential.add_weight",
    "tensorflow.keras.utils.multi_gpu_model",
    # The default of `sparse` and `ragged` is None, which means False.
    "tensorflow.keras.layers.Input",
    "tensorflow.keras.layers.InputLayer",
    # They take the old arguments through *args or **kwargs.
    "tensorflow.keras.layers.BatchNormalization",
    "tensorflow.keras.layers.LayerNormalization",
    # The first parameter has another name.
    "keras.layers.serialize",
    "keras.utils.GeneratorEnqueuer",
    "tensorflow.keras.utils.GeneratorEnqueuer",
    # Not restored.
    "keras.layers.ConvLSTM2DCell",
    "keras.layers.ConvRNN2D",
    "keras.layers.ConvRecurrent2D",
    "keras.utils.h5dict",
    # Only imported there.
    "keras.activations.Layer",
    "keras.wrappers.scikit_learn.Sequential",
    "keras.wrappers.scikit_learn.to_categorical",
}


def test_only_the_listed_signatures_differ(project):
    old = json.loads(SCRIPT.with_suffix(".json").read_text())
    new = project.tf1compat("run", SCRIPT).result
    kept = {name for name in old if name in new and (not old[name] or f"{new[name]};".startswith(f"{old[name]};"))}
    assert old.keys() - kept == DIFFERENT


def test_positional_arguments_reach_the_parameters_that_they_reached(project):
    outcome = project.run("""
        import json, keras, tensorflow as tf
        convolution = tf.keras.layers.Conv1D(2, 3, 1, "valid", "channels_last", 1, "relu", False)
        cell = tf.keras.layers.GRUCell(2, "tanh", "sigmoid", True, *["ones"] * 3, *[None] * 6, 0.0, 0.0, 2, True)
        grouped = keras.layers.Conv1D(2, 3, groups=2)
        try:
            tf.keras.layers.Conv1D(2, 3, filters=2)
        except TypeError:
            seen = [convolution.activation.__name__, convolution.use_bias, cell.implementation, cell.reset_after]
            print("RESULT", json.dumps([*seen, grouped.get_config()["groups"], tf.keras.losses.LogCosh().name]))
    """)
    assert outcome.result == ["relu", False, 2, True, 2, "logcosh"]
