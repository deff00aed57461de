"""Restores tf.contrib.rnn.GridLSTMCell and BidirectionalGridLSTMCell.

They recur over both time and frequency (Kalchbrenner et al., 2015; Sainath and Li, 2016).
"""

import collections
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.gates import clipped, split_gates
from tf1compat.legacy.contrib.rnn.shapes import known_width, size_along
from tf1compat.legacy.contrib.rnn.sharding import _get_concat_variable
from tf1compat.legacy.contrib.rnn.time_freq_lstm import sliding_windows, state_at

__all__ = ["BidirectionalGridLSTMCell", "GridLSTMCell"]


class _Axis(NamedTuple):
    """The weights of the LSTM that runs along time, or along frequency."""

    kernel: tf.Tensor
    bias: tf.Variable
    # A gate's letter -> its diagonals on the memory along frequency and on the memory along time.
    peepholes: dict[str, list[tf.Variable]]

    def gate(self, letter: str, value: tf.Tensor, memories: list[tf.Tensor]) -> tf.Tensor:
        if self.peepholes:
            value += self.peepholes[letter][0] * memories[0] + self.peepholes[letter][1] * memories[1]
        return tf.sigmoid(value)


class GridLSTMCell(RNNCell):
    """Slides a window over each block of features, with one LSTM along frequency and another along time.

    `num_frequency_blocks` lists the windows in each block. `initializer` has no effect, as in 1.15.
    """

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        share_time_frequency_weights: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: int | None = None,
        frequency_skip: int | None = None,
        num_frequency_blocks: list[int] | None = None,
        start_freqindex_list: list[int] | None = None,
        end_freqindex_list: list[int] | None = None,
        couple_input_forget_gates: bool = False,
        state_is_tuple: bool = True,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        if num_frequency_blocks is None:
            raise ValueError("A grid LSTM needs num_frequency_blocks: the number of windows in each block.")
        self._num_units = num_units
        self._use_peepholes = use_peepholes
        self._share_time_frequency_weights = share_time_frequency_weights
        self._cell_clip = cell_clip
        self._num_unit_shards = num_unit_shards
        self._forget_bias = forget_bias
        self._feature_size = feature_size
        self._frequency_skip = frequency_skip
        self._num_frequency_blocks = num_frequency_blocks
        self._start_freqindex_list = start_freqindex_list
        self._end_freqindex_list = end_freqindex_list
        self._couple_input_forget_gates = couple_input_forget_gates
        self._state_is_tuple = state_is_tuple
        self._make_state_type("GridLSTMStateTuple", ["state"])

    @property
    def state_size(self) -> Any:
        if not self._state_is_tuple:
            return self.output_size
        return self._state_tuple_type._make(self._num_units for _ in self._state_tuple_type._fields)

    @property
    def output_size(self) -> int:
        return self._num_units * len(self._state_tuple_type._fields)

    @property
    def state_tuple_type(self) -> Any:
        return self._state_tuple_type if self._state_is_tuple else None

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        outputs, states = self._sweep(self._blocks(inputs), state, "state")
        return tf.concat(outputs, 1), self._state_tuple_type(*states) if self._state_is_tuple else tf.concat(states, 1)

    def _make_state_type(self, type_name: str, prefixes: list[str]) -> None:
        fields = [
            field
            for prefix in prefixes
            for block, count in enumerate(self._num_frequency_blocks)
            for position in range(count)
            for field in _state_fields(prefix, position, block)
        ]
        self._state_tuple_type: Any = collections.namedtuple(type_name, fields)  # type: ignore[misc]

    def _blocks(self, inputs: tf.Tensor, offset: int = 0) -> list[list[tf.Tensor]]:
        """The windows of each block, moved up by `offset` features. They read zeros past the edge."""
        width = known_width(inputs.shape)
        if offset:
            inputs = tf.pad(inputs, [[0, 0], [abs(offset)] * 2])[:, abs(offset) + offset :][:, :width]
        starts, ends = self._start_freqindex_list or [0], self._end_freqindex_list or [width]
        if len(starts) != len(ends):
            raise ValueError(f"The blocks have {len(starts)} starts and {len(ends)} ends.")
        spans = [inputs[:, start:end] for start, end in zip(starts, ends, strict=True)]
        blocks = [sliding_windows(span, self._feature_size, self._frequency_skip) for span in spans]
        if (counts := list(map(len, blocks))) != list(self._num_frequency_blocks):
            raise ValueError(f"num_frequency_blocks is {self._num_frequency_blocks}, but the input gives {counts}.")
        return blocks

    def _sweep(self, blocks: list[list[tf.Tensor]], state: Any, prefix: str) -> tuple[list[Any], list[Any]]:
        """The outputs along time and frequency at every window, and the memory and output along time."""
        outputs, states = [], []
        for block, windows in enumerate(blocks):
            axes = self._axes(block, windows[0])
            neighbor = [tf.zeros([size_along(windows[0], 0), self._num_units], windows[0].dtype)] * 2
            for position, window in enumerate(windows):
                if self._state_is_tuple:
                    past = [getattr(state, field) for field in _state_fields(prefix, position, block)]
                else:
                    past = state_at(state, position, self._num_units)
                neighbor, present = self._step(axes, window, neighbor, past)
                outputs += [present[1], neighbor[1]]
                states += present
        return outputs, states

    def _axes(self, block: int, window: tf.Tensor) -> list[_Axis]:
        """A block's weights along frequency, then along time."""
        units, dtype = self._num_units, window.dtype
        letters = "IO" if self._couple_input_forget_gates else "FIO"
        shape = [known_width(window.shape) + 2 * units, (len(letters) + 1) * units]
        axes = {}
        for name in ("freq",) if self._share_time_frequency_weights else ("freq", "time"):
            kernel = _get_concat_variable(f"W_{name[0]}_{block}", shape, dtype, self._num_unit_shards)
            axes[name] = _Axis(
                kernel, tf.get_variable(f"B_{name[0]}_{block}", shape[1:], dtype, tf.zeros_initializer()), {}
            )
        for name, axis in axes.items():
            for letter in letters if self._use_peepholes else "":
                names = [f"W_{letter}_diag_{name}{memory}_{block}" for memory in "ft"]
                axis.peepholes[letter] = [tf.get_variable(each, [units], dtype) for each in names]
        return [axes["freq"], axes.get("time", axes["freq"])]

    def _step(self, axes: list[_Axis], window: tf.Tensor, neighbor: list[Any], past: list[Any]) -> list[list[Any]]:
        """The next memory and output along each axis."""
        old_memories, memories, output_gates = [neighbor[0], past[0]], [], []
        for axis, memory in zip(axes, old_memories, strict=True):
            count = 3 if self._couple_input_forget_gates else 4
            gates = split_gates([window, past[1], neighbor[1]], axis.kernel, axis.bias, count)
            admit = axis.gate("I", gates[0], old_memories)
            forget = 1 - admit if count == 3 else axis.gate("F", gates[2] + self._forget_bias, old_memories)
            memories.append(clipped(forget * memory + admit * tf.tanh(gates[1]), self._cell_clip))
            output_gates.append(gates[-1])
        return [
            [memory, axis.gate("O", emit, memories) * tf.tanh(memory)]
            for axis, memory, emit in zip(axes, memories, output_gates, strict=True)
        ]


