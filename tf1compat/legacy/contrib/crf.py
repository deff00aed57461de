"""Restores tf.contrib.crf: linear-chain conditional random fields (Lafferty et al., 2001).

Unary scores are `[batch, time, tags]`. `transition_params[i, j]` scores tag `j` straight after tag `i`.
"""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.shapes import known_width, size_along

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
    inputs = tf.convert_to_tensor(inputs)
    if transition_params is None:
        transition_params = tf.get_variable("transitions", [known_width(inputs.shape, rank=3)] * 2, inputs.dtype)
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


def crf_sequence_score(inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The unnormalized score of each tag sequence."""
    unary = crf_unary_score(tag_indices, sequence_lengths, inputs)
    return unary + crf_binary_score(tag_indices, sequence_lengths, transition_params)


def crf_unary_score(tag_indices: Any, sequence_lengths: Any, inputs: Any) -> tf.Tensor:
    tags, within = _masked_tags(tag_indices, sequence_lengths)
    return _masked_sum(tf.gather(inputs, tags, axis=2, batch_dims=2), within)


def crf_binary_score(tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    tags, within = _masked_tags(tag_indices, sequence_lengths)
    return _masked_sum(tf.gather_nd(transition_params, tf.stack([tags[:, :-1], tags[:, 1:]], 2)), within[:, 1:])


def crf_multitag_sequence_score(
    inputs: Any, tag_bitmap: Any, sequence_lengths: Any, transition_params: Any
) -> tf.Tensor:
    """The log of the summed weights of all sequences that use only the tags that `tag_bitmap` allows."""
    inputs = tf.convert_to_tensor(inputs)
    allowed = tf.where_v2(tag_bitmap, inputs, tf.constant(-np.inf, inputs.dtype))
    return crf_log_norm(allowed, sequence_lengths, transition_params)


def crf_log_norm(inputs: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The log of the partition function, by the forward algorithm. It is 0 for an empty sequence."""
    inputs = tf.convert_to_tensor(inputs)
    lengths = _clip_lengths(sequence_lengths, inputs)
    _, alphas = _forward(CrfForwardRnnCell(transition_params), inputs, lengths, inputs.dtype)
    log_norm = tf.reduce_logsumexp(alphas, 1)
    return tf.where(lengths > 0, log_norm, tf.zeros_like(log_norm))


def crf_decode(potentials: Any, transition_params: Any, sequence_length: Any) -> tuple[tf.Tensor, tf.Tensor]:
    """The best tags of each sequence, padded with 0, and their score: Viterbi's algorithm in the graph."""
    potentials = tf.convert_to_tensor(potentials)
    lengths = _clip_lengths(sequence_length, potentials)
    forward = CrfDecodeForwardRnnCell(transition_params)
    pointers, scores = _forward(forward, potentials, lengths, tf.int32)
    last_tags = tf.argmax(scores, 1, output_type=tf.int32)[:, None]
    moves = tf.maximum(lengths - 1, 0)
    earlier_tags, _ = tf.nn.dynamic_rnn(
        CrfDecodeBackwardRnnCell(forward.output_size), tf.reverse_sequence(pointers, moves, 1), moves, last_tags
    )
    backwards = tf.concat([last_tags, earlier_tags[:, :-1, 0]], 1)
    return tf.reverse_sequence(backwards, lengths, 1), tf.reduce_max(scores, 1)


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
        return tf.argmax(paths, 1, output_type=tf.int32), inputs + tf.reduce_max(paths, 1)


class CrfDecodeBackwardRnnCell(RNNCell):
    """One step of the backward pass of Viterbi's algorithm, which follows the pointers to the best previous tags."""

    state_size = output_size = 1

    def __init__(self, num_tags: int) -> None:
        super().__init__()
        self._num_tags = num_tags

    def __call__(self, inputs: tf.Tensor, state: tf.Tensor, scope: Any = None) -> Step:
        tags = tf.gather(inputs, state, batch_dims=1)
        return tags, tags


def _forward(cell: _TransitionCell, scores: tf.Tensor, lengths: tf.Tensor, output_dtype: tf.DType) -> Step:
    """Starts from the first scores, and runs `cell` over the others."""
    # The first scores come again at the end, where they are never used, so that the loop has a step even if time is 1.
    later = tf.concat([scores[:, 1:], scores[:, :1]], 1)
    later.set_shape(scores.shape)
    return tf.nn.dynamic_rnn(cell, later, tf.maximum(lengths - 1, 0), scores[:, 0], output_dtype)


def _clip_lengths(lengths: Any, scores: tf.Tensor) -> tf.Tensor:
    """Limits the lengths to the time axis, because scripts that truncate sequences often keep the old lengths."""
    return tf.minimum(tf.cast(lengths, tf.int32), size_along(scores, 1))


def _masked_tags(tag_indices: Any, lengths: Any) -> tuple[tf.Tensor, tf.Tensor]:
    """The tags with their padding set to 0, since it may not be a valid tag, and the mask of the real tags."""
    tags = tf.convert_to_tensor(tag_indices)
    within = tf.sequence_mask(lengths, size_along(tags, 1))
    return tags * tf.cast(within, tags.dtype), within


def _masked_sum(scores: tf.Tensor, within: tf.Tensor) -> tf.Tensor:
    return tf.reduce_sum(scores * tf.cast(within, scores.dtype), 1)
