"""The Keras classes under `compile`, `fit`, `save` and `load_model`, with no activation."""

import json

import numpy as np
import pytest
import tensorflow.compat.v1 as tf
from tf_keras.api._v1 import keras

from tests.optimizers.problem import START, X, Y, flat
from tf1compat import optimizers

pytestmark = pytest.mark.filterwarnings("ignore:You are saving your model as an HDF5 file")

CLASSES = {name: getattr(optimizers, name) for name in ("SWATS", "RAdam", "Ranger", "Lookahead")}
MAKERS = {
    "SWATS": lambda **more: optimizers.SWATS(0.02, tolerance=1e-2, decay=0.01, **more),
    "RAdam": lambda **more: optimizers.RAdam(keras.optimizers.schedules.ExponentialDecay(0.02, 1, 0.9), **more),
    "Ranger": lambda **more: optimizers.Ranger(0.02, k=2, weight_decay=0.1, exclude_from_weight_decay=["bias"], **more),
    "Lookahead(SWATS)": lambda **more: optimizers.Lookahead(optimizers.SWATS(0.02, variant="paper"), k=2, **more),
    "Lookahead(Adam)": lambda **more: optimizers.Lookahead("adam", k=2, **more),
}


@pytest.fixture(autouse=True)
def graph_mode():
    with tf.Graph().as_default(), tf.Session().as_default():
        yield


def compiled(optimizer, **layer):
    model = keras.Sequential([keras.layers.Dense(2, input_shape=(3,), **layer)])
    model.set_weights(START)
    model.compile(optimizer, "mse")
    return model


def train(model, steps):
    for _ in range(steps):
        model.train_on_batch(X, Y)
    return flat(model.get_weights())


@pytest.mark.parametrize("name", MAKERS)
def test_resuming_from_a_saved_model_is_bit_identical(name, tmp_path):
    model, stops = compiled(MAKERS[name](clipnorm=2.0)), (1, 2, 3, 6)
    for step in range(1, 9):
        expected = train(model, 1)
        if step in stops:
            model.save(tmp_path / f"{step}.h5")
    for stop in stops:
        with tf.Graph().as_default(), tf.Session().as_default():
            resumed = keras.models.load_model(tmp_path / f"{stop}.h5", CLASSES)
            np.testing.assert_array_equal(train(resumed, 8 - stop), expected)
            assert keras.backend.get_value(resumed.optimizer.iterations) == 8


@pytest.mark.parametrize("name", MAKERS)
def test_config_survives_json(name):
    optimizer = MAKERS[name](clipvalue=0.5)
    config = json.loads(json.dumps(optimizer.get_config(), default=float))
    assert json.loads(json.dumps(type(optimizer).from_config(config).get_config(), default=float)) == config
    assert config["clipvalue"] == 0.5


def test_clipnorm_bounds_each_gradient():
    # RAdam's first step is plain SGD.
    model = compiled(optimizers.RAdam(1.0, clipnorm=0.1))
    train(model, 1)
    assert [np.linalg.norm(a - b) for a, b in zip(model.get_weights(), START, strict=True)] == pytest.approx(
        [0.1, 0.1], rel=1e-4
    )


def test_a_layers_constraint_holds():
    model = compiled(optimizers.Ranger(0.1, k=2), kernel_constraint=keras.constraints.UnitNorm())
    train(model, 4)
    np.testing.assert_allclose(np.linalg.norm(model.get_weights()[0], axis=0), 1, rtol=1e-5)


@pytest.mark.parametrize("name", ["SWATS", "Lookahead(SWATS)"])
def test_a_callback_sets_the_rate(name):
    model = compiled(MAKERS[name]())
    model.fit(X, Y, verbose=0, callbacks=[keras.callbacks.LearningRateScheduler(lambda epoch: 0.0)])
    np.testing.assert_allclose(flat(model.get_weights()), flat(START), rtol=1e-6)


def test_swats_takes_the_arguments_of_the_class_that_it_replaces():
    config = {"lr": 0.5, "beta_1": 0.8, "beta_2": 0.9, "epsilon": 1e-5, "decay": 0.1, "amsgrad": True}
    assert config.items() <= optimizers.SWATS(0.5, 10.0, 0.8, 0.9, 1e-5, 0.1, True).get_config().items()
    assert config.items() <= optimizers.SWATS.from_config(config).get_config().items()
    with pytest.warns(UserWarning, match="lr_boost has no effect"):
        optimizers.SWATS(lr_boost=3)


def test_errors_use_kerass_names():
    with pytest.raises(ValueError, match=r"beta_2 must be a number in \[0, 1\)"):
        optimizers.RAdam(beta_2=1)
    with pytest.raises(ValueError, match="optimizer must be a Keras optimizer"):
        optimizers.Lookahead(tf.train.AdamOptimizer())
