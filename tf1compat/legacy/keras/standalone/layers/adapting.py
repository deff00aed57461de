"""Makes a layer of standalone Keras out of the tf-keras layer that does the same arithmetic."""

import functools
import inspect
from typing import Any

import numpy as np
from tf_keras.src import backend
from tf_keras.src.saving.legacy.serialization import serialize_keras_object
from tf_keras.src.saving.object_registration import get_custom_objects

from tf1compat.legacy.keras.standalone import initializers
from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.layers.spellings import accepting_keras_1
from tf1compat.legacy.views import import_view

# Config entries that Keras 2.2.4 would refuse, left out while they have these values.
_NEWER_SETTINGS = {"groups": 1, "time_major": False, "keepdims": False}
_NEWER_SETTINGS_OF: dict[str, dict[str, Any]] = {
    "AlphaDropout": {"seed": None},
    "GaussianDropout": {"seed": None},
    "GaussianNoise": {"seed": None},
    "LocallyConnected1D": {"implementation": 1, "data_format": "channels_last"},
    "LocallyConnected2D": {"implementation": 1},
}
# Separable convolutions inherit these, and have no use for them.
_KERNEL_SETTINGS = ("kernel_initializer", "kernel_regularizer", "kernel_constraint")
_NOT_SETTINGS = ("self", "weights", "kwargs")


class _NumpySeeds(backend.RandomGenerator):
    def make_legacy_seed(self) -> int:
        return np.random.randint(10**7) if self._seed is None else self._seed


def adapted(original: type, base: type = Layer, name: str | None = None) -> Any:
    """A subclass of the tf-keras layer `original`, with `base` inserted ahead of tf-keras's own base class."""
    name = name or original.__name__
    constructor = next(
        vars(each)["__init__"]
        for each in original.__mro__
        if "__init__" in vars(each) and "args" not in inspect.signature(each.__init__).parameters  # type: ignore[misc]
    )
    signature = inspect.signature(constructor)
    initializer_names = [each for each in signature.parameters if each.endswith("_initializer")]

    @functools.wraps(constructor)
    def __init__(*args: Any, **kwargs: Any) -> None:
        bound = signature.bind(*args, **kwargs)
        for each in initializer_names:
            bound.arguments[each] = initializers.get(bound.arguments.get(each, signature.parameters[each].default))
        for each in bound.arguments.keys() & {"activation", "recurrent_activation"}:
            bound.arguments[each] = _registered_activation(bound.arguments[each])
        constructor(*bound.args, **bound.kwargs)
        draw_seeds_from_numpy(args[0])

    def compute_output_shape(self: Layer, input_shape: Any) -> Any:
        return shapes.as_tuples(super(subclass, self).compute_output_shape(input_shape))

    def get_config(self: Layer) -> dict[str, Any]:
        config = super(subclass, self).get_config()
        newer = _NEWER_SETTINGS | _NEWER_SETTINGS_OF.get(name, {})
        unused = _KERNEL_SETTINGS if "depthwise_initializer" in config else ()
        return {
            key: value for key, value in config.items() if (key, value) not in list(newer.items()) and key not in unused
        }

    members = {"compute_output_shape": compute_output_shape, "get_config": get_config}
    members |= {"__init__": accepting_keras_1(name, __init__), "__doc__": original.__doc__}  # type: ignore[dict-item]
    subclass: Any = type(
        name, (original, base), {**members, "__module__": "tf1compat.legacy.keras.standalone.layers.stock"}
    )
    return subclass


def _registered_activation(identifier: Any) -> Any:
    """Scripts register one by assigning `keras.activations.swish`, where tf-keras does not look."""
    if not isinstance(identifier, str) or identifier in get_custom_objects():
        return identifier
    return getattr(import_view("keras.activations"), identifier, identifier)


def draw_seeds_from_numpy(layer: Any) -> None:
    if hasattr(layer, "_random_generator"):
        layer._random_generator = _NumpySeeds(layer._random_generator._seed, _NumpySeeds.RNG_LEGACY_STATEFUL)


def config_of(layer: Layer, layer_class: type) -> dict[str, Any]:
    """The arguments of `layer_class`, from the attributes of the same names."""
    names = [name for name in inspect.signature(layer_class.__init__).parameters if name not in _NOT_SETTINGS]  # type: ignore[misc]
    values = {name: getattr(layer, name) for name in names}
    return {name: serialize_keras_object(value) if callable(value) else value for name, value in values.items()}
