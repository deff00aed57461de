"""The rules for gradients, by type of op.

Inside `while_loop` and `cond`, each forward tensor that a gradient reads costs further ops. So a plain number will do
only where today's gradient reads the same tensors as 1.15's did. The others are built as they were.
"""

import functools
from collections.abc import Callable
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops
from tensorflow.python.ops import array_grad, array_ops, control_flow_util, math_ops

from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, adds, counts

# Sums the gradients of two broadcast operands down to their shapes: (x, y, x's gradient, y's gradient) -> the two sums.
Unbroadcast = Callable[..., list[Any]]

_unbroadcast: ContextVar[Unbroadcast | None] = ContextVar("unbroadcast", default=None)


def _by_measured_shapes(x: tf.Tensor, y: tf.Tensor, *grads: Any, optimize: bool = True) -> list[Any]:
    shapes = [array_ops.shape_internal(operand, optimize=optimize) for operand in (x, y)]
    all_axes = tf.raw_ops.BroadcastGradientArgs(s0=shapes[0], s1=shapes[1])
    return [
        None if grad is None else tf.reshape(tf.reduce_sum(grad, axes), shape)
        for grad, axes, shape in zip(grads, all_axes, shapes, strict=True)
    ]


def _by_static_shapes(x: tf.Tensor, y: tf.Tensor, *grads: Any) -> list[Any]:
    shapes = [tuple(operand.shape.as_list()) for operand in (x, y)]
    ledger.add_once(3, ("broadcast", *shapes))
    result_shape = tuple(tf.broadcast_static_shape(x.shape, y.shape).as_list())
    return [_sum_down(grad, result_shape, shape) for grad, shape in zip(grads, shapes, strict=True)]


def _sum_down(grad: tf.Tensor | None, result_shape: tuple[int, ...], shape: tuple[int, ...]) -> tf.Tensor | None:
    if grad is None or shape == result_shape:
        return grad
    padded = (1,) * (len(result_shape) - len(shape)) + shape
    return tf.reshape(tf.reduce_sum(grad, [axis for axis, size in enumerate(padded) if size == 1]), shape)


def _with_unbroadcast(unbroadcast: Unbroadcast, today: Today, op: tf.Operation, grad: Any) -> Any:
    token = _unbroadcast.set(unbroadcast)
    try:
        return today(op, grad)
    finally:
        _unbroadcast.reset(token)


_measuring = functools.partial(_with_unbroadcast, _by_measured_shapes)


