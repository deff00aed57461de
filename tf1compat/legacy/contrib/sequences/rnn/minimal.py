"""Cells with fewer recurrent weights than a GRU."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.sequences.rnn.core import LayerRNNCell
from tf1compat.legacy.contrib.sequences.rnn.parts import Activation, PlainSizes, Step, blend
from tf1compat.legacy.contrib.sequences.shapes import known_width

__all__ = ["CFNCell", "MinimalRNNCell", "SRUCell"]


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
        units = self._num_units
        candidate, gates, highway = tf.split(tf.matmul(inputs, self._kernel), [units, 2 * units, units], 1)
        forget, reset = tf.split(tf.sigmoid(gates + self._bias), 2, 1)
        state = blend(forget, state, candidate)
        return blend(reset, self._activation(state), highway), state


class _KerasStyleCell(PlainSizes, LayerRNNCell):
    """Takes its activation and initializers by name, as Keras layers do."""

    def __init__(
        self,
        units: int,
        activation: Any = "tanh",
        kernel_initializer: Any = "glorot_uniform",
        bias_initializer: Any = "ones",
        name: str | None = None,
        dtype: tf.DType | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(name=name, dtype=dtype, **kwargs)
        self.input_spec = tf.layers.InputSpec(ndim=2)
        self.units = self._num_units = units
        self.activation = tf.keras.activations.get(activation)
        self.kernel_initializer = tf.keras.initializers.get(kernel_initializer)
        self.bias_initializer = tf.keras.initializers.get(bias_initializer)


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
