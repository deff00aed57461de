"""The additive attention that AttentionCellWrapper and legacy_seq2seq's attention_decoder share."""

import tensorflow.compat.v1 as tf


def attend(query: tf.Tensor, keys: tf.Tensor, vector: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
    """The mean of `values` over time, weighted by additive attention (Bahdanau et al., 2015)."""
    weights = tf.nn.softmax(tf.reduce_sum(vector * tf.tanh(keys + query[:, None]), 2))
    return tf.reduce_sum(weights[:, :, None] * values, 1)


def attention_keys(values: tf.Tensor, kernel: tf.Tensor) -> tf.Tensor:
    """Projects `values` to keys. It is a 1x1 convolution, because checkpoints hold the kernel in that shape."""
    return tf.squeeze(tf.nn.conv2d(values[:, :, None], kernel, [1, 1, 1, 1], "SAME"), 2)
