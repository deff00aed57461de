"""Copies the architecture of a model, with fresh weights."""

import functools
from typing import Any

from tf_keras.src.utils.generic_utils import has_arg, to_list

from tf1compat.legacy.keras.standalone import lookup
from tf1compat.legacy.keras.standalone.engine.inputs import InputLayer
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.engine.model import Model
from tf1compat.legacy.keras.standalone.engine.sequential import Sequential


def clone_model(model: Model, input_tensors: Any = None) -> Model:
    if not isinstance(model, Model):
        raise ValueError(f"clone_model takes a Model of keras, not {model!r}.")
    if isinstance(model, Sequential) and not model.outputs:
        return Sequential(map(_clone_layer, model.layers), model.name)
    if input_tensors is None:
        inputs = [_clone_layer(layer).output for layer in model._input_layers]
    else:
        inputs = [
            x if hasattr(x, "_keras_history") else InputLayer(input_tensor=x).output for x in to_list(input_tensors)
        ]
    if isinstance(model, Sequential):
        return Sequential([inputs[0]._keras_history.layer, *map(_clone_layer, model.layers)], model.name)
    clone_once = functools.cache(_clone_layer)
    outputs = model.replay(inputs, lambda layer, given, **keywords: clone_once(layer)(given, **keywords))
    return Model(inputs, outputs, model.name)


def _clone_layer(layer: Layer) -> Any:
    if isinstance(layer, Model):
        return clone_model(layer)
    config = layer.get_config()
    if not has_arg(layer.from_config, "custom_objects"):
        return layer.from_config(config)
    inner_classes = {type(inner).__name__: type(inner) for inner in layer._flatten_layers()}
    return layer.from_config(config, custom_objects=lookup.layer_classes(inner_classes))
