"""Rules that build the ops seen in 1.15's graphs, where today's ops would have gradients of another size.

Each leaves unusual or invalid arguments to today's function.
"""

import inspect
import math
import numbers
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import nn_ops, special_math_ops

from tf1compat.legacy.differences.seeds import RARE_FUNCTION
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, substituted


def random_uniform(
    today: Today, shape: Any, minval: Any = 0, maxval: Any = None, dtype: Any = tf.float32, *args: Any, **kwargs: Any
) -> tf.Tensor:
    """Scales and shifts even a draw from [0, 1). Today's function omits that if `minval` is the integer 0."""
    if isinstance(minval, int) and tf.as_dtype(dtype).is_floating:
        minval = float(minval)
    return today(shape, minval, maxval, dtype, *args, **kwargs)


def dropout(today: Today, x: Any, rate: Any, noise_shape: Any = None, seed: Any = None, name: Any = None) -> tf.Tensor:
    """Dropout that multiplies by the mask, where today's function selects with it."""
    is_usual_rate = tf.is_tensor(rate) or (isinstance(rate, numbers.Real) and 0 < float(rate) < 1)
    with tf.name_scope(name, "dropout", [x]) as scope:
        x = tf.convert_to_tensor(x, name="x")
        if not (is_usual_rate and x.dtype.is_floating):
            return today(x, rate, noise_shape, seed, scope)
        rate = tf.convert_to_tensor(rate, x.dtype.base_dtype, name="rate")
        rate.shape.assert_has_rank(0)
        if not (isinstance(noise_shape, list | tuple) and any(map(tf.is_tensor, noise_shape))):
            noise_shape = nn_ops._get_noise_shape(x, noise_shape)
        noise = tf.random_uniform(noise_shape, dtype=x.dtype.base_dtype, seed=seed)
        dropped = x * (1 / (1 - rate)) * tf.cast(noise >= rate, noise.dtype)
        dropped.set_shape(x.shape)
        return dropped


def moments(
    today: Today, x: Any, axes: Any, shift: Any = None, name: Any = None, keep_dims: Any = None, keepdims: Any = None
) -> tuple[tf.Tensor, tf.Tensor]:
    """The variance as the mean squared deviation, without today's correction for rounding."""
    if not tf.is_tensor(x) or tf.is_tensor(axes):
        return today(x, axes, shift, name, keep_dims, keepdims)
    if x.dtype.base_dtype == tf.float16:
        mean, variance = moments(today, tf.cast(x, tf.float32), axes, shift, name, keep_dims, keepdims)
        return tf.cast(mean, tf.float16), tf.cast(variance, tf.float16)
    with tf.name_scope(name, "moments", [x]):
        mean = tf.reduce_mean(x, axes, keepdims=True, name="mean")
        deviations = tf.squared_difference(x, tf.stop_gradient(mean))
        variance = tf.reduce_mean(deviations, axes, keepdims=True, name="variance")
        return (mean, variance) if keep_dims or keepdims else (tf.squeeze(mean, axes), tf.squeeze(variance, axes))


def norm(
    today: Today,
    tensor: Any,
    ord: Any = "euclidean",
    axis: Any = None,
    keepdims: Any = None,
    name: Any = None,
    keep_dims: Any = None,
) -> tf.Tensor:
    """The Euclidean norm as the root of the sum of squares, without today's special case for zero."""
    of_vectors = (axis is None or isinstance(axis, int)) and ord in ("euclidean", 2)
    of_matrices = isinstance(axis, list | tuple) and len(axis) == len(set(axis)) == 2 and ord in ("euclidean", "fro")
    if not (of_vectors or of_matrices):
        return today(tensor, ord, axis, keepdims, name, keep_dims)
    with tf.name_scope(name, "norm", [tensor]):
        tensor = tf.convert_to_tensor(tensor)
        lengths = tf.sqrt(tf.reduce_sum(tensor * tf.conj(tensor), axis, keepdims=True))
        return lengths if keepdims or keep_dims else tf.squeeze(lengths, axis)


