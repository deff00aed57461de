"""Sends a convolution to the stock kernel for the shapes that oneDNN gets wrong, or takes 10 to 100 times as long for.

oneDNN leaves an op alone if it is in float64, or is a gradient with explicit padding. Shapes are known only in the
run, so a switch chooses. Its first output is for false, and its second for true.
"""

import functools
from collections.abc import Callable

import tensorflow.compat.v1 as tf

from tf1compat import machine, versions
from tf1compat.runtime.fast.rewriting.builder import Replacement

# oneDNN's fast kernel for a filter's gradient takes no wider filter, and none that is taller than the image.
_MAX_WIDTH = 13
# With fewer channels, it spends most of an image's gradient on padding them.
_MIN_CHANNELS = 4
# With fewer, the gradient of a 1x1 filter with strides writes past its memory, and may come out wrong.
_CHANNELS_IN_A_BLOCK = 16
# So does that of a deeper 3-D filter with a stride along its depth.
_MAX_STRIDED_DEPTH = 5

# Builds the op on the stock kernel, given inputs that exist only if it is chosen.
_Stock = Callable[[Replacement, list[str]], str]


def forward(new: Replacement) -> None:
    """An empty batch gets the wrong shape."""
    # Such a oneDNN is on only if the user has asked for it, or imported TensorFlow before activation.
    if versions.installed_release().has_faulty_onednn and len(set(new.node.attr["strides"].list.i[1:-1])) > 1:
        needs_stock = new.constant(True, tf.bool)
    else:
        needs_stock = new.op("LogicalNot", new.is_filled(new.inputs[0]), T=None)
    _choose(new, needs_stock, _in_float64, new.inputs)


def filter_gradient(new: Replacement) -> None:
    if not _is_plain(new):
        new.keep()
        return
    images, filter_shape, gradient = new.inputs
    declared_shape = filter_shape
    if new.node.op.startswith("Conv2D") and new.node.attr["padding"].s == b"VALID":
        image_shape, filter_shape = _with_rows_as_channels(new, new.op("Shape", images), filter_shape)
        images = new.op("Reshape", images, image_shape)
    is_unfit = _is_unfit_for_filter_gradient(new, images, filter_shape)
    stock = _padded_filter_gradient if new.node.op.startswith("Conv2D") else _in_float64
    new.op("Reshape", _choose(new, is_unfit, stock, [images, filter_shape, gradient]), declared_shape)


def _is_unfit_for_filter_gradient(new: Replacement, images: str, filter_shape: str) -> str:
    strides = new.node.attr["strides"].list.i
    is_3d = "3D" in new.node.op
    if is_3d and new.node.attr["padding"].s == b"SAME" and not machine.has_avx512():
        return new.constant(True, tf.bool)
    *depths, height, width, channels, _ = new.sizes(filter_shape, len(strides))
    image_height = new.sizes(new.op("Shape", images), len(strides))[-3]
    reasons = [_exceeds(new, width, _MAX_WIDTH), _exceeds(new, height, image_height)]
    if max(strides) > 1:
        is_pointwise = _exceeds(new, 2, _on_sizes(new, "Mul", height, width))
        reasons.append(new.op("LogicalAnd", is_pointwise, _exceeds(new, _CHANNELS_IN_A_BLOCK, channels), T=None))
    if is_3d and strides[1] > 1:
        reasons.append(_exceeds(new, depths[0], _MAX_STRIDED_DEPTH))
    return functools.reduce(lambda either, other: new.op("LogicalOr", either, other, T=None), reasons)


def image_gradient(new: Replacement) -> None:
    if not _is_plain(new) or new.node.attr["padding"].s != b"VALID":
        new.keep()
        return
    declared_shape, filters, gradient = new.inputs
    image_shape, filter_shape = _with_rows_as_channels(new, declared_shape, new.op("Shape", filters))
    has_few = _exceeds(new, _MIN_CHANNELS, new.sizes(filter_shape, 4)[2])
    inputs = [image_shape, new.op("Reshape", filters, filter_shape), gradient]
    new.op("Reshape", _choose(new, has_few, _explicitly_unpadded, inputs), declared_shape)


