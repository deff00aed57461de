"""Finds losses, initializers and the like by the names that scripts and saved files use."""

from typing import Any

from tf_keras.src.saving import object_registration
from tf_keras.src.saving.legacy import serialization

from tf1compat.legacy.views import import_view


def deserialize(config: Any, module: str, custom_objects: dict[str, Any] | None = None) -> Any:
    """Looks in the module as scripts see it, since they register objects by assigning `keras.losses.my_loss`."""
    names = vars(import_view(f"keras.{module}"))
    return serialization.deserialize_keras_object(config, names, custom_objects, f"name in keras.{module}")


def get(identifier: Any, module: str) -> Any:
    if isinstance(identifier, str | dict):
        return deserialize(identifier, module)
    if identifier is None or callable(identifier):
        return identifier
    raise ValueError(f"keras.{module} takes a name, a config or a callable, not {identifier!r}.")


def layer_classes(custom_objects: dict[str, Any] | None = None) -> dict[str, Any]:
    """Our layers as custom objects, which tf-keras prefers to its own at any depth of a config."""
    stock = {name: value for name, value in vars(import_view("keras.layers")).items() if isinstance(value, type)}
    models = import_view("keras.models")
    stock |= {
        "Model": models.Model,
        "Sequential": models.Sequential,
        "Network": import_view("keras.engine.network").Network,
    }
    return stock | object_registration.get_custom_objects() | (custom_objects or {})


def deserialize_layer(config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> Any:
    return serialization.deserialize_keras_object(config, {}, layer_classes(custom_objects), "layer")
