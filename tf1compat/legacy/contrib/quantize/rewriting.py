"""The functions that put fake quantization on the weights and the output of each layer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.updates import is_optimizer_kernel
from tf1compat.legacy.contrib.quantize import fake_quantization, folding, layers
from tf1compat.legacy.contrib.quantize.layers import ACTIVATIONS, SUMS, Layer, followers, scope_of

__all__ = [
    "create_eval_graph",
    "create_training_graph",
    "experimental_create_eval_graph",
    "experimental_create_training_graph",
]

# They only rearrange numbers, so what was quantized before them still is.
_REARRANGING = ("BatchToSpaceND", "Identity", "Max", "MaxPool", "Reshape", "SpaceToBatchND")


def create_training_graph(input_graph: tf.Graph | None = None, quant_delay: int = 0) -> None:
    """Call it before the gradients are built. The rounding starts after `quant_delay` steps."""
    experimental_create_training_graph(input_graph, quant_delay=quant_delay)


def create_eval_graph(input_graph: tf.Graph | None = None) -> None:
    experimental_create_eval_graph(input_graph)


def experimental_create_training_graph(
    input_graph: tf.Graph | None = None,
    weight_bits: int = 8,
    activation_bits: int = 8,
    symmetric: bool = False,
    quant_delay: int = 0,
    freeze_bn_delay: int | None = None,
    scope: str | None = None,
) -> None:
    _Rewriter(True, weight_bits, activation_bits, symmetric, quant_delay, scope).rewrite(input_graph, freeze_bn_delay)


def experimental_create_eval_graph(
    input_graph: tf.Graph | None = None,
    weight_bits: int = 8,
    activation_bits: int = 8,
    symmetric: bool = False,
    quant_delay: int | None = None,
    scope: str | None = None,
) -> None:
    _Rewriter(False, weight_bits, activation_bits, symmetric, quant_delay, scope).rewrite(input_graph, None)


@dataclass
class _Rewriter:
    is_training: bool
    weight_bits: int
    activation_bits: int
    is_symmetric: bool
    delay: int | None
    scope: str | None
    rounded: set[tf.Operation] = field(default_factory=set)

    def rewrite(self, graph: tf.Graph | None, freeze_delay: int | None) -> None:
        graph = graph or tf.get_default_graph()
        if trained := next((op for op in graph.get_operations() if is_optimizer_kernel(op)), None):
            raise ValueError(f"The graph already trains, in {trained.name}. Quantize it before calling minimize.")
        with graph.as_default():
            folding.fold_batch_norms(graph, self.is_training, freeze_delay)
            found = layers.find(graph)
            for layer in found:
                self._quantize_layer(layer)
            of_layers = {op for layer in found for op in layer}
            for op in graph.get_operations():
                if op not in of_layers and _is_arithmetic_on(self.rounded, op):
                    self._insert(op.name, f"activation_{op.type}_quant", op.outputs[0])

    def _quantize_layer(self, layer: Layer) -> None:
        context = outer = scope_of(layer.product)
        self._insert(context, "weights_quant", layer.product.inputs[1], [layer.product], is_weight=True)
        if layer.shortcut_before_activation:
            outer = context.rpartition("/")[0]
        self._insert(outer, "act_quant", layer.output.outputs[0], init_min=0.0)
        if layer.shortcut_before_activation and layer.bias:
            self._insert(context, "conv_quant", layer.bias.outputs[0])
        if (shortcut := layer.shortcut_after_activation) and not followers([shortcut], ACTIVATIONS):
            self._insert(scope_of(shortcut), "post_activation_bypass_quant", shortcut.outputs[0])

    def _insert(
        self,
        context: str,
        name: str,
        tensor: tf.Tensor,
        readers: Sequence[tf.Operation] | None = None,
        is_weight: bool = False,
        **start: float,
    ) -> None:
        readers = tensor.consumers() if readers is None else readers
        scoped = readers if is_weight else [tensor.op]
        if _is_quantized(tensor) or (
            self.scope and not all(op.name.startswith(f"{self.scope.rstrip('/')}/") for op in scoped)
        ):
            return
        prefix = f"{context}/{name}" if context else name
        if own_scope := tf.get_default_graph().get_name_scope():
            prefix = prefix.removeprefix(f"{own_scope}/")
        settings: dict[str, Any] = {
            "name_prefix": prefix,
            "is_training": self.is_training,
            "symmetric": self.is_symmetric,
        }
        settings |= {"vars_collection": tf.GraphKeys.GLOBAL_VARIABLES, **start}
        if is_weight:
            rounded = fake_quantization.LastValueQuantize(
                tensor, num_bits=self.weight_bits, narrow_range=True, **settings
            )
        else:
            rounded = fake_quantization.MovingAvgQuantize(tensor, num_bits=self.activation_bits, **settings)
        if self.delay and self.delay > 0:
            has_begun = tf.greater_equal(fake_quantization.quantization_step(), self.delay, f"{prefix}/activate_quant")
            rounded = tf.cond(has_begun, lambda: rounded, lambda: tensor, name=f"{prefix}/delayed_quant")
        layers.reroute(tensor, rounded, readers)
        self.rounded.add(rounded.op)


def _is_quantized(tensor: tf.Tensor) -> bool:
    return any(
        op.type.startswith("FakeQuant") or (op.type in _REARRANGING and _is_quantized(op.outputs[0]))
        for op in tensor.consumers()
    )


def _is_arithmetic_on(rounded: set[tf.Operation], op: tf.Operation) -> bool:
    """Whether it is a sum or a product of a quantized result, which no activation follows."""
    if op.type not in (*SUMS, "Mul") or [each.type for each in op.outputs[0].consumers()] in (["Relu"], ["Relu6"]):
        return False
    for tensor in op.inputs:
        while tensor.op.type in _REARRANGING:
            tensor = tensor.op.inputs[0]
        if tensor.op in rounded:
            return True
    return False
