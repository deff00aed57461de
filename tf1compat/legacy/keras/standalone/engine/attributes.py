"""Attributes that scripts assign, where the Layer of tf-keras has read-only properties."""

from typing import Any

from tf_keras.src.engine import base_layer_v1


def settable(attribute: str) -> Any:
    """A property that tf-keras has made read-only or private."""
    return property(lambda self: getattr(self, attribute), lambda self, value: setattr(self, attribute, value))


class Shadowable:
    """A property of tf-keras's Layer that standalone Keras lacked. A script's attribute of that name overrides it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._property = getattr(base_layer_v1.Layer, name)

    def __get__(self, layer: Any, owner: type | None = None) -> Any:
        return self._property.__get__(layer, owner)
