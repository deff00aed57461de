"""Restores tf.contrib.seq2seq.BasicDecoder."""

from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn_cell_impl import assert_like_rnncell

from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.seq2seq.decoder import Decoder
from tf1compat.legacy.contrib.seq2seq.helpers import Helper
from tf1compat.legacy.contrib.seq2seq.layer_arguments import projected, projected_size, require_layer

__all__ = ["BasicDecoder", "BasicDecoderOutput"]


class BasicDecoderOutput(NamedTuple):
    rnn_output: Any
    sample_id: Any


class BasicDecoder(Decoder):
    """Runs the cell and the output layer, and lets the helper sample and choose the next inputs."""

    def __init__(self, cell: RNNCell, helper: Helper, initial_state: Any, output_layer: Any = None) -> None:
        assert_like_rnncell("cell", cell)
        if not isinstance(helper, Helper):
            raise TypeError(f"helper must be a Helper, not a {type(helper).__name__}.")
        require_layer("output_layer", output_layer)
        self._cell = cell
        self._helper = helper
        self._initial_state = initial_state
        self._output_layer = output_layer

    @property
    def batch_size(self) -> Any:
        return self._helper.batch_size

    @property
    def output_size(self) -> BasicDecoderOutput:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> BasicDecoderOutput:
        dtype = tf.nest.flatten(self._initial_state)[0].dtype
        dtypes = tf.nest.map_structure(lambda _: dtype, self._rnn_output_size())
        return BasicDecoderOutput(dtypes, self._helper.sample_ids_dtype)

    def initialize(self, name: str | None = None) -> tuple[Any, ...]:
        return *self._helper.initialize(), self._initial_state

    def step(self, time: tf.Tensor, inputs: Any, state: Any, name: str | None = None) -> tuple[Any, ...]:
        with tf.name_scope(name, "BasicDecoderStep"):
            cell_output, cell_state = self._cell(inputs, state)
            return _ask_helper(
                self._helper, time=time, outputs=projected(cell_output, self._output_layer), state=cell_state
            )

    def _rnn_output_size(self) -> Any:
        return projected_size(self._cell.output_size, self._output_layer)


def _ask_helper(helper: Helper, **step: Any) -> tuple[Any, ...]:
    """Lets the helper finish a step, and returns what `Decoder.step` does.

    `step` is passed by keyword, because custom helpers reorder these parameters or collect some in `**kwargs`.
    """
    emitted = BasicDecoderOutput(rnn_output=step["outputs"], sample_id=helper.sample(**step))
    finished, next_inputs, next_state = helper.next_inputs(**step, sample_ids=emitted.sample_id)
    return emitted, next_state, next_inputs, finished
