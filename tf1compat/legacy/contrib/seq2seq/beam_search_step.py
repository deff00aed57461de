"""One step of BeamSearchDecoder, with the length and coverage penalties of Wu et al. (2016)."""

from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import as_list, size_along, with_rank
from tf1compat.legacy.contrib.seq2seq.attention_wrapper import AttentionWrapperState
from tf1compat.legacy.contrib.seq2seq.beam_search_ops import has_beams

__all__ = [
    "BeamSearchDecoderOutput",
    "BeamSearchDecoderState",
    "_beam_search_step",
    "_get_scores",
    "_length_penalty",
    "_mask_probs",
    "attention_probs_from_attn_state",
    "get_attention_probs",
]


class BeamSearchDecoderState(NamedTuple):
    cell_state: Any
    log_probs: Any
    finished: Any
    lengths: Any
    accumulated_attention_probs: Any


class BeamSearchDecoderOutput(NamedTuple):
    scores: Any
    predicted_ids: Any
    parent_ids: Any


def _beam_search_step(
    time: tf.Tensor,
    logits: tf.Tensor,
    next_cell_state: Any,
    beam_state: BeamSearchDecoderState,
    batch_size: Any,
    beam_width: int,
    end_token: Any,
    length_penalty_weight: Any,
    coverage_penalty_weight: Any,
) -> tuple[BeamSearchDecoderOutput, BeamSearchDecoderState]:
    """Extends every beam by every token of the `[batch, beam, vocabulary]` logits, and keeps the best."""
    vocabulary = size_along(logits, 2)
    finished, alive = beam_state.finished, tf.logical_not(beam_state.finished)
    log_probs = beam_state.log_probs[:, :, None] + _mask_probs(tf.nn.log_softmax(logits), end_token, finished)
    # The end token counts in a beam's length, but not in the length that is penalized at this step.
    grows = alive[:, :, None] & tf.not_equal(tf.range(vocabulary), end_token)
    scored_lengths = beam_state.lengths[:, :, None] + tf.cast(grows, tf.int64)
    coverage = get_attention_probs(next_cell_state, coverage_penalty_weight)
    if coverage is not None:
        coverage = beam_state.accumulated_attention_probs + coverage * tf.cast(alive, coverage.dtype)[:, :, None]
    scores = _get_scores(log_probs, scored_lengths, length_penalty_weight, coverage_penalty_weight, finished, coverage)

    candidates = [batch_size, beam_width * vocabulary]
    best_scores, best = tf.nn.top_k(tf.reshape(scores, candidates), beam_width)
    parents, tokens = best // vocabulary, best % vocabulary

    def inherited(part: Any) -> Any:
        if not has_beams(part):
            return part
        chosen = tf.gather(part, parents, axis=1, batch_dims=1)
        chosen.set_shape(part.shape)
        return chosen

    state = BeamSearchDecoderState(
        cell_state=tf.nest.map_structure(inherited, next_cell_state),
        log_probs=tf.gather(tf.reshape(log_probs, candidates), best, axis=1, batch_dims=1),
        finished=inherited(finished) | tf.equal(tokens, end_token),
        lengths=inherited(beam_state.lengths + tf.cast(alive, tf.int64)),
        accumulated_attention_probs=() if coverage is None else inherited(coverage),
    )
    return BeamSearchDecoderOutput(best_scores, tokens, parents), state


def _mask_probs(probs: tf.Tensor, eos_token: Any, finished: tf.Tensor) -> tf.Tensor:
    """Log-probabilities in which a finished beam can only repeat the end token, at no cost."""
    only_the_end = tf.one_hot(eos_token, size_along(probs, 2), 0.0, probs.dtype.min, dtype=probs.dtype)
    return tf.where_v2(tf.expand_dims(finished, 2), only_the_end, probs)


def _get_scores(
    log_probs: tf.Tensor,
    sequence_lengths: tf.Tensor,
    length_penalty_weight: Any,
    coverage_penalty_weight: Any,
    finished: tf.Tensor,
    accumulated_attention_probs: tf.Tensor | None,
) -> tf.Tensor:
    """The scores by which beams are ranked. The coverage penalty applies only to finished beams."""
    scores = log_probs / tf.cast(_length_penalty(sequence_lengths, length_penalty_weight), log_probs.dtype)
    if _is_zero(coverage_penalty_weight):
        return scores
    if accumulated_attention_probs is None:
        raise ValueError("A coverage penalty needs the accumulated attention probabilities.")
    covered = tf.minimum(accumulated_attention_probs, 1.0)
    # Padding gets no attention at all, and must cost nothing.
    penalty = tf.reduce_sum(tf.log(tf.where(tf.equal(covered, 0.0), tf.ones_like(covered), covered)), 2)
    weight = tf.cast(with_rank(coverage_penalty_weight, "coverage_penalty_weight", 0), scores.dtype)
    return scores + (weight * penalty * tf.cast(finished, scores.dtype))[:, :, None]


def _length_penalty(sequence_lengths: tf.Tensor, penalty_factor: Any) -> Any:
    if _is_zero(penalty_factor):
        return 1.0
    exponent = tf.cast(with_rank(penalty_factor, "length_penalty_weight", 0), tf.float32)
    return ((5 + tf.cast(sequence_lengths, tf.float32)) / 6) ** exponent


def get_attention_probs(next_cell_state: Any, coverage_penalty_weight: Any) -> tf.Tensor | None:
    """The mean alignments of the cell or of its layers, or None if there is no coverage penalty."""
    if _is_zero(coverage_penalty_weight):
        return None
    states = [next_cell_state, *as_list(next_cell_state)]
    layers = [attention_probs_from_attn_state(state) for state in states if isinstance(state, AttentionWrapperState)]
    if not layers:
        raise ValueError("coverage_penalty_weight must be 0 for a cell that has no AttentionWrapper.")
    return tf.reduce_mean(layers, 0)


def attention_probs_from_attn_state(attention_state: AttentionWrapperState) -> tf.Tensor:
    """The mean alignments of a wrapper's mechanisms."""
    return tf.reduce_mean(as_list(attention_state.alignments), 0)


def _is_zero(weight: Any) -> bool:
    """Whether a weight is known to be 0 when the graph is built."""
    return bool(tf.get_static_value(weight) == 0)
