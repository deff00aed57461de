"""Restores tf.contrib.rnn.SRUCell."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Activation, PlainSizes, Step
from tf1compat.legacy.contrib.rnn.core import LayerRNNCell
from tf1compat.legacy.contrib.rnn.gates import blend
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["SRUCell"]


class SRUCell(PlainSizes, LayerRNNCell):
    """The simple recurrent unit, whose gates depend on the input alone (Lei et al., 2017)."""

    def __init__(
        self,
        num_units: int,
        activation: Activation | None = None,
        reuse: bool | None = None,
        name: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(_reuse=reuse, name=name, **kwargs)
        self.input_spec = tf.layers.InputSpec(ndim=2)
        self._num_units = num_units
        self._activation = activation or tf.tanh

    def build(self, inputs_shape: tf.TensorShape) -> None:
        self._kernel = self.add_weight("kernel", [known_width(inputs_shape), 4 * self._num_units])
        self._bias = self.add_weight("bias", [2 * self._num_units], initializer=tf.zeros_initializer())
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        candidate, *gates, highway = tf.split(tf.matmul(inputs, self._kernel), 4, 1)
        forget, reset = tf.split(tf.sigmoid(tf.nn.bias_add(tf.concat(gates, 1), self._bias)), 2, 1)
        state = blend(forget, state, candidate)
        return blend(reset, self._activation(state), highway), state
