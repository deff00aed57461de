"""Reads and writes of any variable: ref or resource, single or with a copy on each device of a strategy."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import tensorflow.compat.v1 as tf


def working_dtype(variable: tf.Variable) -> tf.DType:
    """The dtype of a variable's state and arithmetic. In 16 bits, epsilon would be 0 or beta2 would be 1."""
    return tf.float64 if variable.dtype.base_dtype == tf.float64 else tf.float32


def is_resource(variable: tf.Variable) -> bool:
    return not variable.dtype._is_ref_dtype


def first_copy(value: Any) -> Any:
    return tf.distribute.get_strategy().experimental_local_results(value)[0]


def beside(variable: tf.Variable) -> AbstractContextManager[None]:
    """Places ops on the variable's device, so that its value need not travel."""
    return tf.colocate_with(first_copy(variable))


def read(variable: tf.Variable) -> tf.Tensor:
    """The value once the present control dependencies have run. A ref variable's still shares its memory."""
    with beside(variable):
        return first_copy(variable).read_value()


def read_weights(variable: tf.Variable) -> tf.Tensor:
    with beside(variable):
        return tf.cast(read(variable), working_dtype(variable))


def on_each_copy(write: Callable[..., Any], variable: tf.Variable, *arguments: Any) -> Any:
    """Calls `write(variable, *arguments)` on each device that holds `variable`, with that device's copies."""
    with tf.colocate_with(None, ignore_existing=True):
        return tf.distribute.get_strategy().extended.update(variable, write, args=arguments)


def assign(variable: tf.Variable, value: Any) -> tf.Operation:
    return on_each_copy(lambda copy: copy.assign(value, read_value=False), variable)


def increment(variable: tf.Variable, amount: Any = 1) -> tf.Operation:
    return on_each_copy(lambda copy: copy.assign_add(amount, read_value=False), variable)


def add_multiple(variable: tf.Variable, factor: float, value: tf.Tensor) -> tf.Operation:
    """`variable += factor * value`, in one pass and in place."""

    def write(copy: tf.Variable) -> tf.Operation:
        if is_resource(copy):
            return tf.raw_ops.ResourceApplyGradientDescent(var=copy.handle, alpha=rate, delta=value)
        return tf.raw_ops.ApplyGradientDescent(var=copy, alpha=rate, delta=value)

    rate = tf.constant(-factor, value.dtype)
    return on_each_copy(write, variable)


def assign_weights(variable: tf.Variable, value: tf.Tensor) -> tf.Operation:
    """Sets a model's variable from a value of its working dtype, within its constraint."""
    with beside(variable):
        value = tf.cast(value, variable.dtype.base_dtype)
        return assign(variable, variable.constraint(value) if variable.constraint else value)


def dense_gradient(gradient: tf.Tensor | tf.IndexedSlices, variable: tf.Variable) -> tf.Tensor:
    """The gradient in the working dtype. The rows of a sparse one's repeated indices are summed."""
    dtype = working_dtype(variable)
    with beside(variable):
        if isinstance(gradient, tf.IndexedSlices):
            rows = tf.shape(first_copy(variable))[0]
            return tf.unsorted_segment_sum(tf.cast(gradient.values, dtype), gradient.indices, rows)
        return tf.cast(gradient, dtype)