def tensordot(today: Today, a: Any, b: Any, axes: Any, name: Any = None) -> tf.Tensor:
    """Adds the transposes and reshapes that change nothing, which today's function omits for static shapes."""
    with tf.name_scope(name, "Tensordot", [a, b]) as scope:
        a, b = tf.convert_to_tensor(a, name="a"), tf.convert_to_tensor(b, name="b")
        if isinstance(axes, int) and a.shape.rank is not None:
            a_axes, b_axes = list(range(-axes, 0)), list(range(axes))
        elif isinstance(axes, list | tuple) and len(axes) == 2:
            a_axes, b_axes = ([each] if isinstance(each, int) else each for each in axes)
        else:
            return today(a, b, axes, scope)
        product = today(_as_factor(a, a_axes, is_left=True), _as_factor(b, b_axes, is_left=False), axes, scope)
        return product if product.op.type == "Reshape" else tf.reshape(product, product.shape.as_list(), scope)


def _as_factor(operand: tf.Tensor, axes: Any, is_left: bool) -> tf.Tensor:
    """`operand`, through whichever steps on its way to a matrix would leave it as it is."""
    if not (operand.shape.is_fully_defined() and operand.shape.rank and isinstance(axes, list | tuple)):
        return operand
    sizes = operand.shape.as_list()
    summed = [axis % len(sizes) for axis in axes]
    free = [axis for axis in range(len(sizes)) if axis not in summed]
    rows, columns = (free, summed) if is_left else (summed, free)
    order = rows + columns
    if order == sorted(order):
        operand = tf.transpose(operand, order)
    if [sizes[axis] for axis in order] == [math.prod(sizes[axis] for axis in side) for side in (rows, columns)]:
        operand = tf.reshape(operand, sizes)
    return operand


def einsum(today: Today, equation: str, *inputs: Any, **kwargs: Any) -> tf.Tensor:
    """`einsum` as matrix products, which TensorFlow still builds given known ranks, and no axis twice in a term."""
    terms = equation.replace("...", "").replace(" ", "").partition("->")[0].split(",")
    has_ranks = all(tf.is_tensor(each) and each.shape.rank is not None for each in inputs)
    is_trace = len(terms) == 1 and "->" not in equation and len(terms[0]) == 2
    is_usual = is_trace or all(len(set(term)) == len(term) for term in terms)
    if (has_ranks or (len(terms) == 1 and "..." not in equation)) and is_usual and kwargs.keys() <= {"name"}:
        return special_math_ops._einsum_v1(equation, *inputs, **kwargs)
    ledger.lose_count(RARE_FUNCTION)
    return today(equation, *inputs, **kwargs)


def linspace(today: Today, start: Any, stop: Any, num: Any, name: Any = None, axis: int = 0) -> tf.Tensor:
    """`linspace` between two floats, as one op."""
    if _is_float_scalar(start) and (_is_float_scalar(stop) or isinstance(stop, int)):
        return tf.raw_ops.LinSpace(start=start, stop=stop, num=num, name=name)
    return today(start, stop, num, name, axis)


def _is_float_scalar(value: Any) -> bool:
    if tf.is_tensor(value):
        return value.dtype.is_floating and value.shape.rank == 0
    return isinstance(value, float | np.floating)


def fused_batch_norm(
    today: Today,
    x: Any,
    scale: Any,
    offset: Any,
    mean: Any = None,
    variance: Any = None,
    epsilon: float = 0.001,
    data_format: str = "NHWC",
    is_training: bool = True,
    name: Any = None,
    exponential_avg_factor: float | None = 1.0,
) -> tuple[tf.Tensor, ...]:
    """Batch normalization that leaves the moving statistics unread in training. Keras now passes them, to no effect."""
    if is_training and exponential_avg_factor in (None, 1):
        return today(x, scale, offset, epsilon=epsilon, data_format=data_format, name=name)
    return today(x, scale, offset, mean, variance, epsilon, data_format, is_training, name, exponential_avg_factor)


def ones_like(today: Today, input: Any, dtype: Any = None, name: Any = None, layout: Any = None) -> tf.Tensor:
    """The v1 `ones_like`. Keras now calls the v2 one, which has an op and a gradient of its own."""
    return tf.ones_like(input, dtype, name) if layout is None else today(input, dtype, name, layout)


