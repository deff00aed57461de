"""Checks and adapts the layers and embeddings that are passed to decoders, helpers and attention mechanisms."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf


def require_layer(name: str, layer: Any) -> Any:
    """Returns `layer`, the argument `name`, which must be a layer or None."""
    if layer is not None and not isinstance(layer, tf.keras.layers.Layer):
        raise TypeError(f"{name} must be a layer, such as tf.layers.Dense, not a {type(layer).__name__}.")
    return layer


def projected(value: Any, layer: Any) -> Any:
    """The output of `layer`, or `value` itself if `layer` is None."""
    return value if layer is None else layer(value)


def projected_size(size: Any, layer: Any) -> Any:
    """The size of `layer`'s output for an input of the nested `size`, both without the batch. `layer` may be None."""
    if layer is None:
        return size
    batched = tf.nest.map_structure(tf.TensorShape([None]).concatenate, size)
    return tf.nest.map_structure(lambda shape: shape[1:], layer.compute_output_shape(batched))


def embedding_function(embedding: Any) -> Callable[[tf.Tensor], Any]:
    """An embedding is given as a function of the ids, or as the matrix to look them up in."""
    return embedding if callable(embedding) else lambda ids: tf.nn.embedding_lookup(embedding, ids)
