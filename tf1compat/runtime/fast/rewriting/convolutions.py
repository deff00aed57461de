"""Sends a convolution to the stock kernel for the shapes that oneDNN gets wrong, or takes 10 to 100 times as long for.

oneDNN leaves an op alone if it is in float64, or is a gradient with explicit padding. Shapes are known only in the
run, so a switch chooses. Its first output is for false, and its second for true.
"""

from collections.abc import Callable

import tensorflow.compat.v1 as tf

from tf1compat import machine
from tf1compat.runtime.fast.rewriting.builder import Replacement

# oneDNN's fast kernel for a filter's gradient takes no wider filter, and none that is taller than the image.
_MAX_WIDTH = 13
# With fewer channels, it spends most of an image's gradient on padding them.
_MIN_CHANNELS = 4

# Builds the op on the stock kernel, given inputs that exist only if it is chosen.
_Stock = Callable[[Replacement, list[str]], str]


def forward(new: Replacement) -> None:
    """An empty batch gets the wrong shape."""
    _choose(new, new.op("LogicalNot", new.is_filled(new.inputs[0]), T=None), _in_float64)


def filter_gradient(new: Replacement) -> None:
    if not _is_plain(new):
        return new.keep()
    images, filter_shape, _ = new.inputs
    is_3d = "3D" in new.node.op
    rank = 5 if is_3d else 4
    *_, height, width, _, _ = new.sizes(filter_shape, rank)
    image_height = new.sizes(new.op("Shape", images), rank)[-3]
    is_unfit = new.op("LogicalOr", _exceeds(new, width, _MAX_WIDTH), _exceeds(new, height, image_height), T=None)
    if is_3d and new.node.attr["padding"].s == b"SAME" and not machine.has_avx512():
        is_unfit = new.constant(True, tf.bool)
    return _choose(new, is_unfit, _padded_filter_gradient if new.node.op.startswith("Conv2D") else _in_float64)


def image_gradient(new: Replacement) -> None:
    if not _is_plain(new) or new.node.attr["padding"].s != b"VALID":
        return new.keep()
    channels = new.sizes(new.op("Shape", new.inputs[1]), 4)[2]
    return _choose(new, _exceeds(new, _MIN_CHANNELS, channels), _explicitly_unpadded)


def depthwise_image_gradient(new: Replacement) -> None:
    if not _is_plain(new):
        return new.keep()
    multiplier = new.sizes(new.op("Shape", new.inputs[1]), 4)[3]
    return _choose(new, _exceeds(new, multiplier, 1), _in_float64)


def _is_plain(new: Replacement) -> bool:
    """The stock kernels have no gradient with dilations, or with the channels first."""
    attributes = new.node.attr
    is_dilated = any(each != 1 for each in attributes["dilations"].list.i)
    return not is_dilated and attributes["data_format"].s.endswith(b"C") and attributes["padding"].s != b"EXPLICIT"


def _exceeds(new: Replacement, *sizes: str | int) -> str:
    return new.op(
        "Greater", *(new.constant(each, tf.int32) if isinstance(each, int) else each for each in sizes), T=tf.int32
    )


def _choose(new: Replacement, needs_stock: str, stock: _Stock) -> None:
    # Each input passes a switch. Otherwise a constant one would be cast ahead of time, and kept.
    switches = [
        new.op("Switch", each, needs_stock, T=dtype) for each, dtype in zip(new.inputs, new.dtypes, strict=True)
    ]
    new.op("Merge", stock(new, [f"{each}:1" for each in switches]), new.same_op(*switches), N=2)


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

        def on_sizes(op_type: str, *operands: object, **attributes: object) -> str:
            names = (each if isinstance(each, str) else new.constant(each, tf.int32) for each in operands)
            return new.op(op_type, *names, T=tf.int32, **attributes)

        height, width, _, _ = new.sizes(filter_shape, 4)
        steps = on_sizes("Mul", on_sizes("Sub", new.op("Shape", gradient), 1), list(new.node.attr["strides"].list.i))
        covered = on_sizes("AddV2", steps, on_sizes("Pack", 0, height, width, 0, N=4))
        missing = on_sizes("Maximum", on_sizes("Sub", covered, new.op("Shape", images)), 0)
        total = on_sizes("Mul", missing, [0, 1, 1, 0])
        before = on_sizes("FloorDiv", total, 2)
        images = new.op("Pad", images, on_sizes("Pack", before, on_sizes("Sub", total, before), N=2, axis=1))
    return _explicitly_unpadded(new, [images, filter_shape, gradient])
