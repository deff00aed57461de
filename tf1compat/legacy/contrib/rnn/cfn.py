"""Restores tf.contrib.rnn.CFNCell."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step, _KerasStyleCell
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["CFNCell"]


class CFNCell(_KerasStyleCell):
    """The chaos-free network (Laurent and von Brecht, 2017)."""

    def build(self, inputs_shape: tf.TensorShape) -> None:
        units, initializer = self.units, self.kernel_initializer
        self.kernel = self.add_weight("kernel", [known_width(inputs_shape), 3 * units], initializer=initializer)
        self.recurrent_kernel = self.add_weight("recurrent_kernel", [units, 2 * units], initializer=initializer)
        self.bias = self.add_weight("bias", [2 * units], initializer=self.bias_initializer)
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        gates, candidate = tf.split(tf.matmul(inputs, self.kernel), [2 * self.units, self.units], 1)
        keep, ignore = tf.split(tf.sigmoid(gates + tf.nn.xw_plus_b(state, self.recurrent_kernel, self.bias)), 2, 1)
        state = keep * self.activation(state) + (1 - ignore) * self.activation(candidate)
        return state, state
