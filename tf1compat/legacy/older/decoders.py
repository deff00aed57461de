"""The first API of tf.contrib.seq2seq, which only 1.0 had.

A decoder function takes the time, the cell's state, input and output, and a context of its own. It gives which entries
are done, the next state and input, what to emit, and its context. In the first call, state and output are None.
"""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import known_width

Function = Callable[..., Any]


def dynamic_rnn_decoder(
    cell: Any,
    decoder_fn: Function,
    inputs: Any = None,
    sequence_length: Any = None,
    parallel_iterations: int | None = None,
    swap_memory: bool = False,
    time_major: bool = False,
    scope: Any = None,
    name: str | None = None,
) -> tuple[tf.Tensor, Any, Any]:
    """The outputs, the last state and the last context. Without `inputs`, the decoder function makes its own."""
    with tf.name_scope(name, "dynamic_rnn_decoder"):
        if inputs is not None:
            steps = tf.convert_to_tensor(inputs) if time_major else _swap_time_and_batch(tf.convert_to_tensor(inputs))
            # The loop asks for one input past the end.
            steps = tf.concat([steps, tf.zeros_like(steps[:1])], 0)

        def advance(time: tf.Tensor, output: Any, state: Any, context: Any) -> tuple[Any, ...]:
            given = None if inputs is None else steps[time]
            done, state, next_input, emitted, context = decoder_fn(time, state, given, output, context)
            if done is None and sequence_length is None:
                raise ValueError("A decoder function that does not say when it is done needs sequence_length.")
            return time >= sequence_length if done is None else done, next_input, state, emitted, context

        emitted, state, context = tf.nn.raw_rnn(cell, advance, parallel_iterations, swap_memory, scope)
        outputs = emitted.stack()
        return outputs if time_major else _swap_time_and_batch(outputs), state, context


def _swap_time_and_batch(steps: tf.Tensor) -> tf.Tensor:
    return tf.transpose(steps, [1, 0, 2])


def simple_decoder_fn_train(encoder_state: Any, name: str | None = None) -> Function:
    def decoder_fn(
        time: Any, cell_state: Any, cell_input: Any, cell_output: Any, context_state: Any
    ) -> tuple[Any, ...]:
        return None, encoder_state if cell_state is None else cell_state, cell_input, cell_output, context_state

    return decoder_fn


def simple_decoder_fn_inference(
    output_fn: Function | None,
    encoder_state: Any,
    embeddings: Any,
    start_of_sequence_id: Any,
    end_of_sequence_id: Any,
    maximum_length: Any,
    num_decoder_symbols: int,
    dtype: tf.DType = tf.int32,
    name: str | None = None,
) -> Function:
    """Feeds back the likeliest symbol."""
    batch = tf.shape(tf.nest.flatten(encoder_state)[0])[:1]

    def decoder_fn(
        time: Any, cell_state: Any, cell_input: Any, cell_output: Any, context_state: Any
    ) -> tuple[Any, ...]:
        if cell_input is not None:
            raise ValueError("A decoder function for inference makes its own inputs, and takes none.")
        if cell_output is None:
            symbols, done = tf.fill(batch, tf.cast(start_of_sequence_id, dtype)), tf.zeros(batch, tf.bool)
            # This one only gives the shape of what will be emitted.
            cell_state, logits = encoder_state, tf.zeros([num_decoder_symbols])
        else:
            logits = output_fn(cell_output) if output_fn else cell_output
            symbols = tf.cast(tf.argmax(logits, 1), dtype)
            done = tf.equal(symbols, tf.cast(end_of_sequence_id, dtype))
        is_too_long = time > tf.cast(maximum_length, time.dtype)
        return done | is_too_long, cell_state, tf.gather(embeddings, symbols), logits, context_state

    return decoder_fn


def _attending(plain: Function, encoder_state: Any, keys: Any, values: Any, construct: Function) -> Function:
    """The attention vector takes the place of the cell's output, and joins its next input."""

    def decoder_fn(
        time: Any, cell_state: Any, cell_input: Any, cell_output: Any, context_state: Any
    ) -> tuple[Any, ...]:
        if cell_output is None:
            attention = tf.zeros_like(tf.nest.flatten(encoder_state)[-1])
        else:
            cell_output = attention = construct(cell_output, keys, values)
        done, state, next_input, emitted, context = plain(time, cell_state, cell_input, cell_output, context_state)
        return done, state, tf.concat([next_input, attention], 1), emitted, context

    return decoder_fn


def attention_decoder_fn_train(
    encoder_state: Any,
    attention_keys: Any,
    attention_values: Any,
    attention_score_fn: Function,
    attention_construct_fn: Function,
    name: str | None = None,
) -> Function:
    plain = simple_decoder_fn_train(encoder_state)
    return _attending(plain, encoder_state, attention_keys, attention_values, attention_construct_fn)


def attention_decoder_fn_inference(
    output_fn: Function | None,
    encoder_state: Any,
    attention_keys: Any,
    attention_values: Any,
    attention_score_fn: Function,
    attention_construct_fn: Function,
    embeddings: Any,
    start_of_sequence_id: Any,
    end_of_sequence_id: Any,
    maximum_length: Any,
    num_decoder_symbols: int,
    dtype: tf.DType = tf.int32,
    name: str | None = None,
) -> Function:
    limits = start_of_sequence_id, end_of_sequence_id, maximum_length, num_decoder_symbols
    plain = simple_decoder_fn_inference(output_fn, encoder_state, embeddings, *limits, dtype)
    return _attending(plain, encoder_state, attention_keys, attention_values, attention_construct_fn)


def prepare_attention(
    attention_states: tf.Tensor, attention_option: str, num_units: int, reuse: bool = False
) -> tuple[tf.Tensor, tf.Tensor, Function, Function]:
    """The keys, the values, the function that gives a query's context, and the one that gives its attention vector."""
    if attention_option not in ("bahdanau", "luong"):
        raise ValueError(f"attention_option must be bahdanau or luong, not {attention_option!r}.")
    with tf.variable_scope("attention_keys", reuse=reuse) as scope:
        keys = _project(attention_states, num_units, scope)
    is_additive = attention_option == "bahdanau"
    if is_additive:
        with tf.variable_scope("attention_score", reuse=reuse):
            of_query, of_sum = tf.get_variable("attnW", [num_units, num_units]), tf.get_variable("attnV", [num_units])
    with tf.variable_scope("attention_construct", reuse=reuse) as of_construct:
        pass

    def score(query: tf.Tensor, keys: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
        terms = of_sum * tf.tanh(keys + tf.matmul(query, of_query)[:, None]) if is_additive else keys * query[:, None]
        context = tf.reduce_sum(tf.nn.softmax(tf.reduce_sum(terms, 2))[..., None] * values, 1)
        return tf.ensure_shape(context, [None, num_units])

    def construct(query: tf.Tensor, keys: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
        return _project(tf.concat([query, score(query, keys, values)], 1), num_units, of_construct)

    return keys, attention_states, score, construct


def _project(inputs: tf.Tensor, width: int, scope: tf.VariableScope) -> tf.Tensor:
    with tf.variable_scope(scope, reuse=tf.get_variable_scope().reuse):
        weights = tf.get_variable(
            "weights", [known_width(inputs.shape[-2:]), width], initializer=tf.glorot_uniform_initializer()
        )
    return tf.tensordot(inputs, weights, 1)
