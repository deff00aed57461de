"""Restores tf.contrib.rnn.NASCell."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import LSTMSizes, Step
from tf1compat.legacy.contrib.rnn.core import LayerRNNCell, LSTMStateTuple
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["NASCell"]

# The leaves of the NAS cell's tree: how each joins the input to the last output, and its activation.
_NAS_LEAVES = (
    (tf.add, tf.sigmoid),
    (tf.add, tf.nn.relu),
    (tf.add, tf.sigmoid),
    (tf.multiply, tf.nn.relu),
    (tf.add, tf.tanh),
    (tf.add, tf.sigmoid),
    (tf.add, tf.tanh),
    (tf.add, tf.sigmoid),
)


class NASCell(LSTMSizes, LayerRNNCell):
    """The cell that neural architecture search found (Zoph and Le, 2017)."""

    def __init__(
        self,
        num_units: int,
        num_proj: int | None = None,
        use_bias: bool = False,
        reuse: bool | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(_reuse=reuse, **kwargs)
        self._num_units = num_units
        self._num_proj = num_proj
        self._use_bias = use_bias

    def build(self, inputs_shape: tf.TensorShape) -> None:
        size = len(_NAS_LEAVES) * self._num_units
        self.recurrent_kernel = self.add_weight("recurrent_kernel", [self.output_size, size])
        self.kernel = self.add_weight("kernel", [known_width(inputs_shape), size])
        if self._use_bias:
            self.bias = self.add_weight("bias", [size], initializer=tf.zeros_initializer())
        if self._num_proj:
            self.projection_weights = self.add_weight("projection_weights", [self._num_units, self._num_proj])
        self.built = True

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = state
        recurrent = tf.matmul(output, self.recurrent_kernel)
        if self._use_bias:
            recurrent = tf.nn.bias_add(recurrent, self.bias)
        pieces = [tf.split(each, len(_NAS_LEAVES), 1) for each in (tf.matmul(inputs, self.kernel), recurrent)]
        leaf = [activation(join(x, h)) for (join, activation), x, h in zip(_NAS_LEAVES, *pieces, strict=True)]
        memory = tf.tanh(tf.tanh(leaf[0] * leaf[1]) + memory) * tf.tanh(leaf[2] + leaf[3])
        output = tf.tanh(memory * tf.tanh(tf.tanh(leaf[4] * leaf[5]) + tf.sigmoid(leaf[6] + leaf[7])))
        if self._num_proj:
            output = tf.matmul(output, self.projection_weights)
        return output, LSTMStateTuple(memory, output)
