"""Restores tf.contrib.crf: linear-chain conditional random fields (Lafferty et al., 2001).

Unary scores are `[batch, time, tags]`. `transition_params[i, j]` scores tag `j` straight after tag `i`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.shapes import known_width, size_along
from tf1compat.legacy.contrib.seeds.counting import counted_as, unmeasured

__all__ = [
    "CrfDecodeBackwardRnnCell",
    "CrfDecodeForwardRnnCell",
    "CrfForwardRnnCell",
    "crf_binary_score",
    "crf_decode",
    "crf_log_likelihood",
    "crf_log_norm",
    "crf_multitag_sequence_score",
    "crf_sequence_score",
    "crf_unary_score",
    "viterbi_decode",
]


def crf_log_likelihood(
    inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any = None
) -> tuple[tf.Tensor, Any]:
    """The log-probability of each tag sequence, and the transitions: by default, the variable `transitions`."""
    (inputs,) = _as_tensors(inputs)
    if transition_params is None:
        transition_params = tf.get_variable("transitions", [known_width(inputs.shape, rank=3)] * 2, inputs.dtype)
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


def crf_sequence_score(inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The unnormalized score of each tag sequence."""
    inputs, tags, lengths = _as_tensors(inputs, tag_indices, sequence_lengths)

    def one_step() -> tf.Tensor:
        with counted_as(12, inputs, tags, lengths):
            rows = tf.range(size_along(inputs, 0), dtype=tags.dtype)
            cells = tf.stack([rows, tags[:, 0] * tf.cast(lengths > 0, tags.dtype)], 1)
        return _zero_if_empty(tf.gather_nd(tf.squeeze(inputs, [1]), cells), lengths)

    def several_steps() -> tf.Tensor:
        return crf_unary_score(tags, lengths, inputs) + crf_binary_score(tags, lengths, transition_params)

    return _by_time_axis(inputs, one_step, several_steps)


def crf_unary_score(tag_indices: Any, sequence_lengths: Any, inputs: Any) -> tf.Tensor:
    inputs, tags, lengths = _as_tensors(inputs, tag_indices, sequence_lengths)
    within = tf.sequence_mask(lengths, tf.shape(tags)[1], inputs.dtype)
    with counted_as(33 + (tags.dtype == tf.int64), inputs):
        flat_tags = tf.reshape(_without_padding(tags, within), [-1])
        starts = tf.range(tf.size(flat_tags)) * size_along(inputs, 2)
        positions, shape = starts + tf.cast(flat_tags, tf.int32), tf.shape(inputs)[:2]
    return tf.reduce_sum(tf.reshape(tf.gather(tf.reshape(inputs, [-1]), positions), shape) * within, 1)


