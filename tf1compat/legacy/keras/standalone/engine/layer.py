"""The base `Layer` of standalone Keras. A built-in layer inherits from its tf-keras class first, and then from this."""

import inspect
import itertools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend as tf_backend
from tf_keras.src import constraints, regularizers
from tf_keras.src.engine import base_layer_v1, input_spec
from tf_keras.src.utils.generic_utils import has_arg, to_list, to_snake_case

from tf1compat.legacy.differences.keras import STANDALONE_COUNT_LOST
from tf1compat.legacy.keras.standalone import backend, initializers
from tf1compat.legacy.keras.standalone.engine import effects, shapes
from tf1compat.legacy.keras.standalone.engine.attributes import Shadowable, settable
from tf1compat.legacy.keras.standalone.engine.effects import Effects, are_same, distinct
from tf1compat.legacy.keras.standalone.engine.node import Node
from tf1compat.legacy.keras.standalone.interfaces import legacy_add_weight_support
from tf1compat.legacy.seeds import ledger

# Where wrappers and RNNs keep the layers that they run.
_WRAPPED = ("layer", "forward_layer", "backward_layer", "cell", "cells")


class Layer(base_layer_v1.Layer):
    # Whether `compute_output_shape` can know more than TensorFlow infers.
    _declares_shape = False
    built: bool
    _built = settable("built")
    _initial_weights: Any
    # What was added for inputs on which the layer had not been called.
    _without_call: tuple[tuple[Any, Effects], ...] = ()

    name = settable("_name")
    dtype = settable("_dtype")
    batch_input_shape = settable("_batch_input_shape")
    # Setting it leaves the layers inside alone.
    trainable = settable("_trainable")

    inbound_nodes, outbound_nodes, submodules, name_scope, dynamic, metrics = (Shadowable() for _ in range(6))
    variables, trainable_variables, non_trainable_variables = (Shadowable() for _ in range(3))

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "compute_output_shape" in vars(cls) and not cls.__module__.startswith("tf1compat."):
            cls._declares_shape = True

    def __new__(cls, *args: Any, **kwargs: Any) -> "Layer":
        return object.__new__(cls)  # tf-keras would choose between its graph and eager base classes

    def __init__(self, **kwargs: Any) -> None:
        if not kwargs.get("name"):
            prefix = to_snake_case(type(self).__name__)
            kwargs["name"] = f"{prefix}_{tf_backend.get_uid(prefix)}"
        kwargs["dtype"] = kwargs.pop("input_dtype", None) or kwargs.get("dtype") or tf_backend.floatx()
        super().__init__(**kwargs)
        self._added_metrics: list[tuple[str, Any]] = []

    def __setattr__(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)
        for layer in value if name == "cells" else [value]:
            if isinstance(layer, Layer) and self._adopts(name, layer):
                self._self_tracked_trackables = distinct([*self._layers, layer])

    def _maybe_create_attribute(self, name: str, default_value: Any) -> None:
        self.__dict__.setdefault(name, default_value)  # tf-keras would track the list as if it were a layer

    def __delattr__(self, name: str) -> None:
        object.__delattr__(self, name)

    def _adopts(self, attribute: str, layer: "Layer") -> bool:
        """Whether a layer assigned to an attribute becomes a sublayer, as in Keras 2.3. One already built does not."""
        return attribute in _WRAPPED or not layer.built

    @property
    def _layers(self) -> list["Layer"]:
        return vars(self).get("_self_tracked_trackables", [])

    @_layers.setter
    def _layers(self, layers: list["Layer"]) -> None:
        self._self_tracked_trackables = layers

    @legacy_add_weight_support
    def add_weight(
        self,
        name: str | None = None,
        shape: Any = None,
        dtype: Any = None,
        initializer: Any = None,
        regularizer: Any = None,
        trainable: bool = True,
        constraint: Any = None,
        *,
        caching_device: Any = None,  # the layers of tf-keras pass these three, which only apply in eager mode
        autocast: Any = None,
        experimental_autocast: Any = None,
    ) -> Any:
        shape = shapes.as_tuples(() if shape is None else shape)
        dtype = tf.as_dtype(dtype or tf_backend.floatx()).name
        initialize = initializers.get("glorot_uniform" if initializer is None else initializer)
        if isinstance(initialize, type):
            initialize = initialize()
        value = initialize(shape, dtype=dtype) if _takes_type_name(initialize) else initialize(shape)
        weight = backend.variable(value, dtype, name, constraints.get(constraint))
        if regularizer is not None:
            with tf.name_scope("weight_regularizer"):
                self.add_loss(regularizers.get(regularizer)(weight))
        (self._trainable_weights if trainable else self._non_trainable_weights).append(weight)
        return weight

    @property
    def trainable_weights(self) -> list[Any]:
        if not self.trainable:
            return []
        return _joined(self._trainable_weights, [layer.trainable_weights for layer in self._layers])

    @trainable_weights.setter
    def trainable_weights(self, weights: list[Any]) -> None:
        self._trainable_weights = weights

    @property
    def non_trainable_weights(self) -> list[Any]:
        fixed = _joined(self._non_trainable_weights, [layer.non_trainable_weights for layer in self._layers])
        if self.trainable:
            return fixed
        return _joined(self._trainable_weights, [*(layer.trainable_weights for layer in self._layers), fixed])

    @non_trainable_weights.setter
    def non_trainable_weights(self, weights: list[Any]) -> None:
        self._non_trainable_weights = weights

    def __call__(self, inputs: Any, *states: Any, **kwargs: Any) -> Any:
        if states:  # the RNN of tf-keras steps its cell this way
            return self.call(inputs, *states, **kwargs)
        for tensor in tf.nest.flatten(inputs):
            if not tf.is_tensor(tensor):
                raise ValueError(f"Layer {self.name} takes tensors, but was called on a {type(tensor).__name__}.")
        inputs = list(inputs) if isinstance(inputs, list) else inputs
        with tf.name_scope(self.name):
            self.assert_input_compatibility(inputs)
            if not self.built:
                self.build(shapes.shapes_of(inputs))
                self.built = True
                self.assert_input_compatibility(inputs)
            if self._initial_weights is not None:
                self.set_weights(self._initial_weights)
                self._initial_weights = None
            outputs, own_effects = self._compute(inputs, **kwargs)
        own_effects.include(self._added_without_call(inputs))
        Node(self, inputs, kwargs, outputs, own_effects)
        ledger.lose_count(STANDALONE_COUNT_LOST)
        return outputs

    def _compute(self, inputs: Any, **kwargs: Any) -> tuple[Any, Effects]:
        """Runs `call`, and gives its outputs their shapes and masks."""
        mask = tf.nest.map_structure(lambda tensor: getattr(tensor, "_keras_mask", None), inputs)
        if any(each is not None for each in tf.nest.flatten(mask)) and has_arg(self.call, "mask"):
            kwargs.setdefault("mask", mask)
        given = set(map(id, tf.nest.flatten(inputs)))
        phase_readers = backend.count_phase_readers()
        with effects.collecting() as own_effects:
            outputs = self.call(list(inputs) if isinstance(inputs, list) else inputs, **kwargs)
            if outputs is None:
                raise ValueError(f"The call method of layer {self.name} returned None instead of a tensor.")
            tensors = [self._fresh(tensor, given) for tensor in tf.nest.flatten(outputs)]
            if self._activity_regularizer is not None:  # not a wrapper's, which its layer applies
                with tf.name_scope("activity_regularizer"):
                    self.add_loss([self._activity_regularizer(tensor) for tensor in tensors], inputs)
        reads_phase = backend.count_phase_readers() > phase_readers
        for tensor, made in zip(tensors, tf.nest.flatten(outputs), strict=True):
            sources = (made, *tf.nest.flatten(inputs))
            tensor._uses_learning_phase = reads_phase or any(
                getattr(each, "_uses_learning_phase", 0) for each in sources
            )
        with effects.collecting():  # these may call layers again, so their effects are discarded
            masks = self._output_masks(inputs, mask, outputs)
            declared = self.compute_output_shape(shapes.shapes_of(inputs)) if self._declares_shape else None
        declared = to_list(shapes.as_tuples(declared))
        for index, tensor in enumerate(tensors):
            tensor._keras_mask = masks[index] if index < len(masks) else None
            shapes.label(tensor, declared[index] if index < len(declared) else None)
        if enclosing := effects.current.get():
            enclosing.include(own_effects, self._is_frozen)
        return shapes.single(tensors), own_effects

    @staticmethod
    def _fresh(output: Any, input_ids: set[int]) -> Any:
        """Copies `output` if it is an input or another layer's output, whose `_keras_history` must stay."""
        return tf.identity(output) if id(output) in input_ids or hasattr(output, "_keras_history") else output

    def _output_masks(self, inputs: Any, mask: Any, outputs: Any) -> list[Any]:
        masks = self.compute_mask(inputs, mask)
        return tf.nest.flatten(masks) if tf.nest.is_nested(masks) else [masks] * len(tf.nest.flatten(outputs))

    def assert_input_compatibility(self, inputs: Any) -> None:
        input_spec.assert_input_compatibility(self.input_spec, inputs, self.name)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape

    @property
    def input_shape(self) -> Any:
        return shapes.single(super().input_shape)

    @property
    def output_shape(self) -> Any:
        return shapes.single(super().output_shape)

    def _call_on(self, inputs: Any) -> Effects | None:
        """The effects of the call in progress, or else of an earlier one on `inputs`, or of one that may yet come."""
        if inputs is None or (isinstance(inputs, list) and not inputs):
            return None
        call = effects.current.get() or next((node.effects for node in self._calls_on(inputs)), None)
        if call is None:
            self._without_call = (*self._without_call, (inputs, call := Effects()))
        return call

    def _added_without_call(self, inputs: Any = None) -> Effects:
        """What was added to this layer or those inside it, for `inputs` or for any, before a call on those."""
        found = Effects()
        for given, added in self._without_call:
            if inputs is None or are_same(given, inputs):
                found.updates += added.updates
                found.losses += added.losses
        for layer in self._layers:
            if isinstance(layer, Layer):
                inner = layer._added_without_call(inputs)
                found.updates += inner.updates
                found.losses += inner.losses
        return found

    def _calls_on(self, inputs: Any) -> list[Node]:
        return [node for node in self._calls if are_same(node.input_tensors, inputs)]

    def add_update(self, updates: Any, inputs: Any = None) -> None:
        call = self._call_on(inputs)
        (call.updates if call else self._updates).extend([] if updates is None else to_list(updates))

    def add_loss(self, losses: Any, inputs: Any = None) -> None:
        call = self._call_on(inputs)
        (call.losses if call else self._losses).extend([] if losses is None else to_list(losses))

    def add_metric(self, value: Any, name: str | None = None) -> None:
        if name is None:
            raise ValueError(f"A metric that is added to {self.name} needs a name.")
        call = effects.current.get()
        (call.metrics if call else self._added_metrics).append((name, value))

    @property
    def _is_frozen(self) -> bool:
        return not self.trainable and not self.stateful

    def _effects_for(self, inputs: Any) -> Effects:
        """The effects of the calls on `inputs`. For None, the unconditional ones, such as weight regularizers."""
        found = Effects()
        if inputs is None:
            parts = [Effects(self._updates, self._losses, self._added_metrics)]
            parts += [layer._effects_for(None) for layer in self._layers]
        else:
            parts = [node.effects for node in self._calls_on(inputs)] or [self._added_without_call(inputs)]
        for part in parts:
            found.include(part, self._is_frozen)
        return found

    @property
    def _calls(self) -> list[Node]:
        return [node for node in self._inbound_nodes if not node.is_input]

    def _all_effects(self) -> Effects:
        found = self._effects_for(None)
        for node in self._calls:
            found.include(node.effects, self._is_frozen)
        found.include(self._added_without_call(), self._is_frozen)
        return found

    @property
    def updates(self) -> list[Any]:
        return self._all_effects().updates

    @property
    def losses(self) -> list[Any]:
        return self._all_effects().losses

    def get_updates_for(self, inputs: Any) -> list[Any]:
        return self._effects_for(inputs).updates

    def get_losses_for(self, inputs: Any) -> list[Any]:
        return self._effects_for(inputs).losses

    @property
    def _per_input_updates(self) -> dict[str | None, list[Any]]:
        return self._per_input(self.get_updates_for)

    @property
    def _per_input_losses(self) -> dict[str | None, list[Any]]:
        return self._per_input(self.get_losses_for)

    def _per_input(self, effects_for: Callable[[Any], list[Any]]) -> dict[str | None, list[Any]]:
        of_calls: dict[str | None, Any] = {
            backend.object_list_uid(node.input_tensors): node.input_tensors for node in self._calls
        }
        return {key: found for key, inputs in ({None: None} | of_calls).items() if (found := effects_for(inputs))}

    @staticmethod
    def _node_key(layer: "Layer", node_index: int) -> str:
        return f"{layer.name}_ib-{node_index}"

    def _add_inbound_node(
        self,
        input_tensors: Any,
        output_tensors: Any,
        input_masks: Any,
        output_masks: Any,
        input_shapes: Any,
        output_shapes: Any,
        arguments: dict[str, Any] | None = None,
    ) -> None:
        """For a subclass whose own `__call__` has computed the outputs."""
        outputs, declared = to_list(output_tensors), to_list(shapes.as_tuples(output_shapes))
        uses_phase = any(getattr(each, "_uses_learning_phase", False) for each in to_list(input_tensors))
        for tensor, mask, shape in itertools.zip_longest(outputs, to_list(output_masks), declared):
            tensor._keras_mask = mask
            tensor._uses_learning_phase = uses_phase or getattr(tensor, "_uses_learning_phase", False)
            shapes.label(tensor, shape)
        inputs = shapes.single(to_list(input_tensors))
        Node(self, inputs, arguments or {}, shapes.single(outputs), self._added_without_call(inputs))

    def get_config(self) -> dict[str, Any]:
        shape = {"batch_input_shape": self.batch_input_shape} if hasattr(self, "batch_input_shape") else {}
        return {"name": self.name, "trainable": self.trainable, **shape, "dtype": self.dtype}


def _takes_type_name(initializer: Any) -> bool:
    """Whether it takes `dtype` as a string. The initializers of `tf.contrib` need a DType, and default to one."""
    parameter = inspect.signature(initializer).parameters.get("dtype")
    return parameter is not None and not isinstance(parameter.default, tf.DType)


def _joined(own: list[Any], others: list[list[Any]]) -> list[Any]:
    """The list `own` itself if there is nothing to add, since custom layers append their weights to it."""
    return distinct([*own, *(weight for weights in others for weight in weights)]) if any(others) else own
