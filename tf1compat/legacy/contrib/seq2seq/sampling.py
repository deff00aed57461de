"""Restores bernoulli_sample and categorical_sample. With a seed, they draw the same values as in 1.15."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import size_along

__all__ = ["bernoulli_sample", "categorical_sample"]


def bernoulli_sample(
    probs: Any = None, logits: Any = None, dtype: tf.DType = tf.int32, sample_shape: Any = (), seed: int | None = None
) -> tf.Tensor:
    """Draws of the shape `sample_shape` followed by that of the probabilities."""
    probs = tf.sigmoid(logits) if probs is None else tf.convert_to_tensor(probs)
    shape = tf.concat([_as_shape(sample_shape), tf.shape(probs)], 0)
    return tf.cast(tf.random_uniform(shape, dtype=probs.dtype, seed=seed) < probs, dtype)


def categorical_sample(
    logits: Any, dtype: tf.DType = tf.int32, sample_shape: Any = (), seed: int | None = None
) -> tf.Tensor:
    """Draws of the shape `sample_shape` followed by that of the logits less their last axis."""
    logits, sample_shape = tf.convert_to_tensor(logits), _as_shape(sample_shape)
    rows = tf.reshape(logits, [-1, size_along(logits, -1)])
    draws = tf.transpose(tf.random.categorical(rows, tf.reduce_prod(sample_shape), seed=seed))
    return tf.cast(tf.reshape(draws, tf.concat([sample_shape, tf.shape(logits)[:-1]], 0)), dtype)


def _as_shape(sample_shape: Any) -> tf.Tensor:
    shape = tf.convert_to_tensor(sample_shape, tf.int32)
    return shape if shape.shape.rank == 1 else tf.stack([shape])
