"""The additive attention that AttentionCellWrapper and legacy_seq2seq's attention_decoder share."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import known_width, size_along


class Memory:
    """`[batch, time, width]` values as an image that is one pixel wide, since checkpoints hold 1x1 convolutions."""

    def __init__(self, values: tf.Tensor) -> None:
        self.width = known_width(values.shape, rank=3)
        self._steps = size_along(values, 1)
        self._image = tf.reshape(values, [-1, self._steps, 1, self.width])

    def keys(self, kernel: tf.Tensor) -> tf.Tensor:
        return tf.nn.conv2d(self._image, kernel, [1, 1, 1, 1], "SAME")

    def attend(self, query: tf.Tensor, keys: tf.Tensor, vector: tf.Tensor) -> tf.Tensor:
        """The mean of the values over time, weighted by additive attention (Bahdanau et al., 2015)."""
        features = tf.tanh(keys + tf.reshape(query, [-1, 1, 1, known_width(query.shape)]))
        weights = tf.nn.softmax(tf.reduce_sum(vector * features, [2, 3]))
        weighted = tf.reshape(weights, [-1, self._steps, 1, 1]) * self._image
        return tf.reshape(tf.reduce_sum(weighted, [1, 2]), [-1, self.width])
