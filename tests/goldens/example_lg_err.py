"""The bundled example's lg_err at its first steps, fetched by hand from Keras's train function."""

import json
import os
import sys

import numpy as np
from tensorflow.python.keras import backend

sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "..", "scripts", "examples"))
import train

random = np.random.RandomState(0)
points, labels = train.make_spirals(random)
model = train.make_model(random)
model._make_train_function()
# The optimizer's only Abs ops are its lg_err tensors.
graph = backend.get_session().graph
errors = [op.outputs[0] for op in graph.get_operations() if op.type == "Abs" and op.name.startswith("training/")]
curves = {"lg_err/%d" % index: [] for index in range(len(errors))}
model.train_function.fetches = errors
for tensor, curve in zip(errors, curves.values()):
    model.train_function.fetch_callbacks[tensor] = lambda value, curve=curve: curve.append(float(value))
for _ in range(20):
    model.train_on_batch(points, labels)
print("RESULT", json.dumps(curves))
