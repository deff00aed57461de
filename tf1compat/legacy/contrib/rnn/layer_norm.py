"""Restores `_norm`, the layer normalization in the cells of tf.contrib.rnn."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["_norm"]

_VARIANCE_EPSILON = 1e-12


def _norm(g: float, b: float, inp: tf.Tensor, scope: str) -> tf.Tensor:
    """Layer normalization (Ba et al., 2016), with a learned gain that starts at `g` and a shift that starts at `b`."""
    width = known_width(inp.shape)
    with tf.variable_scope(scope):
        gain = tf.get_variable("gamma", [width], inp.dtype, tf.constant_initializer(g))
        shift = tf.get_variable("beta", [width], inp.dtype, tf.constant_initializer(b))
        mean, variance = tf.nn.moments(inp, [1], keep_dims=True)
        # The usual epsilon is zero in half precision.
        epsilon = 1e-3 if inp.dtype == tf.float16 else _VARIANCE_EPSILON
        return tf.nn.batch_normalization(inp, mean, variance, shift, gain, epsilon)
