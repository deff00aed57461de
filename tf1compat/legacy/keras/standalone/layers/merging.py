"""The `Merge` layer and the `merge` function, which Keras had until 2.1.6."""

import functools
import operator
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.utils import generic_utils

from tf1compat.legacy.keras.standalone import lookup
from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.layer import Layer

__all__ = ["Merge"]

_COMBINING = {"ave": operator.add, "max": tf.maximum, "mul": operator.mul, "sum": operator.add}
# The fields that may hold a function, which a config stores as bytecode.
_FUNCTION_FIELDS = ("mode", "output_shape", "output_mask")


class Merge(Layer):
    _declares_shape = True

    def __init__(
        self,
        layers: Sequence[Any] | None = None,
        mode: Any = "sum",
        concat_axis: int = -1,
        dot_axes: Any = -1,
        output_shape: Any = None,
        output_mask: Any = None,
        arguments: dict[str, Any] | None = None,
        node_indices: Sequence[int] | None = None,
        tensor_indices: Sequence[int] | None = None,
        name: str | None = None,
    ) -> None:
        if not callable(mode) and mode not in (*_COMBINING, "concat", "cos", "dot"):
            raise ValueError(
                f"mode must be a function, or one of ave, concat, cos, dot, max, mul and sum, not {mode!r}."
            )
        super().__init__(name=name)
        self.supports_masking = True
        self.mode, self.concat_axis, self.dot_axes = mode, concat_axis, dot_axes
        self._output_shape, self._output_mask, self.arguments = output_shape, output_mask, dict(arguments or {})
        if layers:
            object.__setattr__(self, "merged", tuple(layers))  # they are not this layer's own
            zeros = [0] * len(layers)
            ends = zip(layers, node_indices or zeros, tensor_indices or zeros, strict=True)
            self([tf.nest.flatten(layer.get_output_at(node))[index] for layer, node, index in ends])

    def call(self, inputs: list[Any], mask: Any = None) -> Any:
        if not isinstance(inputs, list) or len(inputs) < 2:
            raise TypeError(f"{self.name} merges a list of at least two tensors, not {inputs!r}.")
        if callable(self.mode):
            return self.mode(
                inputs, **self.arguments, **({"mask": mask} if generic_utils.has_arg(self.mode, "mask") else {})
            )
        if self.mode == "concat":
            return backend.concatenate(inputs, self.concat_axis)
        if self.mode in _COMBINING:
            total = functools.reduce(_COMBINING[self.mode], inputs)
            return total / len(inputs) if self.mode == "ave" else total
        left, right = inputs
        axes = [self.dot_axes] * 2 if isinstance(self.dot_axes, int) else self.dot_axes
        product = functools.partial(
            backend.batch_dot, axes=[axis % backend.ndim(each) for axis, each in zip(axes, inputs, strict=True)]
        )
        if self.mode == "dot":
            return product(left, right)
        lengths = backend.maximum(backend.sqrt(product(left, left) * product(right, right)), backend.epsilon())
        return tf.expand_dims(product(left, right) / lengths, 1)

    def compute_output_shape(self, input_shape: Any) -> Any:
        given = shapes.as_tuples(input_shape)
        if callable(self._output_shape):
            return shapes.as_tuples(self._output_shape(given))
        if self._output_shape is not None:
            return (given[0][0], *self._output_shape)
        with tf.Graph().as_default():
            return shapes.shapes_of(self.call([tf.placeholder(backend.floatx(), shape) for shape in given]))

    def compute_mask(self, inputs: Any, mask: Any = None) -> Any:
        if mask is None or all(each is None for each in mask):
            return None
        if callable(self.mode):
            return self._output_mask(mask) if callable(self._output_mask) else self._output_mask
        if self.mode in ("cos", "dot"):
            return None
        if self.mode != "concat":
            return functools.reduce(tf.logical_and, [tf.cast(each, tf.bool) for each in mask if each is not None])
        parts = [
            tf.ones_like(tensor, tf.bool)
            if its is None
            else its[..., None]
            if its.shape.ndims < tensor.shape.ndims
            else its
            for tensor, its in zip(inputs, mask, strict=True)
        ]
        return tf.reduce_all(backend.concatenate(parts, self.concat_axis), -1)

    def get_config(self) -> dict[str, Any]:
        config = {
            "name": self.name,
            "concat_axis": self.concat_axis,
            "dot_axes": self.dot_axes,
            "arguments": self.arguments,
        }
        for field, value in zip(_FUNCTION_FIELDS, (self.mode, self._output_shape, self._output_mask), strict=True):
            config[field] = generic_utils.func_dump(value) if callable(value) else value
            config[f"{field}_type"] = "lambda" if callable(value) else "raw"
        return config

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> "Merge":
        config, known = dict(config), {"K": backend, "tf": tf, **(custom_objects or {})}
        for field in _FUNCTION_FIELDS:
            kind = config.pop(f"{field}_type", "raw")
            if kind == "lambda":
                config[field] = generic_utils.func_load(config[field], globs=known)
            elif kind == "function":
                config[field] = known[config[field]]
        layers = [lookup.deserialize_layer(each, custom_objects) for each in config.pop("layers", ())]
        return cls(layers, **config)


def merge(
    inputs: Sequence[Any],
    mode: Any = "sum",
    concat_axis: int = -1,
    dot_axes: Any = -1,
    output_shape: Any = None,
    output_mask: Any = None,
    arguments: dict[str, Any] | None = None,
    name: str | None = None,
) -> Any:
    return Merge(None, mode, concat_axis, dot_axes, output_shape, output_mask, arguments, name=name)(list(inputs))
