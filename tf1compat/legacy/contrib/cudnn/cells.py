"""Restores CudnnCompatibleLSTMCell and CudnnCompatibleGRUCell of tf.contrib.cudnn_rnn.

They run on any device, and load the checkpoints that the cuDNN layers wrote.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.block_lstm import LSTMBlockCell
from tf1compat.legacy.contrib.rnn.core import GRUCell
from tf1compat.legacy.contrib.rnn.gates import blend
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["CudnnCompatibleGRUCell", "CudnnCompatibleLSTMCell"]


class CudnnCompatibleLSTMCell(LSTMBlockCell):
    """An LSTMBlockCell with a forget bias of 0, as in cuDNN."""

    def __init__(self, num_units: int, reuse: bool | None = None) -> None:
        super().__init__(num_units, forget_bias=0, reuse=reuse, name="cudnn_compatible_lstm_cell")


class CudnnCompatibleGRUCell(GRUCell):
    """cuDNN applies the reset gate after the recurrent product, where `GRUCell` applies it before."""

    def __init__(self, num_units: int, reuse: bool | None = None, kernel_initializer: Any = None) -> None:
        super().__init__(num_units, reuse=reuse, kernel_initializer=kernel_initializer)

    def build(self, inputs_shape: tf.TensorShape) -> None:
        units, width = self._num_units, known_width(inputs_shape)

        def kernel(scope: str, rows: int, size: int) -> tf.Variable:
            return self.add_weight(f"{scope}/kernel", [rows, size], initializer=self._kernel_initializer)

        def bias(scope: str, size: int, start: float) -> tf.Variable:
            return self.add_weight(f"{scope}/bias", [size], initializer=tf.constant_initializer(start))

        self._gate_kernel = kernel("gates", width + units, 2 * units)
        self._gate_bias = bias("gates", 2 * units, 1.0)
        self._candidate_input_kernel = kernel("candidate/input_projection", width, units)
        self._candidate_hidden_kernel = kernel("candidate/hidden_projection", units, units)
        self._candidate_input_bias = bias("candidate/input_projection", units, 0.0)
        self._candidate_hidden_bias = bias("candidate/hidden_projection", units, 0.0)
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        gates = tf.nn.xw_plus_b(tf.concat([inputs, state], 1), self._gate_kernel, self._gate_bias)
        reset, update = tf.split(tf.sigmoid(gates), 2, 1)
        from_inputs = tf.nn.xw_plus_b(inputs, self._candidate_input_kernel, self._candidate_input_bias)
        from_state = tf.nn.xw_plus_b(state, self._candidate_hidden_kernel, self._candidate_hidden_bias)
        state = blend(update, state, self._activation(from_inputs + reset * from_state))
        return state, state
