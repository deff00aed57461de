"""Restores the encoder-decoder models of tf.contrib.legacy_seq2seq (Sutskever et al., 2014).

Unless the weights are tied, the encoder runs a deep copy of the cell, so the cell must not have been called yet.
"""

import copy
import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.legacy_seq2seq.decoders import (
    Decoded,
    LoopFunction,
    Projection,
    Steps,
    _extract_argmax_and_embed,
    check_projection,
    embed,
    embedding_attention_decoder,
    embedding_rnn_decoder,
    rnn_decoder,
)
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.projection_wrappers import EmbeddingWrapper, OutputProjectionWrapper
from tf1compat.legacy.contrib.rnn.shapes import known_width, size_along

__all__ = [
    "basic_rnn_seq2seq",
    "embedding_attention_seq2seq",
    "embedding_rnn_seq2seq",
    "embedding_tied_rnn_seq2seq",
    "one2many_rnn_seq2seq",
    "tied_rnn_seq2seq",
]


def basic_rnn_seq2seq(
    encoder_inputs: Steps, decoder_inputs: Steps, cell: RNNCell, dtype: tf.DType = tf.float32, scope: Any = None
) -> Decoded:
    """Decodes from the encoder's last state."""
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        _, state = tf.nn.static_rnn(copy.deepcopy(cell), encoder_inputs, dtype=dtype)
        return rnn_decoder(decoder_inputs, state, cell)


def tied_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: RNNCell,
    loop_function: LoopFunction | None = None,
    dtype: tf.DType = tf.float32,
    scope: Any = None,
) -> Decoded:
    """Like `basic_rnn_seq2seq`, but the encoder and the decoder share their weights."""
    scope = scope or "tied_rnn_seq2seq"
    with tf.variable_scope("combined_tied_rnn_seq2seq") as combined:
        _, state = tf.nn.static_rnn(cell, encoder_inputs, dtype=dtype, scope=scope)
        combined.reuse_variables()
        return rnn_decoder(decoder_inputs, state, cell, loop_function, scope)


def embedding_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: RNNCell,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Projection | None = None,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
) -> Decoded:
    """Takes symbol ids. The outputs are logits, unless `output_projection` is given: the caller then applies it."""
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype):
        _, state = _encode(copy.deepcopy(cell), encoder_inputs, num_encoder_symbols, embedding_size)
        cell = _with_logits(cell, num_decoder_symbols, output_projection)
        decode = functools.partial(
            embedding_rnn_decoder,
            decoder_inputs,
            state,
            cell,
            num_decoder_symbols,
            embedding_size,
            output_projection,
            update_embedding_for_previous=_trains_embedding(feed_previous),
        )
        return _decode_with_feed_previous(decode, feed_previous)


def embedding_tied_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: RNNCell,
    num_symbols: int,
    embedding_size: int,
    num_decoder_symbols: int | None = None,
    output_projection: Projection | None = None,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
) -> Decoded:
    """Takes symbol ids, with one embedding and one cell. Only the first `num_decoder_symbols` can be decoded."""
    with tf.variable_scope(scope or "embedding_tied_rnn_seq2seq", dtype=dtype) as variables:
        check_projection(output_projection, num_symbols)
        embedding = tf.get_variable("embedding", [num_symbols, embedding_size])
        source, target = list(embed(embedding, encoder_inputs)), list(embed(embedding, decoder_inputs))
        cell = _with_logits(cell, num_decoder_symbols or num_symbols, output_projection)

        def decode(feed: bool) -> Decoded:
            greedy = _extract_argmax_and_embed(embedding, output_projection, _trains_embedding(feed_previous))
            return tied_rnn_seq2seq(source, target, cell, greedy if feed else None, variables.dtype)

        decoded = _decode_with_feed_previous(decode, feed_previous)
        if tf.is_tensor(feed_previous):
            # 1.15 built this to learn the structure of the state, and its ops count for later seeds.
            cell.zero_state(size_along(source[0], 0), variables.dtype)
        return decoded


def embedding_attention_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: RNNCell,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Projection | None = None,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """`embedding_rnn_seq2seq` with attention to the encoder's outputs."""
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype):
        encoded, state = _encode(copy.deepcopy(cell), encoder_inputs, num_encoder_symbols, embedding_size)
        memory = tf.concat([tf.reshape(step, [-1, 1, known_width(step.shape)]) for step in encoded], 1)
        cell = _with_logits(cell, num_decoder_symbols, output_projection)

        def decode(feed: bool) -> Decoded:
            return embedding_attention_decoder(
                decoder_inputs,
                state,
                memory,
                cell,
                num_decoder_symbols,
                embedding_size,
                num_heads,
                output_projection=output_projection,
                feed_previous=feed,
                update_embedding_for_previous=_trains_embedding(feed_previous),
                initial_state_attention=initial_state_attention,
            )

        return _decode_with_feed_previous(decode, feed_previous)


def one2many_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs_dict: dict[Any, Steps],
    enc_cell: RNNCell,
    dec_cells_dict: dict[Any, RNNCell],
    num_encoder_symbols: int,
    num_decoder_symbols_dict: dict[Any, int],
    embedding_size: int,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
) -> tuple[dict[Any, Steps], dict[Any, Any]]:
    """One encoder and a decoder for each task (Luong et al., 2016). Returns outputs and states by task."""
    if set(dec_cells_dict) != set(decoder_inputs_dict):
        raise ValueError(f"There are cells for {list(dec_cells_dict)}, but inputs for {list(decoder_inputs_dict)}.")
    outputs, states = {}, {}
    with tf.variable_scope(scope or "one2many_rnn_seq2seq", dtype=dtype):
        _, state = _encode(enc_cell, encoder_inputs, num_encoder_symbols, embedding_size)
        for task, inputs in decoder_inputs_dict.items():
            symbols = num_decoder_symbols_dict[task]
            with tf.variable_scope(f"one2many_decoder_{task}"):
                cell = OutputProjectionWrapper(dec_cells_dict[task], symbols)
                decode = functools.partial(embedding_rnn_decoder, inputs, state, cell, symbols, embedding_size, None)
                outputs[task], states[task] = _decode_with_feed_previous(decode, feed_previous)
    return outputs, states


def _encode(cell: RNNCell, ids: Steps, symbols: int, embedding_size: int) -> Decoded:
    return tf.nn.static_rnn(EmbeddingWrapper(cell, symbols, embedding_size), ids, dtype=tf.get_variable_scope().dtype)


def _with_logits(cell: RNNCell, symbols: int, projection: Projection | None) -> RNNCell:
    return OutputProjectionWrapper(cell, symbols) if projection is None else cell


def _trains_embedding(feed_previous: Any) -> bool:
    """As in 1.15, if `feed_previous` is a tensor, the symbols that are fed back pass no gradient to the embedding."""
    return not tf.is_tensor(feed_previous)


def _decode_with_feed_previous(decode: Callable[[bool], Decoded], feed_previous: Any) -> Decoded:
    """Calls `decode(feed_previous)`. If that is a tensor, it builds both decoders in a `tf.cond`."""
    if not tf.is_tensor(feed_previous):
        return decode(feed_previous)

    def branch(feed: bool) -> Decoded:
        with tf.variable_scope(tf.get_variable_scope(), reuse=None if feed else True):
            return decode(feed)

    return tf.cond(feed_previous, lambda: branch(True), lambda: branch(False), strict=True)