def reduction_axes(today: Today, x: Any, axis: Any) -> Any:
    """All axes of a scalar were a constant, and those of a variable were computed."""
    if axis is None and isinstance(x, tf.Variable):
        return tf.range(0, tf.rank(x))
    if axis is None and isinstance(x, tf.Tensor) and x.shape.rank == 0:
        return tf.constant([], tf.int32)
    if isinstance(axis, list | tuple) and not axis:
        ledger.add(-1)  # today an empty list is first tried as floats
    return today(x, axis)


def reduced_shape(today: Today, input_shape: Any, axes: Any) -> tf.Tensor:
    """A reduction's shape with its axes kept, for gradients. As ops, even where it is a constant."""
    sizes, axes = tf.cast(input_shape, tf.int32), tf.cast(axes, tf.int32)
    rank = tf.size(sizes)
    reduced = (axes + rank) % rank
    ones = tf.fill(tf.shape(reduced), 1)
    return tf.dynamic_stitch([tf.range(rank), reduced], [sizes, ones])


def converted(today: Today, input_tensor: Any, *args: Any, **kwargs: Any) -> Any:
    """For a function that began by making a tensor of its argument."""
    return today(tf.convert_to_tensor(input_tensor), *args, **kwargs)


def unconverted(today: Today, *args: Any, **kwargs: Any) -> Any:
    """For a function that left it to its ops to make a tensor of its argument, each for itself."""
    return substituted(today, "ops", convert_to_tensor=lambda value: value)(*args, **kwargs)


def random_gamma(today: Today, shape: Any, alpha: Any, beta: Any = None, *args: Any, **kwargs: Any) -> tf.Tensor:
    """Broadcasts `alpha` by adding zeros. Today's function measures both parameters for that."""
    by_adding = substituted(
        today,
        "array_ops",
        shape=lambda parameter: parameter,
        broadcast_dynamic_shape=lambda _, beta: tf.zeros_like(beta),
        broadcast_to=lambda alpha, zeros: alpha + zeros,
    )
    return by_adding(shape, alpha, beta, *args, **kwargs)


def saturate_cast(today: Today, value: Any, dtype: Any, name: Any = None) -> tf.Tensor:
    """Limits a value only on a side where the new type is narrower."""
    with tf.name_scope(name, "saturate_cast", [value]) as scope:
        value, dtype = tf.convert_to_tensor(value, name="value"), tf.as_dtype(dtype).base_dtype
        if not all(each.is_floating or each.is_integer for each in (value.dtype, dtype)):
            return today(value, dtype, scope)
        number = float if value.dtype.is_floating else int
        if float(dtype.min) > float(value.dtype.min):
            value = tf.maximum(value, number(dtype.min))
        if float(dtype.max) < float(value.dtype.max):
            value = tf.minimum(value, number(dtype.max))
        return tf.cast(value, dtype, scope)


def swish(today: Today, features: Any, beta: Any = 1.0) -> tf.Tensor:
    """`swish` without today's `beta`, and the gradient for that."""
    return _swish(features) if isinstance(beta, float) and beta == 1 else today(features, beta)


@tf.custom_gradient
def _swish(x: tf.Tensor) -> tuple[tf.Tensor, Today]:
    def gradient(upstream: tf.Tensor) -> tf.Tensor:
        gate = tf.sigmoid(x)
        return upstream * (gate * (1.0 + x * (1.0 - gate)))

    return x * tf.sigmoid(x), gradient


def main_diagonal(kernel: Today, default_name: str) -> Rule:
    """One op, with no constants to say which diagonal is meant."""

    def rule(today: Today, *args: Any, **kwargs: Any) -> tf.Tensor:
        arguments = inspect.signature(today).bind(*args, **kwargs).arguments
        if arguments.keys() <= {"input", "diagonal", "name"}:
            return kernel(**{"name": default_name} | arguments)
        ledger.lose_count(RARE_FUNCTION)
        return today(*args, **kwargs)

    return rule


def logdet(today: Today, matrix: Any, name: Any = None) -> tf.Tensor:
    """From the diagonal of the Cholesky factor."""
    with tf.name_scope(name, "logdet", [matrix]):
        return 2.0 * tf.reduce_sum(tf.log(tf.real(tf.matrix_diag_part(tf.cholesky(matrix)))), [-1])
