"""Restores tf.contrib.seq2seq.TrainingHelper, and the helpers for scheduled sampling (Bengio et al., 2015)."""

# In 1.15, TrainingHelper's methods had other parameters than those of its base and its subclasses.
# mypy: disable-error-code="override"

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn import _transpose_batch_time

from tf1compat.legacy.contrib.rnn.shapes import with_rank
from tf1compat.legacy.contrib.seq2seq.helpers import Next, Start, StoredSizesHelper
from tf1compat.legacy.contrib.seq2seq.layer_arguments import embedding_function
from tf1compat.legacy.contrib.seq2seq.sampling import categorical_sample
from tf1compat.legacy.seeds import ledger

__all__ = [
    "ScheduledEmbeddingTrainingHelper",
    "ScheduledOutputTrainingHelper",
    "TrainingHelper",
    "_transpose_batch_time",
    "_unstack_ta",
]

_NOT_SAMPLED = -1


class TrainingHelper(StoredSizesHelper):
    """Reads each step's inputs from `inputs`. Its samples are the likeliest ids, and are not fed back."""

    def __init__(self, inputs: Any, sequence_length: Any, time_major: bool = False, name: str | None = None) -> None:
        with tf.name_scope(name, "TrainingHelper"):
            self._inputs = tf.convert_to_tensor(inputs, name="inputs")
            steps = self._inputs if time_major else _transpose_batch_time(self._inputs)
            self._input_tas = _unstack_ta(steps)
            self._zero_inputs = tf.zeros_like(steps[0])
            self._sequence_length = with_rank(sequence_length, "sequence_length", 1)
            self._batch_size = tf.size(sequence_length)

    @property
    def inputs(self) -> tf.Tensor:
        return self._inputs

    @property
    def sequence_length(self) -> tf.Tensor:
        return self._sequence_length

    def initialize(self, name: str | None = None) -> Start:
        with tf.name_scope(name, "TrainingHelperInitialize"):
            return self._true_inputs(0)

    def sample(self, time: tf.Tensor, outputs: Any, name: str | None = None, **unused_kwargs: Any) -> tf.Tensor:
        with tf.name_scope(name, "TrainingHelperSample"):
            return tf.cast(tf.argmax(outputs, -1), tf.int32)

    def next_inputs(
        self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None, **unused_kwargs: Any
    ) -> Next:
        with tf.name_scope(name, "TrainingHelperNextInputs"):
            return *self._true_inputs(time + 1), state

    def _true_inputs(self, time: Any) -> Start:
        finished = tf.cast(self._sequence_length, tf.int32) <= time

        def read() -> Any:
            return tf.nest.map_structure(lambda array: array.read(time), self._input_tas)

        # Once all have finished, there may be no step left to read.
        return finished, tf.cond(tf.reduce_all(finished), lambda: self._zero_inputs, read)


class _ScheduledHelper(TrainingHelper):
    _sampling_probability: tf.Tensor

    def _draw_sampled_entries(self, seed: int | None) -> tf.Tensor:
        """Draws which entries of the batch are fed a sample at this step, in place of the true input."""
        chance = self._sampling_probability
        # 1.15 computed the shape of the draws in the graph, both before and after making them.
        ledger.add(16)
        chosen = tf.random_uniform([self.batch_size], dtype=chance.dtype, seed=seed) < chance
        ledger.add(8)
        return chosen


