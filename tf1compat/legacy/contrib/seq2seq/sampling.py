"""Restores bernoulli_sample and categorical_sample. With a seed, they draw the same values as in 1.15."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import size_along
from tf1compat.legacy.contrib.seeds.counting import counted_as
from tf1compat.legacy.seeds import ledger

__all__ = ["bernoulli_sample", "categorical_sample"]


def bernoulli_sample(
    probs: Any = None, logits: Any = None, dtype: tf.DType = tf.int32, sample_shape: Any = (), seed: int | None = None
) -> tf.Tensor:
    """Draws of the shape `sample_shape` followed by that of the probabilities."""
    probs = tf.sigmoid(logits) if probs is None else tf.convert_to_tensor(probs)
    sample_shape = tf.convert_to_tensor(sample_shape, tf.int32)
    with counted_as(17, probs, sample_shape):
        shape = tf.concat([_as_shape(sample_shape), tf.shape(probs)], 0)
    draws = tf.random_uniform(shape, dtype=probs.dtype, seed=seed) < probs
    ledger.add(8)  # 1.15 drew a flat row, and then gave it its shape
    return tf.cast(draws, dtype)


def categorical_sample(
    logits: Any, dtype: tf.DType = tf.int32, sample_shape: Any = (), seed: int | None = None
) -> tf.Tensor:
    """Draws of the shape `sample_shape` followed by that of the logits less their last axis."""
    logits, sample_shape = tf.convert_to_tensor(logits), tf.convert_to_tensor(sample_shape, tf.int32)
    with counted_as(23 if logits.shape.rank == 2 else 26, logits, sample_shape):
        rows, count = tf.reshape(logits, [-1, size_along(logits, -1)]), tf.reduce_prod(sample_shape)
    draws = tf.random.categorical(rows, count, seed=seed)
    with counted_as(14 + (dtype not in (tf.int32, tf.int64))):
        shape = tf.concat([_as_shape(sample_shape), tf.shape(logits)[:-1]], 0)
        return tf.cast(tf.reshape(tf.transpose(draws), shape), dtype)


def _as_shape(sample_shape: tf.Tensor) -> tf.Tensor:
    return sample_shape if sample_shape.shape.rank == 1 else tf.stack([sample_shape])
