"""Sizes that are floats, fed lists that mix arrays with numbers, True for 1, and tests of a tensor's type."""
import functools
import json

import numpy as np
import tensorflow as tf

from declared_errors import outcome


def refused(build):
    return outcome(build, ValueError) and "refused"


x = tf.placeholder(tf.float32, [None, 6 / 2])
anything = tf.placeholder(tf.float32)
result = {
    "sizes": [
        x.shape.as_list(),
        tf.get_variable("v", [4 / 2, np.ceil(2.5), np.float32(1)]).shape.as_list(),
        tf.TensorShape(["3"]).as_list(),
        (x.shape[1] * 2.0).value,
        x.shape[1] == 3.0,
        refused(lambda: tf.placeholder(tf.float32, [2.5])),
        refused(lambda: tf.TensorShape([float("nan")])),
    ]
}
result["truth"] = [list(tf.train.Int64List(value=each).value) for each in ([2, True], np.array([False]), range(2))]
with tf.Session(config=tf.ConfigProto(device_count={"GPU": False})) as sess:
    feeds = [np.array([1.0]), 2.0], [[1, np.array([[2.0]])]], [np.ones(1), np.ones(1)]
    result["fed"] = [sess.run(anything * 2, {anything: fed}).tolist() for fed in feeds]
    result["fed"].append(refused(lambda: sess.run(anything * 2, {anything: [np.ones(2), 1.0]})))

    tf.Tensor.doubled = lambda self: self * 2
    result["own method"] = sess.run(tf.constant(2).doubled()).item()


@functools.singledispatch
def kind(value):
    return "other"


kind.register(tf.Tensor, lambda value: "tensor")
result["types"] = [
    [type(each) == tf.Tensor, type(each) != tf.Tensor, type(each) in (list, tf.Tensor), type(each) in {tf.Tensor},  # noqa: E721
     isinstance(each, tf.Tensor), issubclass(type(each), tf.Tensor), kind(each)]
    for each in (x, tf.Variable(1.0), np.ones(1))
]
print("RESULT", json.dumps(result))
