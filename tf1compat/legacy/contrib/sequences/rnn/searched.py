"""Cells that came out of searches over architectures."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.sequences.rnn.core import LayerRNNCell, LSTMStateTuple
from tf1compat.legacy.contrib.sequences.rnn.parts import Activation, AffineCell, LSTMSizes, PlainSizes, Step, blend
from tf1compat.legacy.contrib.sequences.shapes import known_width

__all__ = ["IntersectionRNNCell", "NASCell", "UGRNNCell"]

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
        both = self._affine([inputs, state], 2 * self._num_units, initializer=self._initializer)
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
        gates = self._affine([inputs, state], 4 * units, initializer=self._initializer)
        state_gate, new_state, output_gate, new_output = tf.split(gates, 4, 1)
        output = blend(tf.sigmoid(output_gate + self._forget_bias), inputs, self._y_activation(new_output))
        return output, blend(tf.sigmoid(state_gate + self._forget_bias), state, tf.tanh(new_state))
