"""Shape and rank helpers for the cells, and for seq2seq, legacy_seq2seq and crf."""

from typing import Any

import tensorflow.compat.v1 as tf


def size_along(tensor: tf.Tensor, axis: int) -> Any:
    """An int if the graph knows the size, and otherwise a scalar tensor."""
    size = tf.dimension_value(tensor.shape[axis])
    return tf.shape(tensor)[axis] if size is None else size


def known_width(shape: Any, rank: int | None = 2) -> int:
    """The last dimension of a shape. It must be known, because it sets the size of a variable."""
    shape = tf.TensorShape(shape)
    if rank is not None and shape.rank != rank:
        raise ValueError(f"Expected an input of rank {rank}, but its shape is {shape}.")
    width = tf.dimension_value(shape[-1])
    if width is None:
        raise ValueError(f"The last dimension of an input of shape {shape} must be known when the graph is built.")
    return width


def with_rank(value: Any, name: str, *ranks: int, dtype: tf.DType | None = None) -> tf.Tensor:
    """`value` as a tensor, which must have one of `ranks`. `name` is the argument that it came from."""
    tensor = tf.convert_to_tensor(value, dtype=dtype, name=name)
    if tensor.shape.rank not in (None, *ranks):
        raise ValueError(f"{name} must have rank {' or '.join(map(str, ranks))}, but its shape is {tensor.shape}.")
    return tensor


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
