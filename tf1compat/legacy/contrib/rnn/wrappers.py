"""Restores tf.contrib.rnn.AttentionCellWrapper, HighwayWrapper and CompiledWrapper."""

import itertools
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import op_def_registry
from tensorflow.python.ops.rnn_cell_impl import assert_like_rnncell

from tf1compat.legacy.contrib.rnn.attention import Memory
from tf1compat.legacy.contrib.rnn.base import AffineCell, Step
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.projection_wrappers import Wrapper
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["AttentionCellWrapper", "CompiledWrapper", "HighwayWrapper"]


class AttentionCellWrapper(AffineCell):
    """Attends to its own last `attn_length` outputs (Cheng et al., 2016).

    The state is the cell's, the last context, and the window of outputs, flattened.
    """

    def __init__(
        self,
        cell: RNNCell,
        attn_length: int,
        attn_size: int | None = None,
        attn_vec_size: int | None = None,
        input_size: int | None = None,
        state_is_tuple: bool = True,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(reuse)
        assert_like_rnncell("cell", cell)
        if tf.nest.is_nested(cell.state_size) and not state_is_tuple:
            raise ValueError(f"A cell whose state is the tuple {cell.state_size} needs state_is_tuple=True.")
        if attn_length <= 0:
            raise ValueError(f"attn_length must be positive, not {attn_length}.")
        self._cell = cell
        self._attn_length = attn_length
        self._attn_size = attn_size or cell.output_size
        self._attn_vec_size = attn_vec_size or self._attn_size
        self._input_size = input_size
        self._state_is_tuple = state_is_tuple

    @property
    def state_size(self) -> Any:
        return self._part_sizes if self._state_is_tuple else sum(self._part_sizes)

    @property
    def output_size(self) -> int:
        return self._attn_size

    @property
    def _part_sizes(self) -> tuple[Any, int, int]:
        return self._cell.state_size, self._attn_size, self._attn_size * self._attn_length

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        cell_state, context, window = state if self._state_is_tuple else self._parts_of(state)
        window = tf.reshape(window, [-1, self._attn_length, self._attn_size])
        cell_inputs = self._affine([inputs, context], self._input_size or known_width(inputs.shape))
        cell_output, cell_state = self._cell(cell_inputs, cell_state)
        query = tf.concat(tf.nest.flatten(cell_state), 1) if self._state_is_tuple else cell_state
        context, kept = self._attention(query, window)
        output = self._affine([cell_output, context], self._attn_size, "attn_output_projection")
        window = tf.reshape(tf.concat([kept, tf.expand_dims(output, 1)], 1), [-1, self._attn_length * self._attn_size])
        parts = (cell_state, context, window)
        return output, parts if self._state_is_tuple else tf.concat(parts, 1)

    def _parts_of(self, state: tf.Tensor) -> list[tf.Tensor]:
        starts = itertools.accumulate(self._part_sizes[:-1], initial=0)
        return [tf.slice(state, [0, start], [-1, size]) for start, size in zip(starts, self._part_sizes, strict=True)]

    def _attention(self, query: tf.Tensor, attn_states: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        """The context, and the window without its oldest output."""
        with tf.variable_scope("attention"):
            kernel = tf.get_variable("attn_w", [1, 1, self._attn_size, self._attn_vec_size], query.dtype)
            vector = tf.get_variable("attn_v", [self._attn_vec_size], query.dtype)
        memory = Memory(attn_states)
        keys = memory.keys(kernel)
        context = memory.attend(self._affine(query, self._attn_vec_size, "attention"), keys, vector)
        return context, tf.slice(attn_states, [0, 1, 0], [-1, -1, -1])


class HighwayWrapper(Wrapper):
    """Mixes a cell's output with its input through learned gates (Srivastava et al., 2015). It opens no scope."""

    def __init__(self, cell: RNNCell, couple_carry_transform_gates: bool = True, carry_bias_init: float = 1.0) -> None:
        super().__init__(cell)
        self._couple_carry_transform_gates = couple_carry_transform_gates
        self._carry_bias_init = carry_bias_init

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Step:
        outputs, state = self._cell(inputs, state, scope=scope)
        return tf.nest.map_structure(self._highway, inputs, outputs), state

    def _highway(self, inp: tf.Tensor, out: tf.Tensor) -> tf.Tensor:
        inp.shape.assert_is_compatible_with(out.shape)
        width = known_width(inp.shape)

        def gate(name: str, initial_bias: float) -> tf.Tensor:
            kernel = tf.get_variable(f"{name}_w", [width, width], inp.dtype)
            bias = tf.get_variable(f"{name}_b", [width], inp.dtype, tf.constant_initializer(initial_bias))
            return tf.sigmoid(tf.nn.xw_plus_b(inp, kernel, bias))

        carry = gate("carry", self._carry_bias_init)
        transform = 1 - carry if self._couple_carry_transform_gates else gate("transform", -self._carry_bias_init)
        return inp * carry + out * transform


class CompiledWrapper(Wrapper):
    """Marks a cell's ops for XLA. Stateful ops, such as random initializers, only if `compile_stateful`."""

    def __init__(self, cell: RNNCell, compile_stateful: bool = False) -> None:
        super().__init__(cell)
        self._compile_stateful = compile_stateful

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Step:
        with tf.xla.experimental.jit_scope(compile_ops=self._compile_stateful or _is_stateless):
            return self._cell(inputs, state, scope=scope)


def _is_stateless(node: tf.NodeDef) -> bool:
    definition = op_def_registry.get(node.op)
    return definition is not None and not definition.is_stateful
