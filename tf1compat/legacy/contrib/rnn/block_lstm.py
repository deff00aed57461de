"""Restores tf.contrib.rnn.LSTMBlockCell and LSTMBlockFusedCell. Their variables match those of LSTMCell."""

import abc
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import LSTMSizes, Step
from tf1compat.legacy.contrib.rnn.core import LayerRNNCell, LSTMStateTuple
from tf1compat.legacy.contrib.rnn.shapes import known_width, size_along

__all__ = ["LSTMBlockCell", "LSTMBlockFusedCell", "LSTMBlockWrapper"]

_NO_CLIPPING = -1


class _BlockWeights(tf.layers.Layer):
    """The variables and settings that both kernels take."""

    def _configure(self, num_units: int, forget_bias: float, cell_clip: float | None, use_peephole: bool) -> None:
        self._num_units = num_units
        self._forget_bias = forget_bias
        self._cell_clip = _NO_CLIPPING if cell_clip is None else cell_clip
        self._use_peephole = use_peephole

    def build(self, inputs_shape: tf.TensorShape) -> None:
        units = self._num_units
        self._kernel = self.add_weight("kernel", [known_width(inputs_shape, rank=None) + units, 4 * units])
        self._bias = self.add_weight("bias", [4 * units], initializer=tf.constant_initializer(0.0))
        if self._use_peephole:
            self._w_i_diag, self._w_f_diag, self._w_o_diag = (self.add_weight(f"w_{g}_diag", [units]) for g in "ifo")
        self.built = True

    def _kernel_arguments(self, dtype: tf.DType) -> dict[str, Any]:
        if self._use_peephole:
            peepholes = {"wci": self._w_i_diag, "wcf": self._w_f_diag, "wco": self._w_o_diag}
        else:
            peepholes = dict.fromkeys(("wci", "wcf", "wco"), tf.zeros([self._num_units], dtype))
        return peepholes | {
            "w": self._kernel,
            "b": self._bias,
            "forget_bias": self._forget_bias,
            "cell_clip": self._cell_clip,
            "use_peephole": self._use_peephole,
        }


class LSTMBlockCell(LSTMSizes, LayerRNNCell, _BlockWeights):
    """One LSTM step in one kernel."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        dtype: tf.DType | None = None,
        reuse: bool | None = None,
        name: str = "lstm_cell",
    ) -> None:
        super().__init__(_reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)
        self.input_spec = tf.layers.InputSpec(ndim=2)

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = _memory_and_output(state)
        step = tf.raw_ops.LSTMBlockCell(x=inputs, cs_prev=memory, h_prev=output, **self._kernel_arguments(inputs.dtype))
        return step.h, LSTMStateTuple(step.cs, step.h)


class LSTMBlockWrapper(tf.layers.Layer):
    """A layer that runs an LSTM over a whole time-major sequence. Subclasses implement `_call_cell`."""

    @property
    @abc.abstractmethod
    def num_units(self) -> int:
        """The width of the output."""

    @abc.abstractmethod
    def _call_cell(
        self, inputs: tf.Tensor, initial_cell_state: Any, initial_output: Any, dtype: tf.DType, sequence_length: Any
    ) -> tuple[tf.Tensor, tf.Tensor]:
        """The memory and the output after each step."""

    def call(self, inputs: Any, initial_state: Any = None, dtype: Any = None, sequence_length: Any = None) -> Step:
        """The outputs, which are zero past each sequence's end, and the state at that end."""
        steps = tf.stack(inputs) if isinstance(inputs, list) else inputs
        steps.shape.assert_has_rank(3)
        batch, time = size_along(steps, 1), size_along(steps, 0)
        if initial_state is None:
            if dtype is None:
                raise ValueError("Give initial_state, or else the dtype of a zero state.")
            initial_state = [tf.zeros(tf.stack([batch, self.num_units]), dtype)] * 2
        initial = _memory_and_output(initial_state)
        if sequence_length is not None:
            sequence_length = tf.cast(sequence_length, tf.int32)
        memories, outputs = self._call_cell(steps, *initial, dtype or initial[0].dtype, sequence_length)
        if sequence_length is None:
            final = [memories[-1], outputs[-1]]
        else:
            within = tf.transpose(tf.sequence_mask(sequence_length, time, outputs.dtype))
            outputs *= tf.tile(tf.expand_dims(within, 2), [1, 1, self.num_units])
            histories = zip(initial, (memories, outputs), strict=True)
            final = [_after(sequence_length, first, later, batch) for first, later in histories]
        return tf.unstack(outputs) if isinstance(inputs, list) else outputs, LSTMStateTuple(*final)


class LSTMBlockFusedCell(LSTMBlockWrapper, _BlockWeights):
    """A whole LSTM sequence in one kernel."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        reuse: bool | None = None,
        dtype: tf.DType | None = None,
        name: str = "lstm_fused_cell",
    ) -> None:
        super().__init__(_reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)
        self.input_spec = tf.layers.InputSpec(ndim=3)

    @property
    def num_units(self) -> int:
        return self._num_units

    def _call_cell(
        self,
        inputs: tf.Tensor,
        initial_cell_state: Any = None,
        initial_output: Any = None,
        dtype: tf.DType | None = None,
        sequence_length: Any = None,
    ) -> tuple[tf.Tensor, tf.Tensor]:
        time = size_along(inputs, 0)
        longest = time if sequence_length is None else tf.reduce_max(sequence_length)
        steps = tf.raw_ops.BlockLSTM(
            seq_len_max=tf.cast(longest, tf.int64),
            x=inputs,
            cs_prev=initial_cell_state,
            h_prev=initial_output,
            **self._kernel_arguments(inputs.dtype),
        )
        return steps.cs, steps.h


def _after(lengths: tf.Tensor, first: tf.Tensor, later: tf.Tensor, batch: Any) -> tf.Tensor:
    """Each entry's value after as many steps as its length."""
    return tf.gather_nd(tf.concat([tf.expand_dims(first, 0), later], 0), tf.stack([lengths, tf.range(batch)], 1))


def _memory_and_output(state: Any) -> tuple[tf.Tensor, tf.Tensor]:
    if len(state) != 2:
        raise ValueError(f"An LSTM's state is a memory and an output, but this one has {len(state)} parts.")
    return state[0], state[1]
