"""NumPy takes a list of graph tensors for an array of objects."""
import json

import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 2])
a, b = x * 2, x + 1
weights = [tf.Variable([1.0, 2.0]), tf.Variable([3.0, 4.0])]
resources = [tf.Variable([1.0, 2.0], use_resource=True), tf.Variable([3.0, 4.0], use_resource=True)]
rows = tf.shape(x)[0]

built = {
    "sum": lambda: np.sum([a, b]),
    "sum along an axis": lambda: list(np.sum([[a, b], [b, b]], axis=0)),
    "prod": lambda: np.prod([rows, 3]),
    "product": lambda: np.product((rows, rows)),
    "cumsum": lambda: list(np.cumsum([a, b, a])),
    "picked": lambda: list(np.array([a, b, x])[[2, 0]]),
    "objects": lambda: np.array([a, b], dtype=object)[1],
    "transposed": lambda: np.transpose([[a, b], [x, x]]).tolist(),
    "ragged": lambda: np.array([[a, b], [x]]).tolist(),
    "reshaped": lambda: np.reshape([a, b, x, x], (2, 2)).tolist(),
    "joined": lambda: list(np.concatenate([[a], [b, x]])),
    "appended": lambda: list(np.append([a], [b])),
    "variables": lambda: list(np.asarray(weights)),
    "resource variables": lambda: list(np.asarray(resources)),
    "shape": lambda: tf.constant(np.shape([[a, b, x]])),
    "one tensor": lambda: np.array(a),
}
result = {}
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for name, build in built.items():
        try:
            result[name] = sess.run(build(), {x: [[1, 2], [3, 5]]})
        except NotImplementedError:
            result[name] = "refused"
print("RESULT", json.dumps(result, default=lambda value: value.tolist()))
