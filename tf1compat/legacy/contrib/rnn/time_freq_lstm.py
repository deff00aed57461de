"""Restores tf.contrib.rnn.TimeFreqLSTMCell, which recurs over frequency and time (Sainath and Li, 2016)."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.gates import lstm_update, peephole_variables, split_gates
from tf1compat.legacy.contrib.rnn.shapes import known_width
from tf1compat.legacy.contrib.rnn.sharding import _get_concat_variable

__all__ = ["TimeFreqLSTMCell"]


class TimeFreqLSTMCell(RNNCell):
    """Slides a window over the input's features. Each position sees its own last output, and that of the one before.

    As in 1.15, `state_size` and `output_size` are those of one position, and `initializer` has no effect.
    """

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: int | None = None,
        frequency_skip: int = 1,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units = num_units
        self._use_peepholes = use_peepholes
        self._cell_clip = cell_clip
        self._num_unit_shards = num_unit_shards
        self._forget_bias = forget_bias
        self._feature_size = feature_size
        self._frequency_skip = frequency_skip

    @property
    def state_size(self) -> int:
        return 2 * self._num_units

    @property
    def output_size(self) -> int:
        return self._num_units

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        units, dtype = self._num_units, inputs.dtype
        windows = sliding_windows(inputs, self._feature_size, self._frequency_skip)
        shape = [known_width(windows[0].shape) + 2 * units, 4 * units]
        kernel = _get_concat_variable("W", shape, dtype, self._num_unit_shards)
        bias = tf.get_variable("B", shape[1:], dtype, tf.zeros_initializer())
        peepholes = peephole_variables(
            ("W_F_diag", "W_I_diag", "W_O_diag") if self._use_peepholes else (), units, dtype
        )
        neighbor = tf.zeros_like(state[:, :units])
        states = []
        for position, window in enumerate(windows):
            memory, output = state_at(state, position, units)
            gates = split_gates([window, output, neighbor], kernel, bias, 4)
            memory, neighbor = lstm_update(gates, memory, self._forget_bias, tf.tanh, peepholes, self._cell_clip)
            states += [memory, neighbor]
        return tf.concat(states[1::2], 1), tf.concat(states, 1)


def sliding_windows(features: tf.Tensor, size: int | None, stride: int | None) -> list[tf.Tensor]:
    width = known_width(features.shape)
    if not size or not stride or size > width:
        raise ValueError(f"feature_size={size} and frequency_skip={stride} give no window over {width} features.")
    return [features[:, start : start + size] for start in range(0, width - size + 1, stride)]


def state_at(state: tf.Tensor, position: int, units: int) -> list[tf.Tensor]:
    """The memory and the output of one position, from a state that has them all side by side."""
    return tf.split(tf.slice(state, [0, 2 * position * units], [-1, 2 * units]), 2, 1)
