"""Functions of `tf.math` and `tf.nn` whose results have changed since 1.15."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
import wrapt

from tf1compat.legacy.seeds import ledger, rebuilt
from tf1compat.patching import patch, surround

_Function = Callable[..., Any]
_LEAST_FUSED_EPSILON = 1.001e-5
# Scripts look for these words in the error.
_NOT_POSITIVE_DEFINITE = "Cholesky decomposition was not successful: the matrix is not positive definite."
_NARROW_INTEGERS = (tf.int8, tf.int16, tf.uint8, tf.uint16)


def install() -> None:
    for function, reason, rule in (
        ("gen_linalg_ops:cholesky", "it failed on a matrix that is not positive definite", _cholesky),
        ("gen_math_ops:cast", "a float that was out of range wrapped around", _cast),
        ("linalg_ops:norm", "its gradient was NaN at zero", rebuilt.norm),
        ("math_ops:_ReductionDims", "an axis could be given twice", _reduction_axes),
        ("math_ops:linspace_nd", "it was one op, with no gradient", rebuilt.linspace),
        ("nn_impl:fused_batch_norm", "it raised a small epsilon", _fused_batch_norm),
        ("nn_impl:moments", "it made no correction for rounding", rebuilt.moments),
        ("nn_ops:dropout_v2", "it multiplied by its mask, which kept a NaN", rebuilt.dropout),
    ):
        surround(f"tensorflow.python.ops.{function}", reason, rule)
    wrapt.register_post_import_hook(_unfuse_volumes, "tf_keras")


def dividing_numbers(divide: _Function) -> _Function:
    """`tf.divide` of two Python or NumPy numbers gave a number."""

    @functools.wraps(divide)
    def divided(x: Any, y: Any, name: Any = None) -> Any:
        are_numbers = all(isinstance(each, int | float | complex | np.ndarray | np.generic) for each in (x, y))
        return x / y if are_numbers and name is None else divide(x, y, name)

    return divided


def _cast(today: _Function, x: Any, DstT: Any, Truncate: Any = False, name: Any = None) -> Any:
    """Today's kernel clamps a float to a narrow type's range. From an integer, it still wraps around."""
    if isinstance(x, tf.Tensor) and x.dtype.is_floating and DstT in _NARROW_INTEGERS:
        x = today(x, tf.int32, Truncate, "wrapping")
        if not tf.executing_eagerly():
            ledger.add(-1)
    return today(x, DstT, Truncate, name)


def _cholesky(today: _Function, input: Any, name: Any = None) -> Any:
    """Today's kernel returns NaNs. Gaussian-process code catches the old error, and tries again with more jitter."""
    with tf.name_scope(name, "Cholesky", [input]) as scope:
        matrix = tf.convert_to_tensor(input, name="input")
        factor = today(matrix, "unchecked")
        with contextlib.nullcontext() if tf.executing_eagerly() else ledger.counted_as(0):
            was_nan, is_nan = (tf.reduce_any(tf.is_nan(tf.real(each))) for each in (matrix, factor))
            check = tf.raw_ops.Assert(condition=was_nan | ~is_nan, data=[tf.constant(_NOT_POSITIVE_DEFINITE)])
            with tf.control_dependencies([check]):
                return tf.identity(factor, scope)


def _reduction_axes(today: _Function, x: Any, axis: Any) -> Any:
    if isinstance(axis, list | tuple) and len(axis) > 1 and all(type(each) is int for each in axis):
        rank = x.shape.rank if tf.is_tensor(x) else None
        unique = {each + rank if rank and -rank <= each < 0 else each: each for each in axis}
        axis = list(unique.values())
    return today(x, axis)


def _fused_batch_norm(
    today: _Function,
    x: Any,
    scale: Any,
    offset: Any,
    mean: Any = None,
    variance: Any = None,
    epsilon: float = 0.001,
    *args: Any,
    **kwargs: Any,
) -> Any:
    return today(x, scale, offset, mean, variance, max(epsilon, _LEAST_FUSED_EPSILON), *args, **kwargs)


def _unfuse_volumes(_: Any) -> None:
    def unfused(build: _Function) -> _Function:
        @functools.wraps(build)
        def build_unfused(layer: Any, input_shape: Any) -> None:
            if tf.TensorShape(input_shape).rank == 5:
                layer.fused = False
            build(layer, input_shape)

        return build_unfused

    patch(
        "tf_keras.src.layers.normalization.batch_normalization:BatchNormalizationBase.build",
        "five axes were not fused, so their moving variance had no Bessel's correction",
        unfused,
    )
