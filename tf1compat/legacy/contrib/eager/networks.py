"""Restores tf.contrib.eager.Network and Sequential, which build models from tf.layers."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["Network", "Sequential"]


class Network(tf.layers.Layer):
    """A subclass makes its layers in `__init__`, passes each to `track_layer`, and applies them in `call`."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name=name)
        self._tracked: list[tf.layers.Layer] = []

    @property
    def layers(self) -> list[tf.layers.Layer]:
        return list(self._tracked)

    @property
    def trainable_weights(self) -> list[tf.Variable]:
        return self._gather("trainable_weights")

    @property
    def non_trainable_weights(self) -> list[tf.Variable]:
        return self._gather("non_trainable_weights")

    @property
    def losses(self) -> list[tf.Tensor]:
        return self._gather("losses")

    def track_layer(self, layer: tf.layers.Layer) -> tf.layers.Layer:
        """Makes the layer's variables count as the network's, and returns it."""
        if not isinstance(layer, tf.layers.Layer):
            raise TypeError(f"track_layer takes a tf.layers.Layer, not {type(layer).__name__}.")
        if layer not in self._tracked:
            self._tracked.append(layer)
        return layer

    def get_layer(self, name: str | None = None, index: int | None = None) -> tf.layers.Layer:
        if (name is None) == (index is None):
            raise ValueError("get_layer takes either a name or an index.")
        for position, layer in enumerate(self._tracked):
            if position == index or layer.name == name:
                return layer
        raise ValueError(f"{self.name} has no layer {name or index!r}: it has {[each.name for each in self._tracked]}.")

    def _gather(self, attribute: str) -> list[Any]:
        """Joins the layers' lists `attribute` without repeats, since nested networks may share a layer."""
        return list({id(each): each for layer in self._tracked for each in getattr(layer, attribute)}.values())

    def _set_scope(self, scope: Any = None) -> None:
        """Numbers the layers' variables in the order of tracking, whatever the order of use."""
        super()._set_scope(scope)
        self._name = self._scope.name
        with tf.variable_scope(self._scope, auxiliary_name_scope=False):
            for layer in self._tracked:
                layer._set_scope()


class Sequential(Network):
    """Applies layers and functions in turn."""

    def __init__(self, layers_funcs: Iterable[Callable[..., Any]] | None = None, name: str | None = None) -> None:
        super().__init__(name)
        self._steps: list[Callable[..., Any]] = []
        for step in layers_funcs or ():
            self.add(step)

    def add(self, layer_func: Callable[..., Any]) -> None:
        if not callable(layer_func):
            raise TypeError(f"Sequential takes layers and functions, not {type(layer_func).__name__}.")
        if isinstance(layer_func, tf.layers.Layer):
            self.track_layer(layer_func)
        self._steps.append(layer_func)

    def call(self, inputs: Any, training: Any = None) -> Any:
        for step in self._steps:
            wants_mode = (
                training is not None and "training" in inspect.signature(getattr(step, "call", step)).parameters
            )
            inputs = step(inputs, training=training) if wants_mode else step(inputs)
        return inputs
