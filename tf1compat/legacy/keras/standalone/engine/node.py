"""The record of one call of a layer."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.engine import node

from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.effects import Effects


class Node(node.Node):
    """Scripts walk a model through these attributes, which in standalone Keras are lists."""

    def __init__(self, layer: Any, inputs: Any, arguments: dict[str, Any], outputs: Any, effects: Effects) -> None:
        for tensor in tf.nest.flatten([inputs, arguments]):
            if tf.is_tensor(tensor):
                # Or tf-keras would turn the plain ops behind it into layers, and their variables into constants.
                tensor._keras_history_checked = True
        super().__init__(layer, (inputs,), arguments, outputs)
        self.effects = effects

    @property
    def arguments(self) -> dict[str, Any]:
        return self.call_kwargs

    @property
    def input_tensors(self) -> list[Any]:
        return tf.nest.flatten(self.call_args[0])

    @property
    def output_tensors(self) -> list[Any]:
        return tf.nest.flatten(self.outputs)

    @property
    def input_shapes(self) -> list[Any]:
        return [shapes.shapes_of(tensor) for tensor in self.input_tensors]

    @property
    def output_shapes(self) -> list[Any]:
        return [shapes.shapes_of(tensor) for tensor in self.output_tensors]

    @property
    def input_masks(self) -> list[Any]:
        return [getattr(tensor, "_keras_mask", None) for tensor in self.input_tensors]

    @property
    def output_masks(self) -> list[Any]:
        return [tensor._keras_mask for tensor in self.output_tensors]

    @property
    def inbound_layers(self) -> list[Any]:
        return [tensor._keras_history.layer for tensor in self.keras_inputs]

    @property
    def node_indices(self) -> list[int]:
        return [tensor._keras_history.node_index for tensor in self.keras_inputs]

    @property
    def tensor_indices(self) -> list[int]:
        return [tensor._keras_history.tensor_index for tensor in self.keras_inputs]

    def get_config(self) -> dict[str, Any]:
        return {
            "outbound_layer": self.layer.name,
            "inbound_layers": [layer.name for layer in self.inbound_layers],
            "node_indices": self.node_indices,
            "tensor_indices": self.tensor_indices,
        }


class InputNode(Node):
    """That of an `InputLayer`, which is its own input. tf-keras makes it, and it then gets this class."""

    @property
    def arguments(self) -> Any:
        return None

    @property
    def input_tensors(self) -> list[Any]:
        return self.output_tensors

    @property
    def output_masks(self) -> list[Any]:
        return [None]
