"""What takes the place of a float32 op on the CPU: a faster formula, or one that avoids a fault of oneDNN's kernel."""

import re
from collections.abc import Callable

import tensorflow.compat.v1 as tf

from tf1compat.runtime.fast import process
from tf1compat.runtime.fast.rewriting import convolutions
from tf1compat.runtime.fast.rewriting.builder import Replacement

_SEEN = "_tf1compat_seen"
# Grappler makes two passes, but stops at a graph with fewer nodes than this.
_MIN_NODES = 4


def _lrn_gradient(new: Replacement) -> None:
    """The stock kernel calls `pow` for every pair of neighbours. A band matrix sums over all windows at once."""
    radius = new.node.attr["depth_radius"].i
    bias, alpha, beta = (new.node.attr[name].f for name in ("bias", "alpha", "beta"))
    shape = new.op("Shape", new.inputs[1])
    depth = new.sizes(shape, 4)[3]
    rows = new.op("Pack", new.constant(-1, tf.int32), depth, T=tf.int32, N=2)
    dy, x, y = (new.op("Reshape", each, rows) for each in new.inputs)
    ones = new.op("Fill", new.op("Pack", depth, depth, T=tf.int32, N=2), new.constant(1))
    reach = new.op("Minimum", new.constant(radius, tf.int32), depth, T=tf.int32)
    band = new.op("MatrixBandPart", ones, reach, reach, Tindex=tf.int32)

    def window_sums(values: str, factor: float) -> str:
        return new.op("MatMul", values, new.op("Mul", band, new.constant(factor)))

    norm = new.op("AddV2", window_sums(new.op("Square", x), alpha), new.constant(bias))
    scale = new.op("Exp", new.op("Mul", new.op("Log", norm), new.constant(-beta)))
    through_norm = window_sums(new.op("RealDiv", new.op("Mul", dy, y), norm), -2 * alpha * beta)
    new.op("Reshape", new.op("AddV2", new.op("Mul", dy, scale), new.op("Mul", through_norm, x)), shape)


def _softmax(new: Replacement) -> None:
    """oneDNN leaves zeros beside a NaN, where the whole row was NaN, and wakes other threads for the smallest input."""
    (logits,), last_axis = new.inputs, new.constant(-1, tf.int32)
    powers = new.op("Exp", new.op("Sub", logits, new.op("Max", logits, last_axis, keep_dims=True)))
    new.op("Mul", powers, new.op("Reciprocal", new.op("Sum", powers, last_axis, keep_dims=True)))


def _transpose(new: Replacement) -> None:
    """Where whole rows move, the stock kernel is the faster one. oneDNN leaves integers to it."""
    x, permutation = new.inputs
    axes = new.value_of(permutation)
    if axes is None or axes.ravel()[-1:].tolist() != [axes.size - 1]:
        new.keep()
    else:
        moved = new.same_op(new.op("Bitcast", x, type=tf.int32), permutation, dtype=tf.int32)
        new.op("Bitcast", moved, T=tf.int32, type=tf.float32)


def _max_pool_gradient(new: Replacement) -> None:
    """oneDNN aborts the process on an empty batch, which is its own gradient."""
    images, pooled, gradient = new.inputs
    switch = new.op("Switch", images, new.is_filled(images))
    new.op("Merge", switch, new.same_op(f"{switch}:1", pooled, gradient), N=2)


def _max_pool_3d_gradient(new: Replacement) -> None:
    """oneDNN picks one of equal maxima, where each got the gradient. It only takes a result straight from the pool."""
    images, pooled, gradient = new.inputs
    new.same_op(images, new.op("Snapshot", pooled), gradient)


_FOR_ONEDNN = {
    **dict.fromkeys(("Conv2D", "Conv3D", "DepthwiseConv2dNative"), convolutions.forward),
    **dict.fromkeys(
        ("Conv2DBackpropFilter", "Conv3DBackpropFilterV2", "DepthwiseConv2dNativeBackpropFilter"),
        convolutions.filter_gradient,
    ),
    "Conv2DBackpropInput": convolutions.image_gradient,
    "DepthwiseConv2dNativeBackpropInput": convolutions.depthwise_image_gradient,
    "MaxPoolGrad": _max_pool_gradient,
    "MaxPool3DGrad": _max_pool_3d_gradient,
    "Softmax": _softmax,
    "Transpose": _transpose,
}
_RULES: dict[str, Callable[[Replacement], None]] = {
    "LRNGrad": _lrn_gradient,
    **(_FOR_ONEDNN if process.uses_onednn() else {}),
}

# Whether a serialized graph has one of these ops, without parsing it. This is how a node's field `op` begins.
may_apply = re.compile(b"\x12(?:%b)" % b"|".join(re.escape(bytes([len(op)]) + op.encode()) for op in _RULES)).search


def apply(graph_def: tf.GraphDef) -> None:
    """Waits for Grappler's last pass, so that its own rules, as for the log of a softmax, see the same ops."""
    nodes = [
        node
        for node in graph_def.node
        if node.op in _RULES and "CPU" in node.device and node.attr["T"].type == tf.float32.as_datatype_enum
    ]
    is_last_pass = len(graph_def.node) < _MIN_NODES or any(_SEEN in node.attr for node in nodes)
    constants = {node.name: node for node in graph_def.node if node.op == "Const"} if is_last_pass else {}
    for node in nodes:
        node.attr[_SEEN].b = True
        if is_last_pass:
            new = Replacement(node, constants)
            _RULES[node.op](new)
            *inner, last = new.finish()
            graph_def.node.extend(inner)
            node.CopyFrom(last)
