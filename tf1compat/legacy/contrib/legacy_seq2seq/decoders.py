"""Restores rnn_decoder, attention_decoder and their embedding variants from tf.contrib.legacy_seq2seq."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.attention import Memory
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.linear import _Linear as Linear
from tf1compat.legacy.contrib.rnn.linear import _linear
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = [
    "Linear",
    "_extract_argmax_and_embed",
    "attention_decoder",
    "embedding_attention_decoder",
    "embedding_rnn_decoder",
    "rnn_decoder",
]

Steps = list[tf.Tensor]
# The output at each step, and the last state.
Decoded = tuple[Steps, Any]
# Makes a step's input from the output before it and the step's number.
LoopFunction = Callable[[tf.Tensor, int], tf.Tensor]
# The kernel and the bias that turn outputs into logits.
Projection = tuple[Any, Any]


def rnn_decoder(
    decoder_inputs: Iterable[tf.Tensor],
    initial_state: Any,
    cell: RNNCell,
    loop_function: LoopFunction | None = None,
    scope: Any = None,
) -> Decoded:
    """Runs the cell over the inputs. With `loop_function`, only the first of them is used."""
    with tf.variable_scope(scope or "rnn_decoder"):
        return _unroll(cell, decoder_inputs, initial_state, loop_function)


def embedding_rnn_decoder(
    decoder_inputs: Steps,
    initial_state: Any,
    cell: RNNCell,
    num_symbols: int,
    embedding_size: int,
    output_projection: Projection | None = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Any = None,
) -> Decoded:
    """`rnn_decoder` over symbol ids. With `feed_previous`, it decodes greedily from the first."""
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        check_projection(output_projection, num_symbols)
        embedding = tf.get_variable("embedding", [num_symbols, embedding_size])
        greedy = _extract_argmax_and_embed(embedding, output_projection, update_embedding_for_previous)
        return rnn_decoder(embed(embedding, decoder_inputs), initial_state, cell, greedy if feed_previous else None)


def attention_decoder(
    decoder_inputs: Steps,
    initial_state: Any,
    attention_states: tf.Tensor,
    cell: RNNCell,
    output_size: int | None = None,
    num_heads: int = 1,
    loop_function: LoopFunction | None = None,
    dtype: tf.DType | None = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """`rnn_decoder` with attention to `[batch, time, width]` states (Vinyals et al., 2015).

    The first context is zero, unless `initial_state_attention` resumes from a stored state.
    """
    if not decoder_inputs:
        raise ValueError("attention_decoder needs at least one input.")
    if num_heads < 1:
        raise ValueError(f"num_heads must be at least 1, not {num_heads}.")
    with tf.variable_scope(scope or "attention_decoder", dtype=dtype) as variables:
        batch, memory = tf.shape(decoder_inputs[0])[0], Memory(attention_states)
        heads = [_Head(number, memory) for number in range(num_heads)]
        shape = tf.stack([batch, memory.width])
        contexts = [tf.zeros(shape, variables.dtype) for _ in heads]
        for context in contexts:
            context.set_shape([None, memory.width])
        if initial_state_attention:
            contexts = _read(heads, initial_state)

        def step(inputs: tf.Tensor, carried: tuple[Any, Steps]) -> tuple[tf.Tensor, tuple[Any, Steps]]:
            state, contexts = carried
            output, state = cell(_linear([inputs, *contexts], known_width(inputs.shape), bias=True), state)
            contexts = _read(heads, state)
            with tf.variable_scope("AttnOutputProjection"):
                output = _linear([output, *contexts], output_size or cell.output_size, bias=True)
            return output, (state, contexts)

        outputs, (state, _) = _unroll(step, decoder_inputs, (initial_state, contexts), loop_function)
    return outputs, state


def embedding_attention_decoder(
    decoder_inputs: Steps,
    initial_state: Any,
    attention_states: tf.Tensor,
    cell: RNNCell,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: int | None = None,
    output_projection: Projection | None = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: tf.DType | None = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """`attention_decoder` over symbol ids. With `feed_previous`, it decodes greedily from the first."""
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        check_projection(output_projection, num_symbols)
        embedding = tf.get_variable("embedding", [num_symbols, embedding_size])
        greedy = _extract_argmax_and_embed(embedding, output_projection, update_embedding_for_previous)
        return attention_decoder(
            list(embed(embedding, decoder_inputs)),
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            greedy if feed_previous else None,
            initial_state_attention=initial_state_attention,
        )


class _Head:
    """One attention head, whose query is the decoder's whole state."""

    def __init__(self, number: int, memory: Memory) -> None:
        self._scope = f"Attention_{number}"
        self._memory = memory
        self._keys = memory.keys(tf.get_variable(f"AttnW_{number}", [1, 1, memory.width, memory.width]))
        self._vector = tf.get_variable(f"AttnV_{number}", [memory.width])
        self._project: Linear | None = None

    def read(self, query: tf.Tensor) -> tf.Tensor:
        with tf.variable_scope(self._scope):
            self._project = self._project or Linear(query, self._memory.width, build_bias=True)
            return self._memory.attend(self._project(query), self._keys, self._vector)


def _read(heads: list[_Head], state: Any) -> Steps:
    query = tf.concat(tf.nest.flatten(state), 1) if tf.nest.is_nested(state) else state
    return [head.read(query) for head in heads]


def _unroll(
    step: Callable[..., Any], inputs: Iterable[tf.Tensor], state: Any, loop_function: LoopFunction | None
) -> Decoded:
    outputs: Steps = []
    for number, given in enumerate(inputs):
        if outputs:
            tf.get_variable_scope().reuse_variables()
            if loop_function is not None:
                with tf.variable_scope("loop_function"):
                    given = loop_function(outputs[-1], number)
        output, state = step(given, state)
        outputs.append(output)
    return outputs, state


def _extract_argmax_and_embed(
    embedding: Any, output_projection: Projection | None = None, update_embedding: bool = True
) -> LoopFunction:
    """The loop function that feeds the embedding of the likeliest symbol."""

    def greedy(prev: tf.Tensor, _: int) -> tf.Tensor:
        logits = prev if output_projection is None else tf.nn.xw_plus_b(prev, *output_projection)
        embedded = tf.nn.embedding_lookup(embedding, tf.argmax(logits, 1))
        return embedded if update_embedding else tf.stop_gradient(embedded)

    return greedy


def embed(embedding: Any, steps: Steps) -> Iterator[tf.Tensor]:
    """Builds each lookup only when it is asked for. The order of ops decides the seeds of a cell's draws."""
    return (tf.nn.embedding_lookup(embedding, ids) for ids in steps)


def check_projection(projection: Projection | None, symbols: int) -> None:
    if projection is not None:
        kernel, bias = map(tf.convert_to_tensor, projection)
        if not (kernel.shape.is_compatible_with([None, symbols]) and bias.shape.is_compatible_with([symbols])):
            raise ValueError(f"output_projection has shapes {kernel.shape} and {bias.shape}, not {symbols} columns.")
