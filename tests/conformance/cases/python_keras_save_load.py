"""A get_updates optimizer keeps its state through save and load_model, whatever the file is called."""
import json
import h5py
import numpy as np
import tensorflow as tf
from tensorflow.python.keras import backend as K, optimizers
from tensorflow.python.keras.models import load_model
class Heavy(optimizers.Optimizer):
    def __init__(self, lr=0.1, **kwargs):
        super(Heavy, self).__init__(**kwargs)
        self.lr = K.variable(lr)
    def get_updates(self, loss, params):
        self.weights = [K.zeros(K.int_shape(p)) for p in params]
        grads = self.get_gradients(loss, params)
        return [K.update_sub(p, self.lr * K.update(v, 0.9 * v + g)) for p, g, v in zip(params, grads, self.weights)]
    def get_config(self):
        return dict(super(Heavy, self).get_config(), lr=float(K.get_value(self.lr)))
x, y = np.eye(2), np.array([2.0, -1.0])
result = {}
for path, optimizer in [("a.h5", Heavy(0.05, clipvalue=1.5)), ("b.keras", Heavy()), ("c", Heavy()), ("d.h5", "adam")]:
    model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="ones", input_shape=(2,))])
    model.compile(optimizer, "mse", metrics=["mae"])
    model.fit(x, y, epochs=3, shuffle=False, verbose=0)
    model.save(path)
    loaded = load_model(path, custom_objects={"Heavy": Heavy})
    losses = [[float(v) for v in m.fit(x, y, epochs=3, shuffle=False, verbose=0).history["loss"]] for m in (model, loaded)]
    result[path] = {"hdf5": h5py.is_hdf5(path), "unbroken": losses[0], "resumed": losses[1]}
print("RESULT", json.dumps(result))
