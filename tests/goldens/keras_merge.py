# oracle: keras==2.1.6
"""Each mode of `merge`, and a `Merge` of two stacks."""

import json

import keras
import numpy as np
from keras.layers import Dense, Embedding, Input, Merge, merge
from keras.models import Model, Sequential

np.random.seed(0)
values = [np.random.randn(2, 3), np.random.randn(2, 3)]
inputs = [Input((3,)), Input((3,))]
results = {}
for mode in ("ave", "concat", "cos", "dot", "max", "mul", "sum", lambda pair: pair[0] - pair[1]):
    model = Model(inputs, merge(inputs, mode=mode, output_shape=(3,) if callable(mode) else None))
    again = keras.models.model_from_json(model.to_json())
    results["function" if callable(mode) else mode] = [model.output.shape.as_list(), again.predict(values).tolist()]

masked = [Embedding(3, 2, mask_zero=True)(each) for each in inputs]
summed = keras.layers.SimpleRNN(1)(merge(masked, mode="concat"))
results["masked"] = Model(inputs, summed).predict([np.array([[1, 2, 0]]), np.array([[1, 0, 2]])]).tolist()

branches = [Sequential([Dense(2, input_dim=3)]) for _ in range(2)]
stack = Sequential([Merge(branches, mode="concat"), Dense(1, trainable=False)])  # or the step has a race
stack.compile("sgd", "mse")
losses = [float(stack.train_on_batch(values, np.ones(2))) for _ in range(2)]
rebuilt = keras.models.model_from_json(stack.to_json())
results["stack"] = [losses, len(stack.layers), rebuilt.count_params(), stack.predict(values).tolist()]
print("RESULT", json.dumps(results))
