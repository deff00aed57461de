"""Restores tf.contrib.seq2seq.LuongAttention, BahdanauAttention and their base classes."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tf_keras.src.layers.rnn.legacy_cells import _zero_state_tensors

from tf1compat.legacy.contrib.rnn.shapes import size_along
from tf1compat.legacy.contrib.seq2seq.attention_scores import (
    _bahdanau_score,
    _luong_score,
    _maybe_mask_score,
    _prepare_memory,
)
from tf1compat.legacy.contrib.seq2seq.layer_arguments import projected, require_layer

__all__ = ["AttentionMechanism", "BahdanauAttention", "LuongAttention", "_BaseAttentionMechanism"]

# The alignments, and the mechanism's next state.
Alignment = tuple[tf.Tensor, Any]
# Makes alignments from the scores and the mechanism's last state.
ProbabilityFunction = Callable[[tf.Tensor, Any], tf.Tensor]
# Makes the keys and values to use from the usual ones.
KeyValueFunction = Callable[[Any, Any], tuple[Any, Any]]


class _KeysAndValues(NamedTuple):
    """Queries are scored against the keys, and the resulting alignments average the values."""

    keys: Any
    values: Any


class AttentionMechanism:
    @property
    def alignments_size(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define alignments_size.")

    @property
    def state_size(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define state_size.")


class _BaseAttentionMechanism(AttentionMechanism):
    """Masks the memory and projects it to keys, once. `probability_fn` takes the scores and the last state."""

    def __init__(
        self,
        query_layer: Any,
        memory: Any,
        probability_fn: ProbabilityFunction,
        memory_sequence_length: Any = None,
        memory_layer: Any = None,
        check_inner_dims_defined: bool = True,
        score_mask_value: Any = None,
        custom_key_value_fn: KeyValueFunction | None = None,
        name: str | None = None,
    ) -> None:
        self._probability_fn = _ignoring_padding(probability_fn, memory_sequence_length, score_mask_value)
        self._query_layer = require_layer("query_layer", query_layer)
        self._memory_layer = require_layer("memory_layer", memory_layer)
        with tf.name_scope(name, "BaseAttentionMechanismInit"):
            masked = _prepare_memory(memory, memory_sequence_length, None, check_inner_dims_defined)
            usual = _KeysAndValues(projected(masked, memory_layer), masked)
            self._keys, self._values = usual if custom_key_value_fn is None else custom_key_value_fn(*usual)
            self._batch_size, self._alignments_size = (size_along(self._keys, axis) for axis in (0, 1))
        self.dtype = usual.keys.dtype.name

    @property
    def memory_layer(self) -> Any:
        return self._memory_layer

    @property
    def query_layer(self) -> Any:
        return self._query_layer

    @property
    def values(self) -> tf.Tensor:
        return self._values

    @property
    def keys(self) -> tf.Tensor:
        return self._keys

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def alignments_size(self) -> Any:
        return self._alignments_size

    @property
    def state_size(self) -> Any:
        return self._alignments_size

    def initial_alignments(self, batch_size: Any, dtype: tf.DType) -> tf.Tensor:
        return _zero_state_tensors(self._alignments_size, batch_size, dtype)

    def initial_state(self, batch_size: Any, dtype: tf.DType) -> Any:
        return self.initial_alignments(batch_size, dtype)


class LuongAttention(_BaseAttentionMechanism):
    """Multiplicative attention (Luong et al., 2015). With `scale`, a learned factor multiplies the scores."""

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        probability_fn: Callable[[tf.Tensor], tf.Tensor] | None = None,
        score_mask_value: Any = None,
        dtype: tf.DType | None = None,
        custom_key_value_fn: KeyValueFunction | None = None,
        name: str = "LuongAttention",
    ) -> None:
        super().__init__(
            query_layer=None,
            memory=memory,
            probability_fn=_stateless(probability_fn),
            memory_sequence_length=memory_sequence_length,
            memory_layer=projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units = num_units
        self._scale = scale
        self._name = name

    def __call__(self, query: tf.Tensor, state: Any) -> Alignment:
        with tf.variable_scope(None, "luong_attention", [query]):
            score = multiplicative_score(query, self._keys, self._scale)
        alignments = self._probability_fn(score, state)
        return alignments, alignments


class BahdanauAttention(_BaseAttentionMechanism):
    """Additive attention (Bahdanau et al., 2015), with weight normalization (Raffel et al., 2017) if `normalize`."""

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        probability_fn: Callable[[tf.Tensor], tf.Tensor] | None = None,
        score_mask_value: Any = None,
        dtype: tf.DType | None = None,
        custom_key_value_fn: KeyValueFunction | None = None,
        name: str = "BahdanauAttention",
    ) -> None:
        super().__init__(
            query_layer=projection(num_units, "query_layer", dtype),
            memory=memory,
            probability_fn=_stateless(probability_fn),
            memory_sequence_length=memory_sequence_length,
            memory_layer=projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units = num_units
        self._normalize = normalize
        self._name = name

    def __call__(self, query: tf.Tensor, state: Any) -> Alignment:
        with tf.variable_scope(None, "bahdanau_attention", [query]):
            score = additive_score(self, query, self._num_units, self._normalize)
        alignments = self._probability_fn(score, state)
        return alignments, alignments


def projection(units: int, name: str, dtype: Any) -> tf.layers.Dense:
    return tf.layers.Dense(units, use_bias=False, name=name, dtype=dtype or tf.float32)


def multiplicative_score(query: tf.Tensor, keys: tf.Tensor, scale: bool) -> tf.Tensor:
    """Luong's score, with the variable of the current scope."""
    factor = tf.get_variable("attention_g", [], query.dtype, tf.ones_initializer()) if scale else None
    return _luong_score(query, keys, factor)


def additive_score(mechanism: _BaseAttentionMechanism, query: tf.Tensor, units: int, normalize: bool) -> tf.Tensor:
    """Bahdanau's score, with the variables of the current scope."""
    if mechanism.query_layer is not None:
        query = mechanism.query_layer(query)
    vector = tf.get_variable("attention_v", [units], query.dtype)
    if not normalize:
        return _bahdanau_score(query, mechanism.keys, vector)
    length = tf.get_variable("attention_g", [], query.dtype, tf.constant_initializer(units**-0.5))
    bias = tf.get_variable("attention_b", [units], query.dtype, tf.zeros_initializer())
    return _bahdanau_score(query, mechanism.keys, vector, length, bias)


def _ignoring_padding(probability_fn: ProbabilityFunction, lengths: Any, padding_score: Any) -> ProbabilityFunction:
    """Wraps `probability_fn` so that it sees `padding_score`, by default minus infinity, past each memory's end."""
    if not callable(probability_fn):
        raise TypeError(f"probability_fn must be a function, not a {type(probability_fn).__name__}.")

    # Subclasses call this as `_probability_fn`, so its parameters have their names from 1.15.
    def alignments(score: tf.Tensor, prev: Any) -> tf.Tensor:
        filler = -math.inf if padding_score is None else padding_score
        return probability_fn(_maybe_mask_score(score, lengths, score_mask_value=filler), prev)

    return alignments


def _stateless(probability_fn: Callable[[tf.Tensor], tf.Tensor] | None) -> ProbabilityFunction:
    return lambda score, _: (probability_fn or tf.nn.softmax)(score)
