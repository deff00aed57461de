"""Folds each batch norm into the weights and the bias of the layer before it, as it will be at inference."""

from collections.abc import Iterator
from typing import NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.quantize.fake_quantization import quantization_step
from tf1compat.legacy.contrib.quantize.layers import PRODUCTS, SUMS, followers, reroute, scope_of

_FUSED = ("FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")


class _Norm(NamedTuple):
    product: tf.Operation
    # What it normalizes, which for a dilated convolution is not the product itself, and what it gives.
    result: tf.Tensor
    output: tf.Tensor
    gamma: tf.Tensor | float
    beta: tf.Tensor | float
    epsilon: tf.Tensor | float
    # The statistics that it uses, and the batch's as they go into the moving averages. Those are None at inference.
    mean: tf.Tensor
    variance: tf.Tensor
    averaged: tuple[tf.Tensor, tf.Tensor] | None


def fold_batch_norms(graph: tf.Graph, is_training: bool, freeze_delay: int | None) -> None:
    for norm in [*_fused(graph), *_unfused(graph)]:
        scope = scope_of(norm.product)
        with graph.name_scope(f"{scope}/" if scope else ""):
            _fold(norm, is_training, freeze_delay)


def _product_behind(tensor: tf.Tensor) -> tuple[tf.Operation | None, tf.Tensor]:
    while tensor.op.type in ("Identity", "Reshape"):
        tensor = tensor.op.inputs[0]
    op = tensor.op.inputs[0].op if tensor.op.type == "BatchToSpaceND" else tensor.op
    return op if op.type in PRODUCTS else None, tensor


def _fused(graph: tf.Graph) -> Iterator[_Norm]:
    for op in graph.get_operations():
        if op.type in _FUSED and op.outputs[0].consumers():
            product, result = _product_behind(op.inputs[0])
            ends = followers([op], ["Reshape"]) if product and product.type == "MatMul" else [op]
            if product and ends:
                _, gamma, beta, mean, variance = op.inputs
                averaged = (op.outputs[1], op.outputs[2]) if op.get_attr("is_training") else None
                if averaged:
                    # The op's own statistics have no gradient, and its variance has Bessel's correction.
                    is_first = op.get_attr("data_format") == b"NCHW" and result.shape.rank == 4
                    with graph.name_scope(f"{scope_of(op)}/"):
                        mean, variance = tf.nn.moments(
                            result, [0, 2, 3] if is_first else list(range(result.shape.rank - 1))
                        )
                yield _Norm(
                    product, result, ends[0].outputs[0], gamma, beta, op.get_attr("epsilon"), mean, variance, averaged
                )


def _unfused(graph: tf.Graph) -> Iterator[_Norm]:
    """Only slim's, which is `x * scale + (beta - mean * scale)` in a scope of its own name."""
    for op in graph.get_operations():
        if op.type in SUMS and op.name.endswith("/add_1") and "/BatchNorm/batchnorm" in op.name:
            (given, scale), shift = op.inputs[0].op.inputs, op.inputs[1].op
            product, result = _product_behind(given)
            if product and op.outputs[0].consumers():
                root, gamma = scale.op.inputs if scale.op.type == "Mul" else (scale, 1.0)
                variance, epsilon = root.op.inputs[0].op.inputs
                beta, shifted = shift.inputs if shift.type == "Sub" else (0.0, shift.outputs[0])
                mean = shifted.op.inputs[0] if shift.type == "Sub" else shift.inputs[0].op.inputs[0]
                averaged = (mean, variance) if _moving_average_of(mean) else None
                yield _Norm(product, result, op.outputs[0], gamma, beta, epsilon, mean, variance, averaged)


def _moving_average_of(statistic: tf.Tensor) -> tuple[tf.Tensor, tf.Operation] | None:
    """The average, and the op that scales its distance from `statistic` by the rate of decay."""
    readers = [each for op in statistic.consumers() for each in (op, *followers([op], ["Sub"]))]
    for op in readers:
        if op.type == "Sub" and "AssignMovingAvg" in op.name:
            return op.inputs[0], followers([op], ["Mul"])[0]
    return None


def _fold(norm: _Norm, is_training: bool, freeze_delay: int | None) -> None:
    product = norm.product
    inverse = tf.rsqrt(norm.variance + norm.epsilon)
    scale = norm.gamma * inverse
    bias = norm.beta - norm.mean * scale
    averages = [each for each in map(_moving_average_of, norm.averaged or ()) if each] if is_training else []
    if averages:
        # The weights are scaled by the steady moving variance, so that their rounding does not jump with each batch.
        (moving_mean, _), (moving_variance, _) = averages
        moving_scale = norm.gamma * (moving_inverse := tf.rsqrt(moving_variance + norm.epsilon))
        correction, offset = inverse / moving_inverse, tf.zeros_like(bias)
        if freeze_delay is not None:
            is_frozen = quantization_step() >= freeze_delay
            correction = tf.where_v2(is_frozen, 1.0, correction)
            offset = tf.where_v2(is_frozen, norm.mean * scale - moving_mean * moving_scale, 0.0)
            for _, decaying in averages:
                reroute(decaying.inputs[1], tf.where_v2(is_frozen, 0.0, decaying.inputs[1]), [decaying])
        scale = moving_scale
    weights = product.inputs[1]
    if product.type == "DepthwiseConv2dNative":
        scale = tf.reshape(scale, weights.shape[2:])
    inputs = [product.inputs[0], tf.multiply(weights, scale, name="mul_fold")]
    name = f"{product.name.rpartition('/')[2]}_Fold"
    result = product.graph.create_op(product.type, inputs, name=name, attrs=dict(product.node_def.attr)).outputs[0]
    if norm.result.op is not product:
        result = tf.batch_to_space_nd(result, *norm.result.op.inputs[1:], name="BatchToSpaceND_Fold")
    if averages:
        result = tf.add(tf.multiply(correction, result, name="post_conv_mul"), offset, name="correction_add")
    reroute(norm.output, tf.add(result, bias, name="add_fold"), norm.output.consumers())
