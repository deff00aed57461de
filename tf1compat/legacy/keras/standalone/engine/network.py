"""A graph of layers. tf-keras sorts the graph and writes its config; the calls are those of standalone Keras."""

import json
import pickle
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend as tf_backend
from tf_keras.src.engine import functional, training_v1
from tf_keras.src.saving.legacy.saved_model import json_utils
from tf_keras.src.utils.generic_utils import to_list

from tf1compat.legacy.keras.standalone import lookup, saving, sessions
from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.effects import Effects, are_same
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.engine.node import Node
from tf1compat.legacy.keras.standalone.interfaces import legacy_model_constructor_support


class Network(functional.Functional, training_v1.Model, Layer):
    # tf-keras's Model precedes our Layer in the method resolution order, and would override these.
    __new__ = Layer.__new__
    __call__ = Layer.__call__
    __setattr__ = Layer.__setattr__
    trainable_weights = Layer.trainable_weights
    non_trainable_weights = Layer.non_trainable_weights
    weights = Layer.weights
    build = Layer.build
    input_spec = None

    @legacy_model_constructor_support
    def __init__(self, inputs: Any = None, outputs: Any = None, name: str | None = None) -> None:
        """Without inputs and outputs, a subclass defines `call`."""
        training_v1.Model.__init__(self, name=name)
        if inputs is not None and outputs is not None:
            self._connect(inputs, outputs)

    def _connect(self, inputs: Any, outputs: Any) -> None:
        inputs, outputs = tf.nest.flatten(inputs), tf.nest.flatten(outputs)
        self._require_layer_outputs([*inputs, *outputs])
        self._init_graph_network(inputs, outputs)
        for node in self._own_calls():
            if not isinstance(node, Node):
                raise TypeError(f"{node.layer.name} is a layer of tf.keras, which a model of keras cannot hold.")
            self._require_layer_outputs(node.input_tensors)

    def _require_layer_outputs(self, tensors: list[Any]) -> None:
        for tensor in tensors:
            if not hasattr(tensor, "_keras_history"):
                raise ValueError(
                    f"Model {self.name} can only join tensors that come from Input or from a layer, and {tensor} does "
                    "not. Put plain operations in a Lambda layer."
                )

    def _adopts(self, attribute: str, layer: Layer) -> bool:
        return not vars(self).get("_is_graph_network")

    @property
    def layers(self) -> list[Layer]:
        return self._layers  # not a copy: scripts pop the last layer

    def _own_calls(self) -> Iterator[Node]:
        """The calls that make up the graph, each after those that it depends on."""
        for depth in sorted(self._nodes_by_depth, reverse=True):
            yield from (node for node in self._nodes_by_depth[depth] if not node.is_input)

    def replay(self, inputs: Sequence[Any], run: Callable[..., Any]) -> Any:
        """Walks the graph from `inputs` to its outputs, calling `run(layer, inputs, **keywords)` for each node."""
        if len(inputs) != len(self.inputs):
            raise ValueError(f"Model {self.name} takes {len(self.inputs)} inputs, but got {len(inputs)}.")
        values = dict(zip(map(id, self.inputs), inputs, strict=True))
        for node in self._own_calls():
            (given,), keywords = tf.nest.map_structure(lambda x: values.get(id(x), x), (node.call_args, node.arguments))
            results = run(node.layer, given, **keywords)
            values.update(zip(map(id, node.output_tensors), to_list(results), strict=False))
        return shapes.single([values[id(tensor)] for tensor in self.outputs])

    def call(self, inputs: Any, mask: Any = None) -> Any:
        if not self._is_graph_network:
            raise NotImplementedError(f"{type(self).__name__} has no graph of layers, so it must define call.")
        tensors = tf.nest.flatten(inputs)
        for tensor, its_mask in zip(tensors, [] if mask is None else tf.nest.flatten(mask), strict=False):
            tensor._keras_mask = its_mask
        return self.replay(tensors, _compute)

    def run_internal_graph(self, inputs: Sequence[Any], masks: Any = None) -> tuple[Any, Any, Any]:
        """The outputs for these inputs, with their masks and their shapes."""
        outputs = self.call(inputs, masks)
        return outputs, shapes.single(self._output_masks(inputs, masks, outputs)), shapes.shapes_of(outputs)

    @property
    def _layers_by_depth(self) -> dict[int, list[Layer]]:
        """A layer that is called at several depths counts at the greatest."""
        depths = {node.layer: depth for depth in sorted(self._nodes_by_depth) for node in self._nodes_by_depth[depth]}
        return {depth: [each for each in self._layers if depths.get(each) == depth] for depth in set(depths.values())}

    def compute_mask(self, inputs: Any, mask: Any) -> Any:
        if not self._is_graph_network:
            return None
        random_state = np.random.get_state()
        outputs = self.call(inputs, mask)
        np.random.set_state(random_state)  # 2.2.4 remembered the masks of a call, and took no further seeds
        return shapes.single(self._output_masks(inputs, mask, outputs))

    def _output_masks(self, inputs: Any, mask: Any, outputs: Any) -> list[Any]:
        return [getattr(tensor, "_keras_mask", None) for tensor in tf.nest.flatten(outputs)]

    def compute_output_shape(self, input_shape: Any) -> Any:
        if not self._is_graph_network:
            raise NotImplementedError(f"{type(self).__name__} has no graph of layers, so it must compute its shape.")
        return self.replay(to_list(shapes.as_tuples(input_shape)), _compute_shape)

    def _effects_within(self, only_stateful: bool = False) -> Effects:
        found = Effects()
        # The first call of a subclass is the one on its own inputs.
        for node in self._own_calls() if self._is_graph_network else self._calls[:1]:
            if node.layer.stateful or not only_stateful:
                found.include(node.effects, self._is_frozen or node.layer._is_frozen)
        return found

    def _effects_for(self, inputs: Any) -> Effects:
        is_own = inputs is not None and are_same(inputs, self.inputs)
        return self._effects_within() if is_own else super()._effects_for(inputs)

    def _all_effects(self) -> Effects:
        found = self._effects_for(None)
        found.include(self._effects_within())
        return found

    @property
    def state_updates(self) -> list[Any]:
        found = self._effects_within(only_stateful=True)
        for layer in self._layers:
            if layer.stateful:
                found.include(layer._effects_for(None))
        return found.updates

    @property
    def uses_learning_phase(self) -> bool:
        phase = tf_backend.learning_phase()
        is_marked = any(getattr(each, "_uses_learning_phase", False) for each in self.outputs)
        return is_marked or (tf.is_tensor(phase) and phase.op in _upstream_ops(self.outputs))

    def get_weights(self) -> list[Any]:
        return sessions.batch_get_value(self._weights_by_layer())

    def set_weights(self, weights: Sequence[Any]) -> None:
        tf_backend.batch_set_value(list(zip(self._weights_by_layer(), weights, strict=False)))

    def _weights_by_layer(self) -> list[Any]:
        return [weight for layer in self.layers for weight in layer.weights]

    def get_config(self) -> dict[str, Any]:
        if not self._is_graph_network:
            raise NotImplementedError(f"{type(self).__name__} has no graph of layers, so it must define get_config.")
        return functional.get_network_config(self)

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> "Network":
        inputs, outputs, _ = functional.reconstruct_from_config(config, lookup.layer_classes(custom_objects))
        return cls(inputs=inputs, outputs=outputs, name=config.get("name"))

    def to_json(self, **kwargs: Any) -> str:
        return json.dumps(saving.model_description(self), default=json_utils.get_json_type, **kwargs)

    def to_yaml(self, **kwargs: Any) -> str:
        return saving.to_yaml(self, **kwargs)

    def save(self, filepath: Any, overwrite: bool = True, include_optimizer: bool = True) -> None:
        saving.save_model(self, filepath, overwrite, include_optimizer)

    def save_weights(self, filepath: Any, overwrite: bool = True) -> None:
        saving.save_weights(self, filepath, overwrite)

    def load_weights(
        self, filepath: Any, by_name: bool = False, skip_mismatch: bool = False, reshape: bool = False
    ) -> None:
        saving.load_weights(self, filepath, by_name, skip_mismatch, reshape)

    def __reduce__(self) -> tuple[Any, ...]:
        return saving.from_bytes, (saving.to_bytes(self),)

    def __setstate__(self, state: Any) -> None:
        raise pickle.UnpicklingError("This model was pickled by Keras 2.2, whose format tf1compat does not read.")

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return saving.from_bytes(saving.to_bytes(self))


def _compute(layer: Layer, inputs: Any, **kwargs: Any) -> Any:
    with tf.name_scope(layer.name):
        return layer._compute(inputs, **kwargs)[0]


def _compute_shape(layer: Layer, input_shape: Any, **kwargs: Any) -> Any:
    return shapes.as_tuples(layer.compute_output_shape(shapes.single(input_shape)))


def _upstream_ops(tensors: list[Any]) -> set[Any]:
    seen = set()
    pending = [tensor.op for tensor in tensors]
    while pending:
        if (op := pending.pop()) not in seen:
            seen.add(op)
            pending += [tensor.op for tensor in op.inputs]
    return seen
