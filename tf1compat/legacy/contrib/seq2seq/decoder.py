"""Restores tf.contrib.seq2seq.Decoder and dynamic_decode."""

import abc
import contextlib
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn import _should_cache, _transpose_batch_time
from tf_keras.src.layers.rnn.legacy_cells import _zero_state_tensors

from tf1compat.legacy.contrib.rnn.shapes import with_rank
from tf1compat.legacy.seeds import ledger

__all__ = ["Decoder", "_create_zero_outputs", "_transpose_batch_time", "_zero_state_tensors", "dynamic_decode"]


class Decoder(metaclass=abc.ABCMeta):
    """What `dynamic_decode` runs. Inputs, outputs and states may be nested."""

    @property
    def batch_size(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define batch_size.")

    @property
    def output_size(self) -> Any:
        """The shape of each output, without the batch."""
        raise NotImplementedError(f"{type(self).__name__} must define output_size.")

    @property
    def output_dtype(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define output_dtype.")

    @property
    def tracks_own_finished(self) -> bool:
        """Whether `step` alone decides which entries have finished. Beam search must, since it reorders them."""
        return False

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> tuple[Any, ...]:
        """Which entries have finished already, the first inputs, and the first state."""

    @abc.abstractmethod
    def step(self, time: tf.Tensor, inputs: Any, state: Any, name: str | None = None) -> tuple[Any, ...]:
        """The outputs, the next state, the next inputs, and which entries have finished."""

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: tf.Tensor) -> tuple[Any, Any]:
        """May rework the time-major outputs and the last state. `dynamic_decode` goes on if it is not implemented."""
        raise NotImplementedError


class _Progress(NamedTuple):
    time: tf.Tensor
    outputs: Any
    state: Any
    inputs: Any
    finished: tf.Tensor
    lengths: tf.Tensor


def dynamic_decode(
    decoder: Decoder,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
    **kwargs: Any,
) -> tuple[Any, Any, tf.Tensor]:
    """Steps until every entry has finished, and returns the outputs, the last state and the lengths.

    With `impute_finished`, an entry that has finished keeps its state and emits zeros. `kwargs` were for the
    Keras-style decoders, and do nothing to a `Decoder`.
    """
    if not isinstance(decoder, Decoder):
        raise TypeError(f"dynamic_decode needs a Decoder, not a {type(decoder).__name__}.")
    with tf.variable_scope(scope, "decoder") as variables:
        if variables.caching_device is None and _should_cache():
            # Reads each variable once for the whole loop.
            variables.set_caching_device(lambda op: op.device)
        if maximum_iterations is not None:
            maximum_iterations = with_rank(maximum_iterations, "maximum_iterations", 0, dtype=tf.int32)
        finished, inputs, state = decoder.initialize()
        zeros = _create_zero_outputs(decoder.output_size, decoder.output_dtype, decoder.batch_size)
        if maximum_iterations is not None:
            ledger.add(3)  # 1.15 also marked every entry as finished if the limit was 0
        start = _Progress(
            tf.constant(0), _output_arrays(decoder), state, inputs, finished, tf.zeros_like(finished, tf.int32)
        )
        end = tf.while_loop(
            lambda *progress: tf.logical_not(tf.reduce_all(_Progress(*progress).finished)),
            lambda *progress: tuple(_advance(decoder, _Progress(*progress), zeros if impute_finished else None)),
            tuple(start),
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=maximum_iterations,
        )
        _, arrays, state, _, _, lengths = end
        outputs = tf.nest.map_structure(lambda array: array.stack(), arrays)
        with contextlib.suppress(NotImplementedError):
            outputs, state = decoder.finalize(outputs, state, lengths)
        if not output_time_major:
            outputs = tf.nest.map_structure(_transpose_batch_time, outputs)
    return outputs, state, lengths


def _output_arrays(decoder: Decoder) -> Any:
    def array(size: Any, dtype: tf.DType) -> tf.TensorArray:
        batch, shape = decoder.batch_size, None
        # Custom decoders often declare inexact sizes, such as [] for any ids. Then the first write sets the shape.
        if isinstance(size, tf.TensorShape) and size.rank != 0:
            shape = tf.TensorShape([tf.get_static_value(tf.convert_to_tensor(batch))]).concatenate(size)
        return tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=shape)

    return tf.nest.map_structure(array, decoder.output_size, decoder.output_dtype)


def _advance(decoder: Decoder, last: _Progress, zeros: Any) -> _Progress:
    """One step. With `zeros`, finished entries emit those and keep their state."""
    outputs, state, inputs, finished = decoder.step(last.time, last.inputs, last.state)
    for old, new in ((last.outputs, outputs), (last.state, state), (last.inputs, inputs)):
        tf.nest.assert_same_structure(old, new)
    if not decoder.tracks_own_finished:
        finished = tf.logical_or(finished, last.finished)
    if zeros is not None:
        outputs = tf.nest.map_structure(lambda zero, new: tf.where(last.finished, zero, new), zeros, outputs)
        state = tf.nest.map_structure(lambda old, new: _keep_finished(last.finished, old, new), last.state, state)
    arrays = tf.nest.map_structure(lambda array, new: array.write(last.time, new), last.outputs, outputs)
    lengths = tf.where(~last.finished, tf.fill(tf.shape(last.lengths), last.time + 1), last.lengths)
    return _Progress(last.time + 1, arrays, state, inputs, finished, lengths)


def _keep_finished(finished: tf.Tensor, old: Any, new: Any) -> Any:
    """A part of the state, unchanged for finished entries. TensorArrays and scalars are always updated."""
    if isinstance(old, tf.TensorArray):
        return new
    new.set_shape(old.shape)
    return new if new.shape.rank == 0 else tf.where(finished, old, new)


def _create_zero_outputs(size: Any, dtype: Any, batch_size: Any) -> Any:
    """Zero outputs for one step. Scripts that write their own loop around a decoder import it."""
    return tf.nest.map_structure(lambda each, its_dtype: _zero_state_tensors(each, batch_size, its_dtype), size, dtype)
