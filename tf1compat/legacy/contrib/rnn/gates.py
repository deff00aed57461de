"""The gate arithmetic that several cells share."""

from collections.abc import Sequence

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Activation
from tf1compat.legacy.contrib.rnn.core import LSTMStateTuple
from tf1compat.legacy.contrib.rnn.linear import side_by_side


def blend(gate: tf.Tensor, kept: tf.Tensor, new: tf.Tensor) -> tf.Tensor:
    return gate * kept + (1 - gate) * new


def clipped(values: tf.Tensor, limit: float | None) -> tf.Tensor:
    return values if limit is None else tf.clip_by_value(values, -limit, limit)


def lstm_update(
    gates: Sequence[tf.Tensor],
    memory: tf.Tensor,
    forget_bias: float,
    activation: Activation = tf.tanh,
    peepholes: Sequence[tf.Tensor] = (),
    cell_clip: float | None = None,
    normalize: Activation | None = None,
) -> LSTMStateTuple:
    """One LSTM step from the four pre-activations: input gate, candidate, forget gate and output gate."""
    admit, candidate, forget, emit = gates
    if peepholes:
        forget += peepholes[0] * memory
        admit += peepholes[1] * memory
    memory = tf.sigmoid(forget + forget_bias) * memory + tf.sigmoid(admit) * activation(candidate)
    memory = clipped(normalize(memory) if normalize else memory, cell_clip)
    if peepholes:
        emit += peepholes[2] * memory
    return LSTMStateTuple(memory, tf.sigmoid(emit) * activation(memory))


def peephole_variables(names: Sequence[str], size: int, dtype: tf.DType) -> list[tf.Variable]:
    """One diagonal for each name. `lstm_update` takes them in the order forget, input, output."""
    return [tf.get_variable(name, [size], dtype) for name in names]


def split_gates(inputs: list[tf.Tensor], kernel: tf.Tensor, bias: tf.Tensor, count: int) -> list[tf.Tensor]:
    return tf.split(tf.nn.bias_add(tf.matmul(side_by_side(inputs), kernel), bias), count, 1)
