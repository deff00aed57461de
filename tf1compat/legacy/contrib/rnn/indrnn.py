"""Restores tf.contrib.rnn.IndRNNCell, IndyGRUCell and IndyLSTMCell.

Their recurrent weights are diagonal, so units are independent (Li et al., 2018; Gonnet and Deselaers, 2019).
"""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Activation, LSTMSizes, PlainSizes, Step
from tf1compat.legacy.contrib.rnn.core import LayerRNNCell, LSTMStateTuple
from tf1compat.legacy.contrib.rnn.gates import blend, lstm_update
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["IndRNNCell", "IndyGRUCell", "IndyLSTMCell"]


class _IndependentCell(LayerRNNCell):
    def __init__(
        self,
        num_units: int,
        activation: Activation | None = None,
        reuse: bool | None = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: tf.DType | None = None,
    ) -> None:
        super().__init__(_reuse=reuse, name=name, dtype=dtype)
        self.input_spec = tf.layers.InputSpec(ndim=2)
        self._num_units = num_units
        self._activation = activation or tf.tanh
        self._kernel_initializer = kernel_initializer
        self._bias_initializer = bias_initializer

    def _add_gates(
        self, inputs_shape: tf.TensorShape, count: int, prefix: str = "", kernel: str = "kernel_w", bias: float = 0.0
    ) -> list[tf.Variable]:
        """The input kernel, the recurrent diagonal and the bias of `count` gates."""
        size = count * self._num_units
        return [
            self.add_weight(prefix + kernel, [known_width(inputs_shape), size], initializer=self._kernel_initializer),
            self.add_weight(f"{prefix}kernel_u", [1, size], initializer=tf.random_uniform_initializer(-1, 1)),
            self.add_weight(
                f"{prefix}bias", [size], initializer=self._bias_initializer or tf.constant_initializer(bias)
            ),
        ]

    def _gates(self, weights: list[tf.Variable], inputs: tf.Tensor, state: tf.Tensor) -> tf.Tensor:
        """The pre-activations, side by side."""
        kernel, diagonal, bias = weights
        count = known_width(kernel.shape) // self._num_units
        copies = state if count == 1 else tf.tile(state, [1, count])
        return tf.nn.bias_add(tf.matmul(inputs, kernel) + copies * diagonal, bias)


class IndRNNCell(PlainSizes, _IndependentCell):
    """`activation(x @ W + u * state + b)`."""

    def __init__(
        self,
        num_units: int,
        activation: Activation | None = None,
        reuse: bool | None = None,
        name: str | None = None,
        dtype: tf.DType | None = None,
    ) -> None:
        super().__init__(num_units, activation, reuse, name=name, dtype=dtype)

    def build(self, inputs_shape: tf.TensorShape) -> None:
        self._gate_weights = self._add_gates(inputs_shape, 1)
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        state = self._activation(self._gates(self._gate_weights, inputs, state))
        return state, state


class IndyGRUCell(PlainSizes, _IndependentCell):
    """A GRU with diagonal recurrent weights."""

    def build(self, inputs_shape: tf.TensorShape) -> None:
        self._gate_weights = self._add_gates(inputs_shape, 2, "gates/", bias=1.0)
        self._candidate_weights = self._add_gates(inputs_shape, 1, "candidate/", kernel="kernel")
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        reset, update = tf.split(tf.sigmoid(self._gates(self._gate_weights, inputs, state)), 2, 1)
        state = blend(update, state, self._activation(self._gates(self._candidate_weights, inputs, reset * state)))
        return state, state


class IndyLSTMCell(LSTMSizes, _IndependentCell):
    """An LSTM with diagonal recurrent weights."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        activation: Activation | None = None,
        reuse: bool | None = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: tf.DType | None = None,
    ) -> None:
        super().__init__(num_units, activation, reuse, kernel_initializer, bias_initializer, name, dtype)
        self._forget_bias = forget_bias

    def build(self, inputs_shape: tf.TensorShape) -> None:
        self._gate_weights = self._add_gates(inputs_shape, 4)
        self.built = True

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = state
        gates = tf.split(self._gates(self._gate_weights, inputs, output), 4, 1)
        state = lstm_update(gates, memory, self._forget_bias, self._activation)
        return state.h, state
