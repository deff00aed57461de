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
from tensorflow.python.ops import array_grad, array_ops, math_ops

from tf1compat.legacy.differences.seeds import RARE_GRADIENT
from tf1compat.legacy.seeds import indexing, ledger, unmatched
from tf1compat.legacy.seeds.rules import Rule, Today, adds, forwards_only, substituted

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


def _unless_broadcast(x: tf.Tensor, y: tf.Tensor, *grads: Any) -> list[Any]:
    """For a gradient that did not allow for broadcasting. Where that is sure to be needed, 1.15 failed."""
    return list(grads) if x.shape.is_compatible_with(y.shape) else _by_measured_shapes(x, y, *grads)


def _with_unbroadcast(unbroadcast: Unbroadcast, today: Today, op: tf.Operation, grad: Any) -> Any:
    token = _unbroadcast.set(unbroadcast)
    try:
        return today(op, grad)
    finally:
        _unbroadcast.reset(token)


_measuring = functools.partial(_with_unbroadcast, _by_measured_shapes)


def _arithmetic(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The commonest operators used static shapes if they had them all."""
    if not isinstance(grad, tf.Tensor):
        return _measuring(today, op, grad)
    is_static = all(operand.shape.is_fully_defined() for operand in op.inputs)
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


def _array_write(today: Today, op: tf.Operation, flow: tf.Tensor) -> Any:
    """Today's gradient waits for the write. That stays, uncounted, with whatever carries it into a loop."""
    tf.identity(op.inputs[1])  # The first read in a loop costs more, and on 1.15 that was the index.
    with ledger.counted_as(-3):
        tf.identity(op.outputs[0])
    return today(op, flow)


def _axes_put_back(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of a maximum, minimum or product put the reduced axes back even if they had been kept."""
    return today(SimpleNamespace(inputs=op.inputs, outputs=op.outputs, get_attr={"keep_dims": False}.get), grad)


def _batch_norm(today: Today, op: tf.Operation, *grads: Any) -> Any:
    """The empty mean and variance of training had empty gradients, and `minimize` adds an op for each."""
    input_grads = today(op, *grads)
    return input_grads[0].op.outputs if op.inputs[3].shape.num_elements() == 0 else input_grads


def _product(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of `reduce_prod` tiled, where today's broadcasts."""
    return forwards_only(adds(3))(functools.partial(_axes_put_back, today), op, grad)


def _select(today: Today, op: tf.Operation, grad: Any) -> Any:
    """In the gradient of `where`, the result's shape was measured once for both branches."""
    condition, *branches = op.inputs
    zero, whole = tf.zeros([], grad.dtype), tf.shape(op.outputs[0])
    shares = (tf.where_v2(condition, grad, zero), tf.where_v2(condition, zero, grad))
    shapes = [tf.shape(branch) for branch in branches]
    all_axes = [tf.raw_ops.BroadcastGradientArgs(s0=shape, s1=whole)[0] for shape in shapes]
    return None, *map(tf.reshape, map(tf.reduce_sum, shares, all_axes), shapes)


def _batch_product(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of a batched product omitted its sums only for equal shapes, not just equal batch sizes."""
    x, y = (operand.shape for operand in op.inputs)
    has_equal_batches = x.rank != 2 and x[:-2].is_fully_defined() and x[:-2] == y[:-2]
    grads = today(op, grad)
    if not has_equal_batches or (x.is_fully_defined() and x == y):
        return grads
    shapes = [tf.shape(operand) for operand in op.inputs]
    all_axes = tf.raw_ops.BroadcastGradientArgs(s0=shapes[0][:-2], s1=shapes[1][:-2])
    return list(map(tf.reshape, map(tf.reduce_sum, grads, all_axes), shapes))


def _measured_zeros(today: Today, op: tf.Operation, grad: Any) -> Any:
    """A gradient of zero was filled into the measured shape."""
    zeros = substituted(today, "array_ops", zeros_like=lambda x: tf.zeros(tf.shape(x), x.dtype))
    return zeros(op, grad)


def _measured_apart(today: Today, op: tf.Operation, grad: Any) -> Any:
    """Each input was measured by an op of its own."""
    return substituted(today, "array_ops", shape_n=lambda inputs: [tf.shape(each) for each in inputs])(op, grad)


def _broadcast(today: Today, op: tf.Operation, grad: Any) -> Any:
    """The gradient of `broadcast_to` read the shape that was asked for, even if that was static."""
    return substituted(today, "tensor_util", try_evaluate_constant=lambda _: None)(op, grad)


def _cross_entropy(today: Today, op: tf.Operation, grad: Any, second_order: Any) -> Any:
    """It left out the second derivative for a constant zero, but not for the zeros that a loop fills in."""
    if second_order is not None:
        value = tf.get_static_value(second_order)
        second_order._is_zeros_tensor = second_order.op.type == "ZerosLike" or (value is not None and not value.any())
    return today(op, grad, second_order)


def _sparse_cross_entropy(today: Today, op: tf.Operation, grad: Any, second_order: Any) -> Any:
    """It had no second derivative, and an op to say so. One that a script really asks for stays today's."""
    ledger.add(1)
    is_filled_in = second_order is None or second_order.op.type in ("Const", "Fill", "ZerosLike")
    return today(op, grad, None if is_filled_in else second_order)


def _softmax(today: Today, op: tf.Operation, grad: Any) -> Any:
    """Without today's correction for rounding in 64 bits."""
    return substituted(today, "dtypes", float64=None)(op, grad)


def _determinant(today: Today, op: tf.Operation, grad: Any) -> Any:
    """From the inverse, where today's gradient decomposes the matrix."""
    return _scaled_inverse(op, grad * op.outputs[0], op.outputs[0])


def _scaled_inverse(op: tf.Operation, scales: tf.Tensor, one_for_each: tf.Tensor) -> tf.Tensor:
    shape = tf.concat([tf.shape(one_for_each), [1, 1]], 0)
    return tf.reshape(scales, shape) * tf.matrix_inverse(op.inputs[0], adjoint=True)


def _unsummed(today: Today, op: tf.Operation, grad: Any) -> Any:
    """A triangular solve did not broadcast, so its gradient summed over no batches."""
    if not op.inputs[0].shape[:-2].is_compatible_with(op.inputs[1].shape[:-2]):
        return today(op, grad)
    unmeasured = substituted(
        today, "array_ops", shape=lambda _: (), broadcast_gradient_args=lambda *both: both, reshape=lambda x, _: x
    )
    return substituted(unmeasured, "math_ops", reduce_sum=lambda x, axis: x)(op, grad)


def _plain_reciprocal(today: Today, op: tf.Operation, *grads: Any) -> Any:
    """Gaps between eigenvalues were inverted without today's guard against zero."""
    return substituted(today, _SafeReciprocal=tf.reciprocal)(op, *grads)


def _segment_mask(call: Any) -> int:
    """The mask of valid segments grew by an axis at a time. Today its shape is computed in the graph."""
    return 2 * (call.params.shape.rank or 1) - 14 if call.is_positive is None else 0


_BY_OP_TYPE: dict[str, Rule] = {
    "Add": _arithmetic,
    "AddV2": _arithmetic,
    "Atan2": functools.partial(_with_unbroadcast, _unless_broadcast),
    "BatchMatMulV2": _batch_product,
    "BroadcastTo": _broadcast,
    "Complex": _measuring,
    "Conv3D": _measured_apart,
    "Div": _measuring,
    "DivNoNan": _measuring,
    "ExtractImagePatches": forwards_only(adds(57)),
    "FloorMod": _measuring,
    "FusedBatchNormV3": _batch_norm,
    "LeakyReluGrad": _measured_zeros,
    "LogMatrixDeterminant": lambda today, op, _, grad: _scaled_inverse(op, grad, op.outputs[1]),
    "LogSoftmax": _softmax,
    "MatrixDeterminant": _determinant,
    "MatrixTriangularSolve": _unsummed,
    "Max": _axes_put_back,
    "MaxPool3DGrad": _measured_zeros,
    "MaxPoolGrad": _measured_zeros,
    "MaxPoolGradV2": _measured_zeros,
    "Maximum": _extremum,
    "Mean": _mean,
    "Min": _axes_put_back,
    "Minimum": _extremum,
    "Mul": _arithmetic,
    "MulNoNan": _measuring,
    "Pow": _arithmetic,
    "Prod": _product,
    "RealDiv": _measuring,
    "Relu6Grad": _measured_zeros,
    "ReluGrad": _measured_zeros,
    "Reshape": _reshape,
    "SelectV2": _select,
    "SelfAdjointEigV2": _plain_reciprocal,
    "Sign": _measured_zeros,
    "Softmax": _softmax,
    "SoftmaxCrossEntropyWithLogits": _cross_entropy,
    "Softplus": lambda today, op, grad: grad * tf.sigmoid(op.inputs[0]),
    "SparseSoftmaxCrossEntropyWithLogits": _sparse_cross_entropy,
    "SparseTensorDenseMatMul": forwards_only(adds(-3)),
    "SquaredDifference": _arithmetic,
    "Sub": _arithmetic,
    "Sum": _sum,
    "TensorArrayScatterV3": _array_write,
    "TensorArraySplitV3": unmatched.outside_loops(_array_write),
    "TensorArrayWriteV3": _array_write,
    **indexing.GRADIENTS,
    **unmatched.GRADIENTS,
}


def _gradient_function(today: Today, op: tf.Operation) -> Today | None:
    function = today(op)
    if ledger.is_stand_in(op):
        ledger.lose_count(RARE_GRADIENT)
    # A gradient that the script has overridden is the script's own on either version.
    if op.type in _BY_OP_TYPE and function is ops.gradient_registry.lookup(op.type):
        return functools.partial(_BY_OP_TYPE[op.type], function)
    return function


def _taped_gradient(today: Today, op_type: str, *args: Any) -> Any:
    """A tape keeps only the tensors that today's gradient reads, which is too few for some of the rules."""
    if op_type not in _BY_OP_TYPE:
        return today(op_type, *args)
    if _BY_OP_TYPE[op_type] not in (_arithmetic, _mean, _measuring, _reshape, _sum):
        ledger.lose_count(RARE_GRADIENT)
        return today(op_type, *args)
    rule, gradient = _BY_OP_TYPE[op_type], ops.gradient_registry.lookup(op_type)

    def ruled(op: Any, grad: Any) -> Any:
        if rule is _measuring or op_type == "SquaredDifference":
            op.skip_input_indices = None  # These built an operand's gradient even if the tape had no use for it.
        return rule(gradient, op, grad)

    return substituted(today, "ops", _gradient_registry=SimpleNamespace(lookup=lambda _: ruled))(op_type, *args)


RULES: dict[str, Rule] = {
    "tensorflow.python.eager.backprop:_gradient_function": _taped_gradient,
    "tensorflow.python.framework.ops:get_gradient_function": _gradient_function,
    "tensorflow.python.ops.math_grad:_GatherDropNegatives": adds(_segment_mask),
    "tensorflow.python.ops.math_grad:_ReduceGradientArgs": lambda today, *args: (_unbroadcast.get() or today)(*args),
}
