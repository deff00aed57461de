"""Losses, metrics, masks, optimizers and callbacks whose numbers tf-keras has changed."""

import json
import os
import tempfile

import numpy as np
import tensorflow as tf

keras = tf.keras
L, K = keras.layers, keras.backend
draws = np.random.RandomState(0)
x, y = draws.randn(8, 3).astype("f"), 3 * draws.randn(8, 2).astype("f")
steps = draws.randn(4, 3, 2).astype("f") * (np.arange(3) < 2)[:, None]
out = {}


def linear(optimizer):
    model = keras.Sequential([L.Dense(2, input_shape=(3,), kernel_initializer="ones")])
    model.compile(optimizer, "mse")
    return model


def after_masking(layer, **options):
    inputs = L.Input((3, 2))
    return K.function([inputs], [layer(L.Masking()(inputs), **options)])([steps])[0]


out["huber"] = K.eval(keras.losses.Huber(reduction="none")(y, y * 0))
out["column"] = K.eval(keras.losses.MeanSquaredError()(tf.constant(x[:, 0]), tf.constant(x[:, 1:2])))
out["softmax"] = after_masking(L.Softmax(1))
out["batch norm"] = after_masking(L.BatchNormalization(), training=True)
for name in ("SensitivityAtSpecificity", "SpecificityAtSensitivity"):
    metric = getattr(keras.metrics, name)(0.6, num_thresholds=9)
    update = metric.update_state(np.arange(24) % 3 == 0, 1 / (1 + np.exp(x.ravel())))
    K.get_session().run([each.initializer for each in metric.variables])
    K.get_session().run(update)
    out[name] = K.eval(metric.result())
for name, optimizer in [("by name", "adagrad"), ("clipped", keras.optimizers.SGD(1.0, clipnorm=1.0, clipvalue=0.3))]:
    model = linear(optimizer)
    model.train_on_batch(x, y)
    out[name] = model.get_weights()
folder = tempfile.mkdtemp()
saving = keras.callbacks.ModelCheckpoint(os.path.join(folder, "{epoch}.h5"), save_freq=16)
linear("sgd").fit(x, y, batch_size=4, epochs=5, verbose=0, callbacks=[saving])
out["saved"] = sorted(os.listdir(folder))
keras.Sequential([L.Dense(1, input_shape=(3,), kernel_initializer="ones")]).save(os.path.join(folder, "bare.h5"))
out["never compiled"] = keras.models.load_model(os.path.join(folder, "bare.h5")).predict(x)
print("RESULT", json.dumps(out, default=lambda value: value.tolist()))
