"""The pieces from which the cells are put together."""

import tensorflow.compat.v1 as tf


def attend(query: tf.Tensor, keys: tf.Tensor, vector: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
    """The mean of `values` over time, weighted by additive attention (Bahdanau et al., 2015)."""
    weights = tf.nn.softmax(tf.reduce_sum(vector * tf.tanh(keys + query[:, None]), 2))
    return tf.reduce_sum(weights[:, :, None] * values, 1)


def attention_keys(values: tf.Tensor, kernel: tf.Tensor) -> tf.Tensor:
    """Checkpoints hold the projection of `values` as a 1x1 convolution."""
    return tf.squeeze(tf.nn.conv2d(values[:, :, None], kernel, [1, 1, 1, 1], "SAME"), 2)
