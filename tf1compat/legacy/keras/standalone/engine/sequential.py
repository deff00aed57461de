"""A stack of layers."""

from collections.abc import Iterable
from typing import Any

from tf_keras.src.saving.legacy.serialization import serialize_keras_object
from tf_keras.src.utils.layer_utils import get_source_inputs

from tf1compat.legacy.keras import methods
from tf1compat.legacy.keras.standalone import lookup
from tf1compat.legacy.keras.standalone.engine.inputs import Input, InputLayer
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.engine.model import Model


class Sequential(Model):
    predict_classes = methods.predict_classes
    predict_proba = methods.predict_proba
    _merge: tuple[Layer, ...] = ()

    def __init__(self, layers: Iterable[Layer] | None = None, name: str | None = None) -> None:
        super().__init__(name=name)
        self._deferred_shape = None
        for layer in layers or ():
            self.add(layer)

    def _adopts(self, attribute: str, layer: Layer) -> bool:
        return False

    @property
    def layers(self) -> list[Layer]:
        # The models that a first Merge layer joins are not part of the stack.
        start = self._layers.index(self._merge[0]) if self._merge else 0
        return [layer for layer in self._layers[start:] if not isinstance(layer, InputLayer)]

    @property
    def model(self) -> "Sequential":
        """Before 2.2 the stack held a separate Model."""
        return self

    def add(self, layer: Layer) -> None:
        if not isinstance(layer, Layer):
            raise TypeError(f"A Sequential model of keras holds layers of keras, not {layer!r}.")
        if self.outputs:
            self._extend(self.inputs, self.outputs[0], [layer])
        elif self._layers:
            self._layers.append(layer)
        elif isinstance(layer, InputLayer):
            self._connect(layer.output, layer.output)
        elif getattr(layer, "merged", None):
            object.__setattr__(self, "_merge", (layer,))
            self._connect(list(dict.fromkeys(get_source_inputs(layer.output))), layer.output)
        elif hasattr(first := _first_layer(layer), "batch_input_shape"):
            start = Input(batch_shape=first.batch_input_shape, dtype=first.dtype, name=f"{layer.name}_input")
            self._extend(start, start, [layer])
        else:
            self._layers.append(layer)

    def _extend(self, inputs: Any, output: Any, layers: list[Layer]) -> None:
        for layer in layers:
            output = layer(output)
            if isinstance(output, list):
                raise TypeError(f"{layer.name} has several outputs, which needs the functional API.")
        self._connect(inputs, output)

    def pop(self) -> None:
        if not self.layers:
            raise TypeError(f"{self.name} has no layer to pop.")
        if self.outputs:
            self._connect(self.inputs, list(self._own_calls())[-1].input_tensors)
        else:
            self._layers.pop()

    def build(self, input_shape: Any = None) -> None:
        if self.outputs:
            return
        if input_shape is None:
            raise ValueError(f"{self.name} needs an input_shape, here or in its first layer.")
        self._deferred_shape = input_shape
        start = Input(batch_shape=tuple(input_shape), name=f"{self.name}_input")
        self._extend(start, start, self.layers)

    def _build_for(self, input_shapes: list[tuple[Any, ...]]) -> None:
        self.build(input_shapes[0])

    def get_config(self) -> dict[str, Any]:
        layers = [serialize_keras_object(layer) for layer in self.layers]
        if self._deferred_shape:
            return {"name": self.name, "layers": layers, "build_input_shape": self._deferred_shape}
        if self._merge:
            layers[0]["config"]["layers"] = list(map(serialize_keras_object, self._merge[0].merged))
        elif self.outputs and not (self.layers and hasattr(_first_layer(self.layers[0]), "batch_input_shape")):
            layers.insert(0, serialize_keras_object(self._layers[0]))
        return {"name": self.name, "layers": layers}

    @classmethod
    def from_config(cls, config: Any, custom_objects: dict[str, Any] | None = None) -> "Sequential":
        if isinstance(config, list):  # as written before 2.2.3
            config = {"layers": config}
        model = cls(name=config.get("name"))
        for layer in config["layers"]:
            model.add(lookup.deserialize_layer(layer, custom_objects))
        if config.get("build_input_shape"):
            model.build(config["build_input_shape"])
        return model


def _first_layer(layer: Layer) -> Layer:
    while isinstance(layer, Model) and layer._layers:
        layer = layer._layers[0]
    return layer
