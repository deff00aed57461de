"""Restores tf.contrib.rnn.stack_bidirectional_rnn and stack_bidirectional_dynamic_rnn (Graves et al., 2013)."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.core import RNNCell

__all__ = ["stack_bidirectional_dynamic_rnn", "stack_bidirectional_rnn"]

# The top layer's outputs, and each layer's last forward state and last backward state.
Stacked = tuple[Any, tuple[Any, ...], tuple[Any, ...]]


def stack_bidirectional_rnn(
    cells_fw: list[RNNCell],
    cells_bw: list[RNNCell],
    inputs: list[tf.Tensor],
    initial_states_fw: list[Any] | None = None,
    initial_states_bw: list[Any] | None = None,
    dtype: tf.DType | None = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> Stacked:
    """Stacks bidirectional layers over a list of steps. Each layer reads both directions of the one below."""

    def layer(**arguments: Any) -> tuple[Any, Any, Any]:
        # Unlike the dynamic stack, this one has no "bidirectional_rnn" in its variables' names.
        own_scope = tf.get_variable_scope()
        return tf.nn.static_bidirectional_rnn(
            dtype=dtype, sequence_length=sequence_length, scope=own_scope, **arguments
        )

    return _stack(layer, cells_fw, cells_bw, inputs, initial_states_fw, initial_states_bw, scope)


def stack_bidirectional_dynamic_rnn(
    cells_fw: list[RNNCell],
    cells_bw: list[RNNCell],
    inputs: tf.Tensor,
    initial_states_fw: list[Any] | None = None,
    initial_states_bw: list[Any] | None = None,
    dtype: tf.DType | None = None,
    sequence_length: Any = None,
    parallel_iterations: int | None = None,
    time_major: bool = False,
    scope: Any = None,
    swap_memory: bool = False,
) -> Stacked:
    """Like `stack_bidirectional_rnn`, but takes one tensor and loops over time in the graph."""

    def layer(**arguments: Any) -> tuple[Any, Any, Any]:
        outputs, (forward, backward) = tf.nn.bidirectional_dynamic_rnn(
            dtype=dtype,
            sequence_length=sequence_length,
            parallel_iterations=parallel_iterations,
            time_major=time_major,
            swap_memory=swap_memory,
            **arguments,
        )
        return tf.concat(outputs, 2), forward, backward

    return _stack(layer, cells_fw, cells_bw, inputs, initial_states_fw, initial_states_bw, scope)


def _stack(
    layer: Callable[..., tuple[Any, Any, Any]],
    cells_fw: list[RNNCell],
    cells_bw: list[RNNCell],
    inputs: Any,
    initial_states_fw: list[Any] | None,
    initial_states_bw: list[Any] | None,
    scope: Any,
) -> Stacked:
    if not isinstance(cells_fw, list) or not cells_fw:
        raise ValueError("cells_fw must be a list of at least one cell.")
    depth = len(cells_fw)
    states_fw = [None] * depth if initial_states_fw is None else initial_states_fw
    states_bw = [None] * depth if initial_states_bw is None else initial_states_bw
    for name, given in {"cells_bw": cells_bw, "initial_states_fw": states_fw, "initial_states_bw": states_bw}.items():
        if not isinstance(given, list) or len(given) != depth:
            raise ValueError(f"{name} must be a list with one entry for each of the {depth} layers of cells_fw.")
    last_states = []
    with tf.variable_scope(scope or "stack_bidirectional_rnn"):
        for n in range(depth):
            with tf.variable_scope(f"cell_{n}"):
                inputs, *states = layer(
                    cell_fw=cells_fw[n],
                    cell_bw=cells_bw[n],
                    inputs=inputs,
                    initial_state_fw=states_fw[n],
                    initial_state_bw=states_bw[n],
                )
            last_states.append(states)
    forward, backward = zip(*last_states, strict=True)
    return inputs, forward, backward
