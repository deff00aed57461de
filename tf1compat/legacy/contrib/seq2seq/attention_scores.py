"""Restores the functions with which tf.contrib.seq2seq masks, scores and reads an attention memory."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import size_along
from tf1compat.legacy.seeds import ledger

__all__ = ["_bahdanau_score", "_compute_attention", "_luong_score", "_maybe_mask_score", "_prepare_memory", "hardmax"]


def _prepare_memory(
    memory: Any, memory_sequence_length: Any = None, memory_mask: Any = None, check_inner_dims_defined: bool = True
) -> Any:
    """The nested `[batch, time, ...]` memory, with zeros in its padding."""

    memory = tf.nest.map_structure(lambda part: tf.convert_to_tensor(part, name="memory"), memory)
    parts = tf.nest.flatten(memory)
    for part in parts:
        if check_inner_dims_defined and not part.shape[2:].is_fully_defined():
            raise ValueError(f"Only batch and time may be unknown in a memory, but its shape is {part.shape}.")
    mask = _padding_mask(parts[0], memory_sequence_length, memory_mask)
    if mask is None:
        return memory
    mask = tf.cast(mask, parts[0].dtype)

    def without_padding(part: tf.Tensor) -> tf.Tensor:
        ledger.add(3)  # 1.15 computed the mask's new shape in the graph
        return part * tf.cast(mask, part.dtype)[(..., *[None] * (part.shape.rank - 2))]

    return tf.nest.map_structure(without_padding, memory)


def _maybe_mask_score(
    score: tf.Tensor, memory_sequence_length: Any = None, memory_mask: Any = None, score_mask_value: Any = None
) -> tf.Tensor:
    """The scores, with `score_mask_value` in the memory's padding."""
    mask = _padding_mask(score, memory_sequence_length, memory_mask)
    if mask is None:
        return score
    message = "Attention needs something to attend to: every memory_sequence_length must be at least 1."
    checks = [] if memory_sequence_length is None else [tf.assert_positive(memory_sequence_length, message=message)]
    with tf.control_dependencies(checks):
        return tf.where(mask, score, score_mask_value * tf.ones_like(score))


def _padding_mask(padded: tf.Tensor, lengths: Any, mask: Any) -> Any:
    if lengths is None:
        return mask
    if mask is not None:
        raise ValueError("Give memory_sequence_length or memory_mask, not both.")
    return tf.sequence_mask(lengths, tf.shape(padded)[1])


def _luong_score(query: tf.Tensor, keys: tf.Tensor, scale: Any) -> tf.Tensor:
    """The dot product of the query with each key, times `scale` unless that is None."""
    if not query.shape[-1:].is_compatible_with(keys.shape[-1:]):
        raise ValueError(
            f"Luong attention cannot multiply a query of shape {query.shape} by keys of shape {keys.shape}: "
            "its num_units must be the output size of the cell."
        )
    score = tf.squeeze(tf.matmul(tf.expand_dims(query, 1), keys, transpose_b=True), [1])
    return score if scale is None else scale * score


def _bahdanau_score(
    processed_query: tf.Tensor,
    keys: tf.Tensor,
    attention_v: tf.Tensor,
    attention_g: tf.Tensor | None = None,
    attention_b: tf.Tensor | None = None,
) -> tf.Tensor:
    """`v . tanh(key + query)`. With `g` and `b`, `v` is scaled to the length `g`, and `b` is added inside."""
    features = keys + tf.expand_dims(processed_query, 1)
    if attention_g is not None and attention_b is not None:
        attention_v = attention_g * attention_v * tf.rsqrt(tf.reduce_sum(tf.square(attention_v)))
        features += attention_b
    return tf.reduce_sum(attention_v * tf.tanh(features), [2])


def _compute_attention(
    attention_mechanism: Any, cell_output: tf.Tensor, attention_state: Any, attention_layer: Any
) -> tuple[tf.Tensor, tf.Tensor, Any]:
    """The attention vector, the alignments and the mechanism's next state."""
    alignments, attention_state = attention_mechanism(cell_output, state=attention_state)
    context = tf.squeeze(tf.matmul(tf.expand_dims(alignments, 1), attention_mechanism.values), [1])
    attention = context if attention_layer is None else attention_layer(tf.concat([cell_output, context], 1))
    return attention, alignments, attention_state


def hardmax(logits: Any, name: str | None = None) -> tf.Tensor:
    """1 at the first largest logit, and 0 elsewhere."""
    with tf.name_scope(name, "Hardmax", [logits]):
        logits = tf.convert_to_tensor(logits, name="logits")
        return tf.one_hot(tf.argmax(logits, -1), size_along(logits, -1), dtype=logits.dtype)
