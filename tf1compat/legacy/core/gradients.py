"""The gradients whose values have changed since 1.15, at a zero, a NaN or a repeated index."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.patching import surround

_Function = Callable[..., Any]


def install() -> None:
    rules: dict[str, _Function] = {
        "data_flow_grad:_DynamicStitchGrads": _dynamic_stitch,
        "math_grad:_CumprodGrad": _cumprod,
        "math_grad:_XLogyGrad": _xlogy,
        "nn_grad:_EluGrad": _elu,
        "nn_grad:_SeluGrad": _selu,
    }
    for function, gradient in rules.items():
        # The registry of gradients holds the functions themselves.
        surround(f"tensorflow.python.ops.{function}", "its edge cases had other values", gradient)


def _dynamic_stitch(today: _Function, op: tf.Operation, grad: Any) -> Any:
    """A row got the gradient of its place in the result even if a later row had overwritten it."""
    all_indices = op.inputs[: len(op.inputs) // 2]
    if isinstance(grad, tf.IndexedSlices):
        grad = tf.unsorted_segment_sum(grad.values, grad.indices, tf.shape(op.outputs[0])[0])
    return [None] * len(all_indices) + [tf.gather(grad, indices) for indices in all_indices]


def _cumprod(today: _Function, op: tf.Operation, grad: Any) -> Any:
    """Each factor was divided out of the products that it is part of, which gave NaN for a zero."""
    factors, axis = op.inputs
    exclusive, reverse = op.get_attr("exclusive"), op.get_attr("reverse")
    weighted = tf.cumprod(factors, axis, exclusive, reverse) * grad
    return tf.cumsum(weighted, axis, exclusive, not reverse) / factors, None


def _xlogy(today: _Function, op: tf.Operation, grad: Any) -> Any:
    """Where `x` is zero, so was its gradient."""
    x, y = op.inputs
    shapes = tf.shape(x), tf.shape(y)
    broadcast_axes = tf.raw_ops.BroadcastGradientArgs(s0=shapes[0], s1=shapes[1])
    slopes = tf.math.xlogy(tf.cast(tf.not_equal(x, tf.cast(0.0, x.dtype)), x.dtype), y), tf.math.xdivy(x, y)
    return [
        tf.reshape(tf.reduce_sum(slope * grad, axes), shape)
        for slope, axes, shape in zip(slopes, broadcast_axes, shapes, strict=True)
    ]


def _elu(today: _Function, op: tf.Operation, grad: Any) -> Any:
    """Its own gradient was zero at zero, which a gradient penalty can reach."""
    return tf.raw_ops.EluGrad(gradients=grad, outputs=op.outputs[0])


def _selu(today: _Function, op: tf.Operation, grad: Any) -> Any:
    return tf.raw_ops.SeluGrad(gradients=grad, outputs=op.outputs[0])
