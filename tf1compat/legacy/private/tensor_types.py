"""Which classes count as tensors. A library may add its own."""

import abc
from typing import Any

import tensorflow as tf

_dense_types: list[type] = [tf.Tensor, tf.Variable]


class _TensorLike(abc.ABC):  # noqa: B024
    """What an op can yield. A variable is none."""


for _kind in (tf.Tensor, tf.SparseTensor, tf.IndexedSlices):
    _TensorLike.register(_kind)


def is_dense_tensor_like(t: Any) -> bool:
    return isinstance(t, tuple(_dense_types))


def register_dense_tensor_like_type(tensor_type: Any) -> None:
    for attribute in ("name", "dtype"):
        if not isinstance(getattr(tensor_type, attribute, None), property):
            raise TypeError(f"{tensor_type.__name__} needs a property `{attribute}` to count as a tensor.")
    _dense_types.append(tensor_type)
    # Today's `tf.is_tensor` looks for this method.
    tensor_type.is_tensor_like = lambda self: True
