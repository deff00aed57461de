"""Restores tf.contrib.seq2seq.BeamSearchDecoder."""

from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn_cell_impl import assert_like_rnncell

from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.shapes import with_rank
from tf1compat.legacy.contrib.seeds.counting import counted_as, unmeasured
from tf1compat.legacy.contrib.seq2seq.beam_search_ops import gather_tree, gather_tree_from_array, has_beams
from tf1compat.legacy.contrib.seq2seq.beam_search_step import (
    BeamSearchDecoderOutput,
    BeamSearchDecoderState,
    _beam_search_step,
    _is_zero,
    get_attention_probs,
)
from tf1compat.legacy.contrib.seq2seq.decoder import Decoder
from tf1compat.legacy.contrib.seq2seq.layer_arguments import (
    embedding_function,
    projected,
    projected_size,
    require_layer,
)

__all__ = ["BeamSearchDecoder", "FinalBeamSearchDecoderOutput"]


class FinalBeamSearchDecoderOutput(NamedTuple):
    """`predicted_ids` has whole paths, best first. The other field has each step's raw choices."""

    predicted_ids: Any
    beam_search_decoder_output: Any


class BeamSearchDecoder(Decoder):
    """The cell runs on `batch * beam_width` rows, so `initial_state` and any memory must go through `tile_batch`."""

    def __init__(
        self,
        cell: RNNCell,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        initial_state: Any,
        beam_width: int,
        output_layer: Any = None,
        length_penalty_weight: Any = 0.0,
        coverage_penalty_weight: Any = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        assert_like_rnncell("cell", cell)
        require_layer("output_layer", output_layer)
        self._cell = cell
        self._embedding_fn = embedding_function(embedding)
        self._beam_width = beam_width
        self._output_layer = output_layer
        self._length_penalty_weight = length_penalty_weight
        self._coverage_penalty_weight = coverage_penalty_weight
        self._reorder_tensor_arrays = reorder_tensor_arrays
        self._end_token = with_rank(end_token, "end_token", 0, dtype=tf.int32)
        self._batch_size = tf.size(start_tokens)
        start_tokens = with_rank(start_tokens, "start_tokens", 1, dtype=tf.int32)
        self._initial_cell_state = tf.nest.map_structure(self._maybe_split_batch_beams, initial_state, cell.state_size)
        self._start_tokens = tf.tile(tf.expand_dims(start_tokens, 1), [1, beam_width])
        self._start_inputs = self._embedding_fn(self._start_tokens)
        # All beams start the same, so all but the first are marked finished to avoid duplicate paths.
        with counted_as(11):
            self._finished = tf.one_hot(tf.zeros_like(start_tokens), beam_width, False, True, dtype=tf.bool)

    @property
    def batch_size(self) -> tf.Tensor:
        return self._batch_size

    @property
    def tracks_own_finished(self) -> bool:
        return True

    @property
    def output_size(self) -> BeamSearchDecoderOutput:
        return BeamSearchDecoderOutput(*[tf.TensorShape([self._beam_width])] * 3)

    @property
    def output_dtype(self) -> BeamSearchDecoderOutput:
        return BeamSearchDecoderOutput(tf.nest.flatten(self._initial_cell_state)[0].dtype, tf.int32, tf.int32)

    def initialize(self, name: str | None = None) -> tuple[Any, ...]:
        dtype = tf.nest.flatten(self._initial_cell_state)[0].dtype
        coverage = get_attention_probs(self._initial_cell_state, self._coverage_penalty_weight)
        with counted_as(17):
            state = BeamSearchDecoderState(
                cell_state=self._initial_cell_state,
                log_probs=tf.where_v2(self._finished, tf.constant(-np.inf, dtype), tf.zeros([], dtype)),
                finished=self._finished,
                lengths=tf.zeros_like(self._finished, tf.int64),
                accumulated_attention_probs=() if coverage is None else coverage,
            )
        return self._finished, self._start_inputs, state

    def step(self, time: tf.Tensor, inputs: Any, state: Any, name: str | None = None) -> tuple[Any, ...]:
        sizes = self._cell.state_size
        with tf.name_scope(name, "BeamSearchDecoderStep"):
            logits, cell_state = self._cell(
                tf.nest.map_structure(self._merge_batch_beams, inputs),
                tf.nest.map_structure(self._maybe_merge_batch_beams, state.cell_state, sizes),
            )
            logits = tf.nest.map_structure(self._split_batch_beams, logits)
            cell_state = tf.nest.map_structure(self._maybe_split_batch_beams, cell_state, sizes)
            logits = projected(logits, self._output_layer)
            unmeasured(not (logits.shape[2:].is_fully_defined() and _is_zero(self._coverage_penalty_weight)))
            with counted_as(self._ops_of_a_choice(cell_state)):
                outputs, state = _beam_search_step(
                    time,
                    logits,
                    cell_state,
                    state,
                    self._batch_size,
                    self._beam_width,
                    self._end_token,
                    self._length_penalty_weight,
                    self._coverage_penalty_weight,
                )
            inputs = tf.cond(
                tf.reduce_all(state.finished),
                lambda: self._start_inputs,
                lambda: self._embedding_fn(outputs.predicted_ids),
            )
        return outputs, state, inputs, state.finished

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: tf.Tensor) -> tuple[Any, Any]:
        # `sequence_lengths` is not reordered when beams change places, so the state's lengths are used.
        lengths, parents = final_state.lengths, outputs.parent_ids
        longest = tf.cast(tf.reduce_max(lengths, 1), tf.int32)
        paths = gather_tree(outputs.predicted_ids, parents, longest, self._end_token)
        if self._reorder_tensor_arrays:
            cell_state = tf.nest.map_structure(
                lambda part: self._maybe_sort_array_beams(part, parents, lengths), final_state.cell_state
            )
            final_state = final_state._replace(cell_state=cell_state)
        return FinalBeamSearchDecoderOutput(paths, outputs), final_state

    def _ops_of_a_choice(self, cell_state: Any) -> int:
        """How many ops 1.15 built to choose the next beams, and to reorder each part of the cell's state."""
        reordering = sum(23 if has_beams(part) else 2 for part in tf.nest.flatten(cell_state))
        return 126 + reordering + (0 if _is_zero(self._length_penalty_weight) else 6)

    def _rnn_output_size(self) -> Any:
        return projected_size(self._cell.output_size, self._output_layer)

    def _merge_batch_beams(self, t: tf.Tensor, s: Any = None) -> tf.Tensor:
        """`[batch, beam, ...]` as `[batch * beam, ...]`. `s` is the size of the rest, as a cell would give it."""
        return _with_leading_axes(t, 2, [self._batch_size * self._beam_width], s)

    def _split_batch_beams(self, t: tf.Tensor, s: Any = None) -> tf.Tensor:
        """`[batch * beam, ...]` as `[batch, beam, ...]`: the inverse of `_merge_batch_beams`."""
        return _with_leading_axes(t, 1, [self._batch_size, self._beam_width], s)

    def _maybe_merge_batch_beams(self, t: Any, s: Any) -> Any:
        return self._merge_batch_beams(t, s) if has_beams(t) else t

    def _maybe_split_batch_beams(self, t: Any, s: Any) -> Any:
        return self._split_batch_beams(t, s) if has_beams(t) else t

    def _maybe_sort_array_beams(self, t: Any, parent_ids: tf.Tensor, sequence_length: tf.Tensor) -> Any:
        """An array with a row for each beam, such as an alignment history, as a tensor in the last beams' order."""
        if not isinstance(t, tf.TensorArray):
            return t
        batch, width = tf.get_static_value(self._batch_size), self._beam_width
        merged = None if batch is None else batch * width
        shape = t.element_shape
        if shape.rank and (shape[:1].is_compatible_with([merged]) or shape[:2].is_compatible_with([batch, width])):
            return gather_tree_from_array(t.stack(), parent_ids, sequence_length)
        tf.logging.warning("A TensorArray of shape %s has no row for each beam, so its order is unchanged.", shape)
        return t


def _with_leading_axes(tensor: tf.Tensor, count: int, sizes: list[Any], rest: Any) -> tf.Tensor:
    """Reshapes the first `count` axes to `sizes`, and keeps all that is known of the others."""
    known = tf.TensorShape([tf.get_static_value(size) for size in sizes])
    old = tensor.shape[:count]
    if known.is_fully_defined() and old.is_fully_defined() and known.num_elements() != old.num_elements():
        raise ValueError(
            f"A tensor of shape {tensor.shape} does not have a row for each of {known} beams. "
            "Pass the initial state through tile_batch, or ask zero_state for batch_size * beam_width."
        )
    reshaped = tf.reshape(tensor, tf.concat([sizes, tf.shape(tensor)[count:]], 0))
    reshaped.set_shape(known.concatenate(tensor.shape[count:]))
    if rest is not None and not tf.is_tensor(rest):
        reshaped.set_shape(known.concatenate(rest))
    return reshaped
