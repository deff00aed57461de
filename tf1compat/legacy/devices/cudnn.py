"""The ops of cuDNN's recurrent networks, made of ordinary ones. The equations are those of NVIDIA's developer guide.

All weights lie in one vector. First come the matrices, for each layer and direction: one for each gate from the input,
then one for each gate from the state. The biases follow in the same order.
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.lowering.rules import Call

GATES = {"lstm": 4, "gru": 3, "rnn_relu": 1, "rnn_tanh": 1}


def canonical_shapes(mode: str, layers: int, directions: int, units: Any, width: Any) -> tuple[list[Any], list[Any]]:
    """Of the matrices and of the biases, for inputs of that width."""
    widths = [width if layer == 0 else units * directions for layer in range(layers) for _ in range(directions)]
    matrices = [(units, columns) for each in widths for columns in (each, units) for _ in range(GATES[mode])]
    return matrices, [[units]] * len(matrices)


def params_size(call: Call) -> list[tf.Tensor]:
    total = sum(map(math.prod, itertools.chain(*_shapes_from_inputs(call))))
    return [tf.cast(total, call.attr("S").type)]


def canonical_to_params(call: Call) -> list[tf.Tensor]:
    _refuse_what_is_missing(call)
    return [tf.concat([tf.reshape(part, [-1]) for part in call.inputs[3:]], 0)]


def params_to_canonical(call: Call) -> list[tf.Tensor]:
    return _split(call.inputs[3], [*itertools.chain(*_shapes_from_inputs(call))])


def forward(call: Call) -> list[tf.Tensor]:
    results = _run(call)
    # These stand for the GPU's scratch memory, which only its own gradient op reads.
    reserves = [tf.zeros([0], results[0].dtype), *([] if call.type == "CudnnRNN" else [tf.zeros([0], tf.int8)])]
    return [*results, *reserves]


def backward(call: Call) -> list[tf.Tensor]:
    """For a saved training graph. It computes the forward pass again."""
    if call.attr("dropout").f:
        raise NotRestoredError(
            "This saved graph trains a cuDNN layer with dropout, whose masks cannot be had again without a GPU. "
            "Build the model from its code, and restore the checkpoint."
        )
    first_gradient = 8 if call.type.endswith("V3") else 7
    sources = [tf.identity(each) for each in call.inputs[:4]]
    results = _run(call._replace(inputs=[*sources, *call.inputs[4:]]))[: 3 if _mode(call) == "lstm" else 2]
    gradients = call.inputs[first_gradient : first_gradient + len(results)]
    return tf.gradients(results, sources, gradients, unconnected_gradients="zero")


def _mode(call: Call) -> str:
    return call.attr("rnn_mode").s.decode()


def _directions(call: Call) -> int:
    return 2 if call.attr("direction").s == b"bidirectional" else 1


def _refuse_what_is_missing(call: Call, keeps_width: bool = False) -> None:
    mode = call.attr("input_mode").s
    if call.attr("num_proj").i or mode == b"skip_input" or (mode == b"auto_select" and keeps_width):
        raise NotRestoredError("Without a GPU, a cuDNN layer cannot have num_proj, or skip its input's weights.")


def _static(value: Any) -> int:
    if value is None:
        raise NotRestoredError("Without a GPU, a cuDNN op's number of layers must be known when the graph is built.")
    return int(value)


def _shapes_from_inputs(call: Call) -> tuple[list[Any], list[Any]]:
    layers, units, width = (
        each if (known := tf.get_static_value(each)) is None else int(known) for each in call.inputs[:3]
    )
    _refuse_what_is_missing(call, units is width or units == width)
    return canonical_shapes(
        _mode(call), _static(None if tf.is_tensor(layers) else layers), _directions(call), units, width
    )


def _split(params: tf.Tensor, shapes: Sequence[Any]) -> list[tf.Tensor]:
    parts = tf.split(tf.reshape(params, [-1]), [math.prod(shape) for shape in shapes])
    return [tf.reshape(part, shape) for part, shape in zip(parts, shapes, strict=True)]


def _size(tensor: tf.Tensor, axis: int) -> Any:
    return tf.dimension_value(tensor.shape.with_rank(3)[axis]) or tf.shape(tensor)[axis]


def _run(call: Call) -> list[tf.Tensor]:
    """The outputs, and each layer's last hidden state and last cell state."""
    inputs, hidden, cell, params = call.inputs[:4]
    mode, directions, has_lengths = _mode(call), _directions(call), call.type.endswith("V3")
    lengths = call.inputs[4] if has_lengths else None
    is_batch_major = has_lengths and not call.attr("time_major").b
    states = [hidden, cell] if mode == "lstm" else [hidden]
    if is_batch_major:
        inputs, *states = (tf.transpose(each, [1, 0, 2]) for each in (inputs, *states))
    count = _static(tf.dimension_value(states[0].shape.with_rank(3)[0]))
    units, width, gates = _size(states[0], 2), _size(inputs, 2), GATES[mode]
    _refuse_what_is_missing(call, units == width)
    matrices, biases = canonical_shapes(mode, count // directions, directions, units, width)
    # The gates' matrices lie side by side, and so make one.
    shapes = [(gates * units, *shape[1:]) for shape in (*matrices[::gates], *biases[::gates])]
    parts = _split(params, shapes)
    last_states = []
    for first in range(0, count, directions):
        if first and call.attr("dropout").f and call.attr("is_training").b:
            inputs = tf.nn.dropout(inputs, rate=call.attr("dropout").f, seed=call.attr("seed2").i or None)
        outputs = []
        for index in range(first, first + directions):
            weights = [*parts[2 * index :][:2], *parts[2 * (count + index) :][:2]]
            given = _reversed(inputs, lengths) if index > first else inputs
            sequence, last = _scan(mode, given, [state[index] for state in states], weights, lengths)
            outputs.append(_reversed(sequence, lengths) if index > first else sequence)
            last_states.append(last)
        inputs = tf.concat(outputs, 2)
    results = [inputs, *(tf.stack(each) for each in zip(*last_states, strict=True))]
    if is_batch_major:
        results = [tf.transpose(each, [1, 0, 2]) for each in results]
    return results if mode == "lstm" else [*results, tf.zeros([], inputs.dtype)]


def _reversed(sequence: tf.Tensor, lengths: tf.Tensor | None) -> tf.Tensor:
    return tf.reverse(sequence, [0]) if lengths is None else tf.reverse_sequence(sequence, lengths, 0, 1)


def _scan(
    mode: str, inputs: tf.Tensor, start: list[tf.Tensor], weights: list[tf.Tensor], lengths: tf.Tensor | None
) -> tuple[tf.Tensor, list[tf.Tensor]]:
    kernel, recurrent_kernel, bias, recurrent_bias = weights
    projected = tf.tensordot(tf.ensure_shape(inputs, [None] * 3), kernel, [[2], [1]]) + bias
    times = tf.range(tf.shape(inputs)[0])

    def step(state: list[tf.Tensor], at: tuple[tf.Tensor, tf.Tensor]) -> list[tf.Tensor]:
        new = _step(mode, at[0], tf.matmul(state[0], recurrent_kernel, transpose_b=True) + recurrent_bias, state)
        if lengths is not None:
            new = [tf.where_v2((at[1] < lengths)[:, None], *pair) for pair in zip(new, state, strict=True)]
        for each, earlier in zip(new, state, strict=True):
            each.set_shape(earlier.shape)
        return new

    history = tf.scan(step, (projected, times), start)
    outputs = history[0]
    if lengths is not None:
        outputs *= tf.cast(times[:, None] < lengths, outputs.dtype)[..., None]
    outputs.set_shape(inputs.shape.with_rank(3)[:2].concatenate(start[0].shape[1:]))
    return outputs, [each[-1] for each in history]


def _step(mode: str, from_input: tf.Tensor, from_state: tf.Tensor, state: list[tf.Tensor]) -> list[tf.Tensor]:
    if mode == "lstm":
        enter, forget, candidate, output = tf.split(from_input + from_state, 4, 1)
        cell = tf.sigmoid(forget) * state[1] + tf.sigmoid(enter) * tf.tanh(candidate)
        return [tf.sigmoid(output) * tf.tanh(cell), cell]
    if mode == "gru":
        (reset, update, candidate), recurrent = tf.split(from_input, 3, 1), tf.split(from_state, 3, 1)
        reset, update = tf.sigmoid(reset + recurrent[0]), tf.sigmoid(update + recurrent[1])
        return [update * state[0] + (1 - update) * tf.tanh(candidate + reset * recurrent[2])]
    return [(tf.nn.relu if mode == "rnn_relu" else tf.tanh)(from_input + from_state)]
