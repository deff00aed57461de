"""Unknown sizes in `if` and `==`, True as a size, and functions that are given plain numbers."""
import json

import numpy as np
import tensorflow as tf

from declared_errors import outcomes

PROBES = """
tf.placeholder(tf.float32, [True, np.True_, False, np.array([2]), np.array(3.0)]).shape.as_list()
tf.get_variable("v", [2, True]).shape.as_list()
tf.layers.dense(x, True).shape.as_list()
repr(tf.Dimension(True))
[bool(x.shape[0]), bool(tf.Dimension(0)), bool(x.shape[0].value)]
[x.shape == y.shape, x.shape != y.shape, x.shape == [None, 2], x.shape in [y.shape]]
[x.shape == x.shape, x.shape == tf.TensorShape(x.shape), x.shape == [x.shape[0], 2]]
[x.shape[1:] == y.shape[1:], x.shape[1:] == [2], x.shape.as_list() == y.shape.as_list()]
[tf.TensorShape(None) == tf.TensorShape(None), tf.TensorSpec([None]) == tf.TensorSpec([None])]
[tf.divide(1, 2), tf.math.divide(np.ones(2), 4).tolist(), tf.is_tensor(tf.divide(1, x))]
tf.matmul(x, y, False, True, False, False, False, False, "product").name
elements(tf.data.Dataset.from_generator(lambda: [1.5, True, np.float64(3)], tf.int32))
elements(tf.data.Dataset.from_generator(lambda n: range(n), tf.float32, args=[2]))
elements(tf.data.Dataset.range(20).apply(tf.data.experimental.rejection_resample(parity, [0.8, 0.2], seed=1)))
"""
x, y = tf.placeholder(tf.float32, [None, 2]), tf.placeholder(tf.float32, [None, 2])


def parity(number):
    return tf.cast(number % 2, tf.int32)


def elements(dataset):
    return np.array(tf.Session().run(dataset.batch(99).make_one_shot_iterator().get_next())).tolist()


print("RESULT", json.dumps(outcomes(PROBES, lambda each: eval(each, globals()))))
