"""Finds the layers of a graph: a product with weights, and the bias, shortcut and activation that follow it."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import tensorflow.compat.v1 as tf

PRODUCTS = ("Conv2D", "DepthwiseConv2dNative", "MatMul")
ACTIVATIONS = ("Identity", "Relu", "Relu6")
SUMS = ("Add", "AddV2")


class Layer(NamedTuple):
    product: tf.Operation
    # The op whose result is the layer's output: its activation, or else its last op.
    output: tf.Operation
    bias: tf.Operation | None = None
    shortcut_before_activation: tf.Operation | None = None
    shortcut_after_activation: tf.Operation | None = None


def followers(ops: Iterable[tf.Operation], types: Collection[str]) -> list[tf.Operation]:
    """The ops of those types that read one of `ops`, in the order in which they were built."""
    found = {reader for op in ops for reader in op.outputs[0].consumers() if reader.type in types}
    return sorted(found, key=lambda op: op._id)


def reroute(old: tf.Tensor, new: tf.Tensor, readers: Iterable[tf.Operation]) -> None:
    for reader in readers:
        for index, tensor in enumerate(reader.inputs):
            if tensor is old:
                reader._update_input(index, new)


def scope_of(op: tf.Operation) -> str:
    return op.name.rpartition("/")[0]


def find(graph: tf.Graph) -> list[Layer]:
    """First those with a shortcut after the activation, then those with an activation, then the rest."""
    ranked = [next(_readings(op), None) for op in graph.get_operations() if op.type in PRODUCTS and _has_weights(op)]
    return [layer for *_, layer in sorted(filter(None, ranked), key=lambda reading: reading[:2])]


def _has_weights(product: tf.Operation) -> bool:
    op = product.inputs[1].op
    if op.type == "Identity" and op.inputs[0].op.type == "ConcatV2":  # the parts of a partitioned variable
        op = op.inputs[0].op.inputs[0].op
    source = op.inputs[0].op.type if op.type == "Identity" else None
    return op.type in ("Mul", "ReadVariableOp") or source in ("Const", "ReadVariableOp", "Variable", "VariableV2")


def _readings(product: tf.Operation) -> Iterator[tuple[int, int, Layer]]:
    """The ways to read the ops after `product` as a layer, the best first, each with its rank and its last op's id."""
    results = [product, *followers([product], ["BatchToSpaceND"])]
    # A folded batch norm scales the product and shifts it, before the bias.
    shifted = followers(followers(results, ["Mul"]), SUMS)
    biases = sorted([*followers(results, [*SUMS, "BiasAdd"]), *followers(shifted, SUMS)], key=lambda op: op._id)
    layers = [Layer(product, activation) for activation in followers([product], ACTIVATIONS)]
    for bias in biases:
        ends = [bias, *(followers([bias], ["Identity"]) if bias.type in SUMS else [])]
        for shortcut in followers(ends, SUMS):
            layers += [Layer(product, each, bias, shortcut) for each in followers([shortcut], ACTIVATIONS)]
        layers += [Layer(product, activation, bias) for activation in followers(ends, ACTIVATIONS)]
    layers.sort(key=lambda layer: layer.output._id)
    joined = [(shortcut, layer) for layer in layers for shortcut in followers([layer.output], SUMS)]
    for shortcut, layer in sorted(joined, key=lambda pair: pair[0]._id):
        yield 0, shortcut._id, layer._replace(shortcut_after_activation=shortcut)
    yield from ((1, layer.output._id, layer) for layer in layers)
    yield from ((2, bias._id, Layer(product, bias)) for bias in biases)
    # The first half of a separable convolution.
    yield from ((3, each._id, Layer(product, product)) for each in followers(results, PRODUCTS) if _has_weights(each))
