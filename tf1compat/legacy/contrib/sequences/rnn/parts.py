"""The pieces from which the cells are put together."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.sequences.rnn.core import LSTMStateTuple, RNNCell
from tf1compat.legacy.contrib.sequences.rnn.linear import _Linear, side_by_side
from tf1compat.legacy.contrib.sequences.shapes import known_width

__all__ = ["_get_concat_variable", "_get_sharded_variable", "_norm"]

Activation = Callable[[tf.Tensor], tf.Tensor]
# What a cell returns: its output and its next state.
Step = tuple[Any, Any]

_VARIANCE_EPSILON = 1e-12


class PlainSizes:
    """For a cell whose state and output are both `_num_units` wide."""

    _num_units: int

    @property
    def state_size(self) -> int:
        return self._num_units

    @property
    def output_size(self) -> int:
        return self._num_units


class LSTMSizes:
    """For a cell whose state is a memory and its last output, which may be projected."""

    _num_units: int
    _num_proj: int | None = None

    @property
    def state_size(self) -> Any:
        return LSTMStateTuple(self._num_units, self.output_size)

    @property
    def output_size(self) -> int:
        return self._num_proj or self._num_units


class AffineCell(RNNCell):
    """A cell that keeps its affine maps, since in eager mode `get_variable` would make new ones at each step."""

    def __init__(self, reuse: bool | None) -> None:
        super().__init__(_reuse=reuse)
        self._affine_maps: dict[str, _Linear] = {}

    def _affine(self, args: Any, size: int, scope: str = "", bias: bool = True, initializer: Any = None) -> tf.Tensor:
        if scope not in self._affine_maps:
            with tf.variable_scope(scope) if scope else contextlib.nullcontext():
                self._affine_maps[scope] = _Linear(args, size, bias, kernel_initializer=initializer)
        return self._affine_maps[scope](args)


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


def _norm(g: float, b: float, inp: tf.Tensor, scope: str) -> tf.Tensor:
    """Layer normalization (Ba et al., 2016), with a learned gain that starts at `g` and a shift that starts at `b`."""
    width = known_width(inp.shape)
    with tf.variable_scope(scope):
        gain = tf.get_variable("gamma", [width], inp.dtype, tf.constant_initializer(g))
        shift = tf.get_variable("beta", [width], inp.dtype, tf.constant_initializer(b))
        mean, variance = tf.nn.moments(inp, [1], keep_dims=True)
        # The usual epsilon is zero in half precision.
        epsilon = 1e-3 if inp.dtype == tf.float16 else _VARIANCE_EPSILON
        return tf.nn.batch_normalization(inp, mean, variance, shift, gain, epsilon)


def _get_sharded_variable(name: str, shape: Sequence[int], dtype: tf.DType, num_shards: int) -> list[tf.Variable]:
    """The rows of one matrix, dealt as evenly as possible to `name_0`, `name_1` and so on."""
    rows, *rest = shape
    if num_shards > rows:
        raise ValueError(f"{name} has {rows} rows, too few for {num_shards} shards.")
    each, left_over = divmod(int(rows), num_shards)
    return [tf.get_variable(f"{name}_{n}", [each + (n < left_over), *rest], dtype) for n in range(num_shards)]


def _get_concat_variable(name: str, shape: Sequence[int], dtype: tf.DType, num_shards: int) -> tf.Tensor:
    shards = _get_sharded_variable(name, shape, dtype, num_shards)
    return shards[0] if len(shards) == 1 else tf.concat(shards, 0)


def split_gates(inputs: list[tf.Tensor], kernel: tf.Tensor, bias: tf.Tensor, count: int) -> list[tf.Tensor]:
    return tf.split(tf.nn.bias_add(tf.matmul(side_by_side(inputs), kernel), bias), count, 1)


def attend(query: tf.Tensor, keys: tf.Tensor, vector: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
    """The mean of `values` over time, weighted by additive attention (Bahdanau et al., 2015)."""
    weights = tf.nn.softmax(tf.reduce_sum(vector * tf.tanh(keys + query[:, None]), 2))
    return tf.reduce_sum(weights[:, :, None] * values, 1)


def attention_keys(values: tf.Tensor, kernel: tf.Tensor) -> tf.Tensor:
    """Checkpoints hold the projection of `values` as a 1x1 convolution."""
    return tf.squeeze(tf.nn.conv2d(values[:, :, None], kernel, [1, 1, 1, 1], "SAME"), 2)
