"""Restores the monotonic attention of tf.contrib.seq2seq, which only moves forward (Raffel et al., 2017)."""

import functools
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import size_along
from tf1compat.legacy.contrib.seq2seq.attention_mechanisms import (
    Alignment,
    _BaseAttentionMechanism,
    additive_score,
    multiplicative_score,
    projection,
)

__all__ = [
    "BahdanauMonotonicAttention",
    "LuongMonotonicAttention",
    "_BaseMonotonicAttentionMechanism",
    "_monotonic_probability_fn",
    "monotonic_attention",
    "safe_cumprod",
]

_SMALLEST_DIVISOR = 1e-10


def safe_cumprod(x: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """`tf.cumprod` of probabilities, through logarithms so that a zero gives no NaN in the gradient."""
    with tf.name_scope("SafeCumprod"):
        x = tf.convert_to_tensor(x, name="x")
        positive = tf.clip_by_value(x, np.finfo(x.dtype.as_numpy_dtype).tiny, 1)
        return tf.exp(tf.cumsum(tf.log(positive), *args, **kwargs))


def monotonic_attention(p_choose_i: Any, previous_attention: Any, mode: str) -> tf.Tensor:
    """The chance of stopping at each position, moving on from the last alignments and stopping with `p_choose_i`.

    "recursive" is exact, "parallel" is its faster closed form, and "hard" needs all values to be 0 or 1.
    """
    stop, previous = tf.convert_to_tensor(p_choose_i), tf.convert_to_tensor(previous_attention)
    if mode == "recursive":
        batch = size_along(stop, 0)
        passed = tf.concat([tf.ones([batch, 1], stop.dtype), 1 - stop[:, :-1]], 1)
        reached = tf.scan(
            lambda before, step: tf.reshape(step[0] * before + step[1], [batch]),
            (tf.transpose(passed), tf.transpose(previous)),
            tf.zeros([batch], stop.dtype),
        )
        return stop * tf.transpose(reached)
    if mode == "parallel":
        survived = safe_cumprod(1 - stop, axis=1, exclusive=True)
        return stop * survived * tf.cumsum(previous / tf.clip_by_value(survived, _SMALLEST_DIVISOR, 1.0), 1)
    if mode == "hard":
        stop *= tf.cumsum(previous, 1)
        return stop * tf.cumprod(1 - stop, 1, exclusive=True)
    raise ValueError(f"mode must be 'recursive', 'parallel' or 'hard', not {mode!r}.")


def _monotonic_probability_fn(
    score: tf.Tensor, previous_alignments: tf.Tensor, sigmoid_noise: float, mode: str, seed: int | None = None
) -> tf.Tensor:
    """Alignments from scores. Noise in training pushes the choices towards 0 and 1."""
    if sigmoid_noise > 0:
        score += sigmoid_noise * tf.random_normal(tf.shape(score), dtype=score.dtype, seed=seed)
    stop = tf.cast(score > 0, score.dtype) if mode == "hard" else tf.sigmoid(score)
    return monotonic_attention(stop, previous_alignments, mode)


class _BaseMonotonicAttentionMechanism(_BaseAttentionMechanism):
    _score_bias_init: Any

    def initial_alignments(self, batch_size: Any, dtype: tf.DType) -> tf.Tensor:
        """Puts all attention on the first position of the memory."""
        return tf.one_hot(tf.zeros([batch_size], tf.int32), self._alignments_size, dtype=dtype)

    def _align(self, score: tf.Tensor, state: tf.Tensor) -> Alignment:
        bias = tf.get_variable("attention_score_bias", dtype=score.dtype, initializer=self._score_bias_init)
        alignments = self._probability_fn(score + bias, state)
        return alignments, alignments


class BahdanauMonotonicAttention(_BaseMonotonicAttentionMechanism):
    """Monotonic attention with additive scores."""

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: Any = 0.0,
        mode: str = "parallel",
        dtype: tf.DType | None = None,
        name: str = "BahdanauMonotonicAttention",
    ) -> None:
        super().__init__(
            query_layer=projection(num_units, "query_layer", dtype),
            memory=memory,
            probability_fn=_probability_fn(sigmoid_noise, mode, sigmoid_noise_seed),
            memory_sequence_length=memory_sequence_length,
            memory_layer=projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._normalize = normalize
        self._score_bias_init = score_bias_init
        self._name = name

    def __call__(self, query: tf.Tensor, state: tf.Tensor) -> Alignment:
        with tf.variable_scope(None, "bahdanau_monotonic_attention", [query]):
            return self._align(additive_score(self, query, self._num_units, self._normalize), state)


class LuongMonotonicAttention(_BaseMonotonicAttentionMechanism):
    """Monotonic attention with multiplicative scores."""

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: Any = 0.0,
        mode: str = "parallel",
        dtype: tf.DType | None = None,
        name: str = "LuongMonotonicAttention",
    ) -> None:
        super().__init__(
            query_layer=None,
            memory=memory,
            probability_fn=_probability_fn(sigmoid_noise, mode, sigmoid_noise_seed),
            memory_sequence_length=memory_sequence_length,
            memory_layer=projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._scale = scale
        self._score_bias_init = score_bias_init
        self._name = name

    def __call__(self, query: tf.Tensor, state: tf.Tensor) -> Alignment:
        with tf.variable_scope(None, "luong_monotonic_attention", [query]):
            return self._align(multiplicative_score(query, self._keys, self._scale), state)


def _probability_fn(noise: float, mode: str, seed: int | None) -> functools.partial[tf.Tensor]:
    return functools.partial(_monotonic_probability_fn, sigmoid_noise=noise, mode=mode, seed=seed)
