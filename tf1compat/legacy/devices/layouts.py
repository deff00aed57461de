"""Computes a channels-first op as a channels-last one between two transposes. Grappler drops those that cancel."""

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.framework import op_def_registry, tensor_util

from tf1compat.legacy.lowering.rules import Call
from tf1compat.legacy.seeds import ledger

# Inputs with one entry for each axis, and attributes that have one or two.
_SIZES = {"input_sizes", "ksize", "orig_input_shape", "strides"}
_ATTRIBUTES = ("dilations", "explicit_paddings", "ksize", "strides")
# A filter has the same layout in both.
_KEPT = {"filter", "filter_sizes"}


def channels_last(call: Call) -> list[tf.Tensor]:
    rank = len(call.attr("data_format").s)
    order = [0, *range(2, rank), 1]
    attrs = {name: value for name, value in call.attrs.items() if not name.startswith("_")}
    attrs["data_format"] = tf.AttrValue(s=b"NHWC" if rank == 4 else b"NDHWC")
    for name in attrs.keys() & _ATTRIBUTES:
        values = attrs[name].list.i
        width = len(values) // rank
        attrs[name] = tf.AttrValue(list={"i": [each for axis in order for each in values[axis * width :][:width]]})
    inputs = []
    for argument, tensor in zip(op_def_registry.get(call.type).input_arg, call.inputs, strict=True):
        if argument.name in _SIZES:
            # Unlike a gather, this keeps a constant one constant.
            sizes = tf.unstack(tensor, rank) if (known := tf.get_static_value(tensor)) is None else known
            inputs.append(tf.convert_to_tensor([sizes[axis] for axis in order], tensor.dtype))
        else:
            inputs.append(tensor if argument.name in _KEPT else _transposed(tensor, order))
    if call.type == "Conv2D" and (_groups(*inputs) > 1 or max(call.attr("dilations").list.i) > 1):
        result = _convolved_in_parts(inputs[0], inputs[1], call._replace(attrs=attrs))
    else:
        (result,) = tf.get_default_graph().create_op(call.type, inputs, attrs=attrs).outputs
    if "BackpropFilter" in call.type:
        return [result]
    result = _transposed(result, [order.index(axis) for axis in range(rank)])
    if call.type.endswith(("BackpropInput", "BackpropInputV2")):
        result.set_shape(tensor_util.constant_value_as_shape(call.inputs[0]))
    return [result]


def _groups(images: tf.Tensor, kernel: tf.Tensor) -> int:
    channels, of_group = (each.shape.with_rank(4).as_list()[axis] for each, axis in ((images, 3), (kernel, 2)))
    return channels // of_group if channels and of_group else 1


def _convolved_in_parts(images: tf.Tensor, kernel: tf.Tensor, call: Call) -> tf.Tensor:
    """The CPU's gradient kernels take neither groups nor dilations. So the dilation goes into the kernel, as zeros."""
    for axis, rate in enumerate(call.attr("dilations").list.i[1:3]):
        if rate > 1:
            size = kernel.shape.as_list()[axis]
            spreading = np.eye((size - 1) * rate + 1, dtype=kernel.dtype.as_numpy_dtype)[:, ::rate]
            kernel = tf.einsum(("ah,hwio->awio", "aw,hwio->haio")[axis], spreading, kernel)
    attrs = {name: value for name, value in call.attrs.items() if name != "dilations"}
    count, create = _groups(images, kernel), tf.get_default_graph().create_op
    pairs = zip(tf.split(images, count, 3), tf.split(kernel, count, 3), strict=True)
    return tf.concat([create("Conv2D", list(pair), attrs=attrs).outputs[0] for pair in pairs], 3)


def _transposed(tensor: tf.Tensor, order: list[int]) -> tf.Tensor:
    def gradient(op: tf.Operation, grad: tf.Tensor) -> tuple[tf.Tensor, None]:
        # 1.15 had no such op, so it must not move later seeds.
        with ledger.counted_as(0):
            return _transposed(grad, [order.index(axis) for axis in range(len(order))]), None

    result = tf.transpose(tensor, order)
    result.op._gradient_function = gradient
    return result