class ScheduledEmbeddingTrainingHelper(_ScheduledHelper):
    """Sometimes feeds the embedding of a drawn token in place of the true input. Elsewhere the sample id is -1."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        embedding: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        scheduling_seed: int | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn = embedding_function(embedding)
        self._sampling_probability = with_rank(sampling_probability, "sampling_probability", 0, 1)
        self._seed = seed
        self._scheduling_seed = scheduling_seed

    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        with tf.name_scope(name, "ScheduledEmbeddingTrainingHelperSample"):
            chosen = self._draw_sampled_entries(self._scheduling_seed)
            drawn = categorical_sample(outputs, seed=self._seed)
            return tf.where(chosen, drawn, tf.fill([self.batch_size], _NOT_SAMPLED))

    def next_inputs(self, time: tf.Tensor, outputs: Any, state: Any, sample_ids: Any, name: str | None = None) -> Next:
        def mixed() -> tf.Tensor:
            masks = sample_ids > _NOT_SAMPLED, sample_ids <= _NOT_SAMPLED
            return _mix(truth, masks, sample_ids, lambda ids, _: self._embedding_fn(ids))

        with tf.name_scope(name, "ScheduledEmbeddingTrainingHelperNextInputs"):
            finished, truth = self._true_inputs(time + 1)
            return finished, tf.cond(tf.reduce_all(finished), lambda: truth, mixed), state


class ScheduledOutputTrainingHelper(_ScheduledHelper):
    """Sometimes feeds the output itself in place of the true input. The sample id is 1 there, and 0 elsewhere.

    `auxiliary_inputs` are appended to whichever is fed.
    """

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        next_inputs_fn: Callable[[tf.Tensor], tf.Tensor] | None = None,
        auxiliary_inputs: Any = None,
        name: str | None = None,
    ) -> None:
        self._auxiliary_input_tas = None
        if auxiliary_inputs is not None:
            auxiliary = tf.convert_to_tensor(auxiliary_inputs, name="auxiliary_inputs")
            inputs = tf.concat([inputs, auxiliary], -1)
            self._auxiliary_input_tas = _unstack_ta(auxiliary if time_major else _transpose_batch_time(auxiliary))
        super().__init__(inputs, sequence_length, time_major, name)
        self._sampling_probability = with_rank(sampling_probability, "sampling_probability", 0, 1)
        self._seed = seed
        self._next_inputs_fn = next_inputs_fn

    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        with tf.name_scope(name, "ScheduledOutputTrainingHelperSample"):
            return tf.cast(self._draw_sampled_entries(self._seed), tf.int32)

    def next_inputs(self, time: tf.Tensor, outputs: Any, state: Any, sample_ids: Any, name: str | None = None) -> Next:
        def fed_back(values: tf.Tensor, rows: tf.Tensor | None = None) -> tf.Tensor:
            if self._next_inputs_fn is not None:
                values = self._next_inputs_fn(values)
            if self._auxiliary_input_tas is None:
                return values
            auxiliary = self._auxiliary_input_tas.read(time + 1)
            return tf.concat([values, auxiliary if rows is None else tf.gather_nd(auxiliary, rows)], -1)

        def mixed() -> tf.Tensor:
            if self._next_inputs_fn is None:
                return tf.where(chosen, fed_back(outputs), truth)
            return _mix(truth, (chosen, ~chosen), outputs, fed_back)

        with tf.name_scope(name, "ScheduledOutputTrainingHelperNextInputs"):
            finished, truth = self._true_inputs(time + 1)
            chosen = tf.cast(sample_ids, tf.bool)
            return finished, tf.cond(tf.reduce_all(finished) | ~tf.reduce_any(chosen), lambda: truth, mixed), state


def _mix(
    truth: tf.Tensor, masks: tuple[tf.Tensor, tf.Tensor], source: tf.Tensor, as_inputs: Callable[..., tf.Tensor]
) -> tf.Tensor:
    """`as_inputs(those rows of source, their indices)` in the rows of the first mask, and `truth` in the second's."""
    rows = [tf.cast(tf.where(mask), tf.int32) for mask in masks]
    chosen, kept = map(tf.gather_nd, (source, truth), rows)
    chosen, shape = as_inputs(chosen, rows[0]), tf.shape(truth)
    return tf.scatter_nd(rows[0], chosen, shape) + tf.scatter_nd(rows[1], kept, shape)


def _unstack_ta(inp: tf.Tensor) -> tf.TensorArray:
    return tf.TensorArray(inp.dtype, tf.shape(inp)[0], element_shape=inp.shape[1:]).unstack(inp)