def _arithmetic(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The commonest operators used static shapes if they had them all."""
    is_static = isinstance(grad, tf.Tensor) and all(operand.shape.is_fully_defined() for operand in op.inputs)
    unbroadcast = _by_static_shapes if is_static else functools.partial(_by_measured_shapes, optimize=False)
    return _with_unbroadcast(unbroadcast, today, op, grad)


def _extremum(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of `maximum` or `minimum`. It selects without broadcasting, against zeros of a measured shape."""
    x, y = op.inputs
    x_wins = x >= y if op.type == "Maximum" else x <= y
    zeros = tf.zeros(tf.shape(grad), grad.dtype)
    return _by_measured_shapes(x, y, tf.where(x_wins, grad, zeros), tf.where(x_wins, zeros, grad))


def _sum(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of `reduce_sum`. It spreads over a dynamic shape by tiling, where today's gradient broadcasts."""
    x, axes = op.inputs
    static_axes = tf.get_static_value(axes)
    if static_axes is not None and x.shape.rank is not None:
        sums_all = static_axes.tolist() == list(range(x.shape.rank))
        if sums_all or x.shape.is_fully_defined():
            return today(op, grad)
    shape = tf.shape(x)
    kept_shape = math_ops.reduced_shape(shape, axes)
    return tf.tile(tf.reshape(grad, kept_shape), shape // tf.maximum(kept_shape, 1)), None


def _mean(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of `reduce_mean`. It divides by the ratio of the input's size to the result's."""
    spread, _ = _sum(ops.gradient_registry.lookup("Sum"), op, grad)
    ends = (op.inputs[0], op.outputs[0])
    if all(end.shape.is_fully_defined() for end in ends):
        averaged = ends[0].shape.num_elements() // max(ends[1].shape.num_elements(), 1)
    else:
        inputs, outputs = (tf.reduce_prod(tf.shape(end)) for end in ends)
        averaged = tf.cast(inputs // tf.maximum(outputs, 1), spread.dtype)
    return spread / averaged, None


def _reshape(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of `reshape`. It measures the input, where today one unknown size is left to be inferred."""
    return array_grad._ReshapeToInput(op, grad), None


def _strided_slice(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of a slice. It reads the slice's own bounds, where today's gradient copies them."""
    x, (begin, end, strides) = op.inputs[0], map(_as_constant_in_loop, op.inputs[1:])
    masks = {name: op.get_attr(name) for name in op.node_def.attr if name.endswith("_mask")}
    shape = tf.shape(x, out_type=begin.dtype)
    spread = tf.raw_ops.StridedSliceGrad(shape=shape, begin=begin, end=end, strides=strides, dy=grad, **masks)
    return spread, None, None, None


def _as_constant_in_loop(bounds: tf.Tensor) -> tf.Tensor:
    """A loop copies a constant into its gradient, but would save today's packed constants at each iteration."""
    is_packed_in_loop = bounds.op.type == "Pack" and control_flow_util.IsInWhileLoop(bounds.op)
    if is_packed_in_loop and all(each.op.type == "Const" for each in bounds.op.inputs):
        return tf.constant(tf.get_static_value(bounds))
    return bounds


def _array_write(today: Today, op: tf.Operation, flow: tf.Tensor) -> Any:
    """Today's gradient waits for the write. That stays, uncounted, with whatever carries it into a loop."""
    tf.identity(op.inputs[1])  # The first read in a loop costs more, and on 1.15 that was the index.
    with ledger.counted_as(-3):
        tf.identity(op.outputs[0])
    return today(op, flow)


def _select(today: Today, op: tf.Operation, grad: Any) -> Any:
    """In the gradient of `where`, the result's shape was measured once for both branches."""
    ledger.add(-1)
    return _measuring(today, op, grad)


def _reduced_extremum(today: Today, op: tf.Operation, grad: Any) -> Any:
    """In the gradient of `reduce_max` or `reduce_min`, the reduced axes were put back even if they had been kept."""
    return today(SimpleNamespace(inputs=op.inputs, outputs=op.outputs, get_attr={"keep_dims": False}.get), grad)


def _batch_norm(today: Today, op: tf.Operation, *grads: Any) -> Any:
    """The empty mean and variance of training had empty gradients, and `minimize` adds an op for each."""
    input_grads = today(op, *grads)
    return input_grads[0].op.outputs if op.inputs[3].shape.num_elements() == 0 else input_grads


def _batch_product(call: Any) -> int:
    """The gradient of a batched product omitted its sums only for equal shapes, not just equal batch sizes."""
    x, y = (operand.shape for operand in call.op.inputs)
    has_equal_batches = x.rank != 2 and x[:-2].is_fully_defined() and x[:-2] == y[:-2]
    return 15 * (has_equal_batches and not (x.is_fully_defined() and x == y))


def _gather(call: Any) -> int:
    """The gradient of `gather` cast the shape. Along other axes than the first, today's also reshapes more."""
    if tf.get_static_value(call.op.inputs[2]) == 0:
        return 1
    return -14 if call.op.get_attr("batch_dims") else -3


def _segment_mask(call: Any) -> int:
    """The mask of valid segments grew by an axis at a time. Today its shape is computed in the graph."""
    return 2 * (call.params.shape.rank or 1) - 14 if call.is_positive is None else 0


_BY_OP_TYPE: dict[str, Rule] = {
    "Add": _arithmetic,
    "AddV2": _arithmetic,
    "BatchMatMulV2": adds(_batch_product),
    "BroadcastTo": adds(-1),
    "Conv3D": adds(1),
    "Div": _measuring,
    "DivNoNan": _measuring,
    "FloorMod": _measuring,
    "FusedBatchNormV3": _batch_norm,
    "GatherV2": adds(_gather),
    "LeakyReluGrad": counts(4),
    "MatrixDiagPartV3": counts(1),
    "MatrixDiagV3": counts(1),
    "MatrixSetDiagV3": counts(3),
    "Max": _reduced_extremum,
    "Maximum": _extremum,
    "Mean": _mean,
    "Min": _reduced_extremum,
    "Minimum": _extremum,
    "Mul": _arithmetic,
    "MulNoNan": _measuring,
    "Pow": _arithmetic,
    "Prod": adds(3),
    "RealDiv": _measuring,
    "ReluGrad": counts(4),
    "Reshape": _reshape,
    "SelectV2": _select,
    "Sign": counts(3),
    "Softplus": adds(1),
    "SparseSoftmaxCrossEntropyWithLogits": adds(1),
    "SparseTensorDenseMatMul": adds(-3),
    "SquaredDifference": _arithmetic,
    "StridedSlice": _strided_slice,
    "Sub": _arithmetic,
    "Sum": _sum,
    "TensorArrayScatterV3": _array_write,
    "TensorArrayWriteV3": _array_write,
}


def _gradient_function(today: Today, op: tf.Operation) -> Today | None:
    function = today(op)
    # A gradient that the script has overridden is the script's own on either version.
    if op.type in _BY_OP_TYPE and function is ops.gradient_registry.lookup(op.type):
        return functools.partial(_BY_OP_TYPE[op.type], function)
    return function


RULES: dict[str, Rule] = {
    "tensorflow.python.framework.ops:get_gradient_function": _gradient_function,
    "tensorflow.python.ops.math_grad:_GatherDropNegatives": adds(_segment_mask),
    "tensorflow.python.ops.math_grad:_ReduceGradientArgs": lambda today, *args: (_unbroadcast.get() or today)(*args),
}
