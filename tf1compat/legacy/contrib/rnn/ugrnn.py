"""Restores tf.contrib.rnn.UGRNNCell, and IntersectionRNNCell, which extends it with a gate through depth."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Activation, AffineCell, PlainSizes, Step
from tf1compat.legacy.contrib.rnn.gates import blend
from tf1compat.legacy.contrib.rnn.shapes import known_width
from tf1compat.legacy.contrib.seeds.counting import unmeasured

__all__ = ["IntersectionRNNCell", "UGRNNCell"]


class UGRNNCell(PlainSizes, AffineCell):
    """A plain RNN with one gate that chooses between the old state and the new (Collins et al., 2017)."""

    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        forget_bias: float = 1.0,
        activation: Activation = tf.tanh,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(reuse)
        self._num_units = num_units
        self._initializer = initializer
        self._forget_bias = forget_bias
        self._activation = activation

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        both = self._affine(tf.concat([inputs, state], 1), 2 * self._num_units, initializer=self._initializer)
        gate, candidate = tf.split(both, 2, 1)
        state = blend(tf.sigmoid(gate + self._forget_bias), state, self._activation(candidate))
        return state, state


class IntersectionRNNCell(PlainSizes, AffineCell):
    """The +RNN, which has one gate through time and another through depth (Collins et al., 2017)."""

    def __init__(
        self,
        num_units: int,
        num_in_proj: int | None = None,
        initializer: Any = None,
        forget_bias: float = 1.0,
        y_activation: Activation = tf.nn.relu,
        reuse: bool | None = None,
    ) -> None:
        unmeasured()
        super().__init__(reuse)
        self._num_units = num_units
        self._num_input_proj = num_in_proj
        self._initializer = initializer
        self._forget_bias = forget_bias
        self._y_activation = y_activation

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        units, width = self._num_units, known_width(inputs.shape)
        if width != units:
            if not self._num_input_proj:
                raise ValueError(f"The input is {width} wide and the cell {units}: pass num_in_proj={units}.")
            inputs = self._affine(inputs, units, "in_projection", initializer=self._initializer)
        gates = self._affine(tf.concat([inputs, state], 1), 4 * units, initializer=self._initializer)
        state_gate, new_state, output_gate, new_output = tf.split(gates, 4, 1)
        output = blend(tf.sigmoid(output_gate + self._forget_bias), inputs, self._y_activation(new_output))
        return output, blend(tf.sigmoid(state_gate + self._forget_bias), state, tf.tanh(new_state))
