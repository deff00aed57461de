"""Shape helpers, and the Python shape functions that wrappers of custom ops still register."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

_registered_op_types: set[str] = set()


def scalar() -> tf.TensorShape:
    return tf.TensorShape([])


def vector(length: Any) -> tf.TensorShape:
    return tf.TensorShape([length])


def matrix(rows: Any, cols: Any) -> tf.TensorShape:
    return tf.TensorShape([rows, cols])


def rank(tensor: tf.Tensor) -> int | None:
    return tensor.shape.rank


def has_fully_defined_shape(tensor: tf.Tensor) -> bool:
    return tensor.shape.is_fully_defined()


class RegisterShape:
    """Decorates an op's shape function. As in 1.15, it is never called: the op's C++ definition decides."""

    def __init__(self, op_type: str) -> None:
        if not isinstance(op_type, str):
            raise TypeError(f"RegisterShape takes the name of an op type, not {op_type!r}.")
        self._op_type = op_type

    def __call__(self, f: Callable[..., Any] | None) -> Callable[..., Any] | None:
        if f is not None:
            if self._op_type in _registered_op_types:
                raise KeyError(f"The op type {self._op_type} already has a shape function.")
            _registered_op_types.add(self._op_type)
        return f


def scalar_shape(unused_op: tf.Operation) -> list[tf.TensorShape]:
    return [scalar()]


def unchanged_shape(op: tf.Operation) -> list[tf.TensorShape]:
    return [op.inputs[0].shape]


def unknown_shape(op: tf.Operation) -> list[tf.TensorShape]:
    return [tf.TensorShape(None) for _ in op.outputs]


def call_cpp_shape_fn(op: tf.Operation, require_shape_fn: bool = True) -> list[tf.TensorShape]:
    """The shapes that the C++ shape function gave when the op was built."""
    return [output.shape for output in op.outputs]
