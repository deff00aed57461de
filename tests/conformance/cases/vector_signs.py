"""The signs of singular vectors and eigenvectors, for each way that LAPACK takes through a matrix."""

import json

import keras
import numpy as np
import scipy.linalg
import tensorflow as tf

random = np.random.RandomState(0)


def signs(*vectors):
    return " ".join("".join("+" if entry > 0 else "-" for entry in each.ravel()) for each in vectors)


results = {}
for shape in [(1, 5), (2, 2), (3, 3), (5, 7), (7, 5), (8, 32), (32, 8), (25, 25), (26, 104), (27, 32), (40, 64)]:
    matrix, size = random.randn(*shape), min(shape)
    left, values, right = np.linalg.svd(matrix)
    assert np.allclose((left[:, :size] * values).dot(right[:size]), matrix)
    square = matrix[:size, :size]
    results[str(shape)] = [
        signs(left[0], right[:, 0]),
        signs(np.linalg.svd(matrix.astype("float32"), full_matrices=False)[0][0]),
        signs(np.linalg.svd(matrix * np.logspace(0, -4 if size <= 26 else 0, shape[1]))[0][0]),
        signs(scipy.linalg.svd(matrix)[0][0]),
        signs(np.linalg.qr(matrix)[0][0]),
        signs(np.linalg.eigh(square)[1][0], np.linalg.eigh(square, "U")[1][0]),
    ]
results["stack"] = signs(np.linalg.svd(random.randn(2, 3, 4, 4))[0][..., 0, :])
results["matrix"] = type(np.linalg.svd(np.asmatrix(random.randn(4, 4)))[0]).__name__

np.random.seed(0)
results["keras"] = signs(keras.initializers.Orthogonal()((8, 32))[:, 0])
with tf.Session() as session:
    for shape in [(4, 6), (20, 20)]:
        matrix = tf.constant(random.randn(*shape))
        vectors = [tf.svd(matrix)[1], tf.qr(matrix)[0], tf.self_adjoint_eig(matrix[:, : shape[0]])[1]]
        results["tf %s" % (shape,)] = signs(*[each[0] for each in session.run(vectors)])
print("RESULT", json.dumps(results))