def depthwise_image_gradient(new: Replacement) -> None:
    if not _is_plain(new):
        new.keep()
        return
    multiplier = new.sizes(new.op("Shape", new.inputs[1]), 4)[3]
    _choose(new, _exceeds(new, multiplier, 1), _in_float64, new.inputs)


def _is_plain(new: Replacement) -> bool:
    """The stock kernels have no gradient with dilations, or with the channels first."""
    attributes = new.node.attr
    is_dilated = any(each != 1 for each in attributes["dilations"].list.i)
    return not is_dilated and attributes["data_format"].s.endswith(b"C") and attributes["padding"].s != b"EXPLICIT"


def _on_sizes(new: Replacement, op_type: str, *operands: object, **attributes: object) -> str:
    """An op on int32 operands, each a tensor or a constant's value."""
    names = (each if isinstance(each, str) else new.constant(each, tf.int32) for each in operands)
    return new.op(op_type, *names, T=tf.int32, **attributes)


def _exceeds(new: Replacement, size: str | int, limit: str | int) -> str:
    return _on_sizes(new, "Greater", size, limit)


def _with_rows_as_channels(new: Replacement, image_shape: str, filter_shape: str) -> tuple[str, str]:
    """An unpadded filter that spans the image's width, as over word vectors, is one of width 1 over more channels."""
    batch, height, width, channels = new.sizes(image_shape, 4)
    filter_height, filter_width, depth, outputs = new.sizes(filter_shape, 4)
    is_ungrouped = new.op("Equal", channels, depth, T=tf.int32)
    spans = new.op("LogicalAnd", new.op("Equal", width, filter_width, T=tf.int32), is_ungrouped, T=None)
    one, row = new.constant(1, tf.int32), new.op("Mul", width, channels, T=tf.int32)

    def either(shape: str, *folded: str) -> str:
        return new.op("Select", spans, new.op("Pack", *folded, T=tf.int32, N=4), shape, T=tf.int32)

    return either(image_shape, batch, height, one, row), either(filter_shape, filter_height, one, row, outputs)


def _choose(new: Replacement, needs_stock: str, stock: _Stock, inputs: list[str]) -> str:
    # Each input passes a switch. Otherwise a constant one would be cast ahead of time, and kept.
    switches = [new.op("Switch", each, needs_stock, T=dtype) for each, dtype in zip(inputs, new.dtypes, strict=True)]
    return new.op("Merge", stock(new, [f"{each}:1" for each in switches]), new.same_op(*switches), N=2)


def _in_float64(new: Replacement, inputs: list[str]) -> str:
    wide = (
        new.cast(each, dtype, tf.float64) if dtype == tf.float32 else each
        for each, dtype in zip(inputs, new.dtypes, strict=True)
    )
    return new.cast(new.same_op(*wide, dtype=tf.float64), tf.float64, tf.float32)


def _explicitly_unpadded(new: Replacement, inputs: list[str]) -> str:
    no_padding = tf.AttrValue(list={"i": [0] * 8})
    return new.same_op(*inputs, padding=tf.AttrValue(s=b"EXPLICIT"), explicit_paddings=no_padding)


def _padded_filter_gradient(new: Replacement, inputs: list[str]) -> str:
    images, filter_shape, gradient = inputs
    if new.node.attr["padding"].s == b"SAME":
        on_sizes = functools.partial(_on_sizes, new)
        height, width, _, _ = new.sizes(filter_shape, 4)
        steps = on_sizes("Mul", on_sizes("Sub", new.op("Shape", gradient), 1), list(new.node.attr["strides"].list.i))
        covered = on_sizes("AddV2", steps, on_sizes("Pack", 0, height, width, 0, N=4))
        missing = on_sizes("Maximum", on_sizes("Sub", covered, new.op("Shape", images)), 0)
        total = on_sizes("Mul", missing, [0, 1, 1, 0])
        before = on_sizes("FloorDiv", total, 2)
        images = new.op("Pad", images, on_sizes("Pack", before, on_sizes("Sub", total, before), N=2, axis=1))
    return _explicitly_unpadded(new, [images, filter_shape, gradient])