class BidirectionalGridLSTMCell(GridLSTMCell):
    """Sweeps the frequencies upwards and downwards. Time runs only forwards."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        share_time_frequency_weights: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: int | None = None,
        frequency_skip: int | None = None,
        num_frequency_blocks: list[int] | None = None,
        start_freqindex_list: list[int] | None = None,
        end_freqindex_list: list[int] | None = None,
        couple_input_forget_gates: bool = False,
        backward_slice_offset: int = 0,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(
            num_units,
            use_peepholes,
            share_time_frequency_weights,
            cell_clip,
            initializer,
            num_unit_shards,
            forget_bias,
            feature_size,
            frequency_skip,
            num_frequency_blocks,
            start_freqindex_list,
            end_freqindex_list,
            couple_input_forget_gates,
            reuse=reuse,
        )
        self._backward_slice_offset = int(backward_slice_offset)
        self._make_state_type("BidirectionalGridLSTMStateTuple", ["fwd_state", "bwd_state"])

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        with tf.variable_scope("fwd"):
            up_outputs, up_states = self._sweep(self._blocks(inputs), state, "fwd_state")
        with tf.variable_scope("bwd"):
            downwards = [windows[::-1] for windows in self._blocks(inputs, self._backward_slice_offset)]
            down_outputs, down_states = self._sweep(downwards, state, "bwd_state")
        return tf.concat(up_outputs + down_outputs, 1), self._state_tuple_type(*up_states, *down_states)


def _state_fields(prefix: str, position: int, block: int) -> list[str]:
    return [f"{prefix}_f{position:02}_b{block:02}_{part}" for part in "cm"]
