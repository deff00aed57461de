# oracle: keras==2.1.6
"""Trains with the internals of Keras 2.1.6, which 2.2 removed."""

import json

import keras
import numpy as np
import tensorflow as tf
from keras.engine.topology import Container
from keras.layers import Dense, Input, Lambda, Merge

np.random.seed(0)
tf.set_random_seed(0)
x = np.random.randn(16, 3)
start = Input((3,))
hidden = Merge(mode="sum")([Dense(4, activation="tanh")(start), Dense(4)(start)])
model = keras.Model(start, Lambda(lambda value: value[:, :1] * 2)(hidden))
model.compile(keras.optimizers.SGD(0.05, momentum=0.5), "mse")
losses = model.fit(x, x.sum(1), batch_size=8, epochs=2, verbose=0).history["loss"]
model.save("model.h5")
again = keras.models.load_model("model.h5").evaluate(x, x.sum(1), verbose=0)
print("RESULT", json.dumps([keras.__version__, isinstance(model, Container), [*losses, again]]))
