"""Functions of `tf.compat.v2` whose parameters have changed. TensorFlow Probability insists on the old ones."""

from typing import Any

import tensorflow.compat.v2 as tf


def ones(shape: Any, dtype: Any = tf.float32, name: str | None = None) -> tf.Tensor:
    return tf.ones(shape, dtype, name)


def zeros(shape: Any, dtype: Any = tf.float32, name: str | None = None) -> tf.Tensor:
    return tf.zeros(shape, dtype, name)


def ones_like(input: Any, dtype: Any = None, name: str | None = None) -> tf.Tensor:
    return tf.ones_like(input, dtype, name)


def zeros_like(input: Any, dtype: Any = None, name: str | None = None) -> tf.Tensor:
    return tf.zeros_like(input, dtype, name)


def shape(input: Any, out_type: Any = tf.int32, name: str | None = None) -> tf.Tensor:
    return tf.shape(input, out_type, name)


def size(input: Any, out_type: Any = tf.int32, name: str | None = None) -> tf.Tensor:
    return tf.size(input, out_type, name)