def crf_binary_score(tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    tags, lengths = _as_tensors(tag_indices, sequence_lengths)
    flat_scores = tf.reshape(transition_params, [-1])
    within = tf.sequence_mask(lengths, tf.shape(tags)[1], flat_scores.dtype)
    with counted_as(18):
        tags = _without_padding(tags, within)
        moves = tags[:, :-1] * tf.shape(transition_params, out_type=tags.dtype)[0] + tags[:, 1:]
    return tf.reduce_sum(tf.gather(flat_scores, moves) * tf.slice(within, [0, 1], [-1, -1]), 1)


def crf_multitag_sequence_score(
    inputs: Any, tag_bitmap: Any, sequence_lengths: Any, transition_params: Any
) -> tf.Tensor:
    """The log of the summed weights of all sequences that use only the tags that `tag_bitmap` allows."""
    unmeasured()
    inputs = tf.convert_to_tensor(inputs)
    allowed = tf.where_v2(tag_bitmap, inputs, tf.constant(-np.inf, inputs.dtype))
    return crf_log_norm(allowed, sequence_lengths, transition_params)


def crf_log_norm(inputs: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The log of the partition function, by the forward algorithm. It is 0 for an empty sequence."""
    inputs, lengths = _as_tensors(inputs, sequence_lengths)
    first = _first_step(inputs)

    def total(alphas: tf.Tensor) -> tf.Tensor:
        return _zero_if_empty(tf.reduce_logsumexp(alphas, [1]), lengths)

    def several_steps() -> tf.Tensor:
        cell = CrfForwardRnnCell(transition_params)
        return total(tf.nn.dynamic_rnn(cell, _later_steps(inputs), _moves(lengths), first, inputs.dtype)[1])

    return _by_time_axis(inputs, lambda: total(first), several_steps)


def crf_decode(potentials: Any, transition_params: Any, sequence_length: Any) -> tuple[tf.Tensor, tf.Tensor]:
    """The best tags of each sequence, padded with 0, and their score: Viterbi's algorithm in the graph."""
    potentials, given_lengths = _as_tensors(potentials, sequence_length)

    def best(scores: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return tf.expand_dims(tf.cast(tf.argmax(scores, 1), tf.int32), 1), tf.reduce_max(scores, 1)

    def several_steps() -> tuple[tf.Tensor, tf.Tensor]:
        with counted_as(0, given_lengths, potentials):
            # Scripts that truncate sequences often keep the old lengths.
            lengths = tf.minimum(given_lengths, tf.cast(size_along(potentials, 1), given_lengths.dtype))
        forward, moves = CrfDecodeForwardRnnCell(transition_params), _moves(lengths)
        pointers, scores = tf.nn.dynamic_rnn(
            forward, _later_steps(potentials), moves, _first_step(potentials), tf.int32
        )
        last_tags, best_scores = best(scores)
        earlier_tags, _ = tf.nn.dynamic_rnn(
            CrfDecodeBackwardRnnCell(forward.output_size), tf.reverse_sequence(pointers, moves, 1), moves, last_tags
        )
        backwards = tf.concat([last_tags, tf.squeeze(earlier_tags, [2])], 1)
        return tf.reverse_sequence(backwards, lengths, 1), best_scores

    return _by_time_axis(potentials, lambda: best(tf.squeeze(potentials, [1])), several_steps)


def viterbi_decode(score: Any, transition_params: Any) -> tuple[list[Any], Any]:
    """The best tags of one `[time, tags]` sequence and their score, in NumPy."""
    score = np.asarray(score)
    best, pointers = score[0], []
    for unary in score[1:]:
        paths = best[:, None] + transition_params
        pointers.append(paths.argmax(0))
        best = unary + paths.max(0)
    tags = [best.argmax()]
    for pointer in reversed(pointers):
        tags.append(pointer[tags[-1]])
    return tags[::-1], best.max()


class _TransitionCell(RNNCell):
    """A cell whose state has a score for each tag that a path may end in."""

    def __init__(self, transition_params: Any) -> None:
        super().__init__()
        self._transition_params = tf.expand_dims(transition_params, 0)
        self._num_tags = tf.dimension_value(self._transition_params.shape[1])

    @property
    def state_size(self) -> int:
        return self._num_tags

    @property
    def output_size(self) -> int:
        return self._num_tags

    def _path_scores(self, state: tf.Tensor) -> tf.Tensor:
        """The scores of all paths after one more move, as `[batch, from, to]`."""
        return tf.expand_dims(state, 2) + self._transition_params


class CrfForwardRnnCell(_TransitionCell):
    """One step of the forward algorithm, in logarithms."""

    def __call__(self, inputs: tf.Tensor, state: tf.Tensor, scope: Any = None) -> Step:
        alphas = inputs + tf.reduce_logsumexp(self._path_scores(state), 1)
        return alphas, alphas


class CrfDecodeForwardRnnCell(_TransitionCell):
    """One step of Viterbi's algorithm. Its output is the best previous tag for each tag."""

    def __call__(self, inputs: tf.Tensor, state: tf.Tensor, scope: Any = None) -> Step:
        paths = self._path_scores(state)
        return tf.cast(tf.argmax(paths, 1), tf.int32), inputs + tf.reduce_max(paths, 1)


class CrfDecodeBackwardRnnCell(RNNCell):
    """One step of the backward pass of Viterbi's algorithm, which follows the pointers to the best previous tags."""

    state_size = output_size = 1

    def __init__(self, num_tags: int) -> None:
        super().__init__()
        self._num_tags = num_tags

    def __call__(self, inputs: tf.Tensor, state: tf.Tensor, scope: Any = None) -> Step:
        with counted_as(13):
            tags = tf.gather(inputs, state, batch_dims=1)
        return tags, tags


def _as_tensors(*values: Any) -> list[tf.Tensor]:
    # 1.15 made a new constant of an array at each use.
    unmeasured(not all(isinstance(value, tf.Tensor) for value in values))
    return [tf.convert_to_tensor(value) for value in values]


def _by_time_axis(scores: tf.Tensor, one_step: Callable[[], Any], several_steps: Callable[[], Any]) -> Any:
    """A loop over the later steps needs at least one, so a time axis of length 1 takes another branch."""
    steps = size_along(scores, 1)
    is_single = tf.equal(steps, 1)
    if tf.is_tensor(steps):
        return tf.cond(is_single, one_step, several_steps)
    return one_step() if steps == 1 else several_steps()


def _first_step(scores: tf.Tensor) -> tf.Tensor:
    return tf.squeeze(tf.slice(scores, [0, 0, 0], [-1, 1, -1]), [1])


def _later_steps(scores: tf.Tensor) -> tf.Tensor:
    return tf.slice(scores, [0, 1, 0], [-1, -1, -1])


def _moves(lengths: tf.Tensor) -> tf.Tensor:
    return tf.maximum(lengths - 1, 0)


def _without_padding(tags: tf.Tensor, within: tf.Tensor) -> tf.Tensor:
    """Sets the padding to 0, since it may not be a valid tag."""
    return tags * tf.cast(within, tags.dtype)


def _zero_if_empty(scores: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    return tf.where(lengths <= 0, tf.zeros_like(scores), scores)
