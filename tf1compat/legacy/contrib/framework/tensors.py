"""Restores the shape checks and small tensor functions of tf.contrib.framework, such as with_shape."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import confusion_matrix

from tf1compat.legacy.contrib.seeds.counting import counted_as

__all__ = [
    "assert_same_float_dtype",
    "assert_scalar",
    "assert_scalar_int",
    "convert_to_tensor_or_sparse_tensor",
    "is_tensor",
    "reduce_sum_n",
    "remove_squeezable_dimensions",
    "with_same_shape",
    "with_shape",
]

assert_same_float_dtype = tf.assert_same_float_dtype
assert_scalar = tf.assert_scalar
convert_to_tensor_or_sparse_tensor = tf.convert_to_tensor_or_sparse_tensor
is_tensor = tf.is_tensor


def assert_scalar_int(tensor: Any, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "assert_scalar_int", [tensor]) as scope:
        tensor = tf.convert_to_tensor(tensor)
        if not tensor.dtype.is_integer:
            raise ValueError(f"{tensor.name} must hold an integer, but its type is {tensor.dtype.name}.")
        return tf.assert_scalar(tensor, name=scope)


def reduce_sum_n(tensors: Sequence[tf.Tensor], name: str | None = None) -> tf.Tensor:
    """The sum of every element of every tensor."""
    if not tensors:
        raise ValueError("reduce_sum_n needs at least one tensor.")
    with tf.name_scope(name, "reduce_sum_n", tensors) as scope:
        return tf.add_n([tf.reduce_sum(tensor) for tensor in tensors], name=scope)


def remove_squeezable_dimensions(predictions: Any, labels: Any, name: str | None = None) -> tuple[tf.Tensor, tf.Tensor]:
    """Drops a last axis of size 1 from whichever has one axis more than the other."""
    labels, predictions = confusion_matrix.remove_squeezable_dimensions(labels, predictions, name=name)
    return predictions, labels


def with_shape(expected_shape: Any, tensor: tf.Tensor) -> tf.Tensor:
    """`tensor`, with its shape checked now as far as it is known, and the rest when it is computed."""
    if isinstance(tensor, tf.SparseTensor):
        raise ValueError("with_shape cannot check a SparseTensor.")
    if tf.is_tensor(expected_shape):
        if not expected_shape.dtype.is_integer:
            raise ValueError(f"The expected shape must hold integers, not {expected_shape.dtype.name}.")
        with counted_as(15, expected_shape, tensor):
            return _checked_when_run(expected_shape, tensor)
    expected = tf.TensorShape(expected_shape)
    tensor.shape.assert_is_compatible_with(expected)
    if not tensor.shape.is_fully_defined():
        with counted_as(20, tensor):
            tensor = _checked_when_run(tf.constant(expected.as_list(), tf.int32), tensor)
        tensor.set_shape(expected)
    return tensor


def with_same_shape(expected_tensor: tf.Tensor, tensor: tf.Tensor) -> tf.Tensor:
    known = expected_tensor.shape.is_fully_defined()
    return with_shape(expected_tensor.shape if known else tf.shape(expected_tensor), tensor)


def _checked_when_run(expected: tf.Tensor, tensor: tf.Tensor) -> tf.Tensor:
    actual = tf.shape(tensor, out_type=expected.dtype)
    details = [f"{tensor.name} has the shape", actual, "instead of", expected]
    with tf.control_dependencies([tf.Assert(tf.equal(tf.size(actual), tf.size(expected)), details)]):
        same = tf.reduce_all(tf.equal(actual, expected))
    with tf.control_dependencies([tf.Assert(same, details)]):
        return tf.identity(tensor)
