"""Restores tf.contrib.rnn.MinimalRNNCell."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step, _KerasStyleCell
from tf1compat.legacy.contrib.rnn.gates import blend
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["MinimalRNNCell"]


class MinimalRNNCell(_KerasStyleCell):
    """Encodes the input, and mixes it into the state through one gate (Chen et al., 2018)."""

    def build(self, inputs_shape: tf.TensorShape) -> None:
        rows = known_width(inputs_shape) + 2 * self.units
        self.kernel = self.add_weight("kernel", [rows, self.units], initializer=self.kernel_initializer)
        self.bias = self.add_weight("bias", [self.units], initializer=self.bias_initializer)
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        encoder, gate_kernel = tf.split(self.kernel, [known_width(inputs.shape), 2 * self.units])
        encoded = self.activation(tf.matmul(inputs, encoder))
        gate = tf.sigmoid(tf.nn.xw_plus_b(tf.concat([encoded, state], 1), gate_kernel, self.bias))
        state = blend(gate, state, encoded)
        return state, state
