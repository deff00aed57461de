"""The recurrent cells of before 1.2.

Such a cell held no weights. It took them from the variable scope at each call, so one cell that was repeated in a
stack, or used in both directions, had other weights each time. 1.0 gave the variables new names.
"""

import abc
import copy
import math
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from tf1compat.legacy import release
from tf1compat.legacy.contrib.rnn.linear import bias_variable, side_by_side
from tf1compat.legacy.contrib.rnn.shapes import as_list, known_width

Activation = Callable[[tf.Tensor], tf.Tensor]
Step = tuple[tf.Tensor, Any]


def _named(before_1_0: str, since: str) -> str:
    return before_1_0 if release.is_before("1.0") else since


def _linear(args: Any, output_size: int, bias: bool, bias_start: float = 0.0, scope: Any = None) -> tf.Tensor:
    matrices = as_list(args)
    with tf.variable_scope(scope or _named("Linear", "") or tf.get_variable_scope()):
        rows, dtype = sum(known_width(each.shape) for each in matrices), matrices[0].dtype.base_dtype
        weights = tf.get_variable(_named("Matrix", "weights"), [rows, output_size], dtype)
        product = tf.matmul(side_by_side(matrices), weights)
        if not bias:
            return product
        return product + bias_variable(
            output_size, dtype, tf.constant_initializer(bias_start), _named("Bias", "biases")
        )


class RNNCell(abc.ABC):  # noqa: B024  (scripts extend it without all its methods)
    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        raise NotImplementedError(f"{type(self).__name__} does not define __call__.")

    @property
    def state_size(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define state_size.")

    @property
    def output_size(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define output_size.")

    def zero_state(self, batch_size: Any, dtype: tf.DType) -> Any:
        return rnn_cell_impl._zero_state_tensors(self.state_size, batch_size, dtype)

    def __deepcopy__(self, memo: dict[int, Any]) -> "RNNCell":
        return _unshared(self)

    def _variables(self, scope: Any, since_1_0: str, **options: Any) -> Any:
        reuse = getattr(self, "_reuse", None)
        return tf.variable_scope(scope or _named(type(self).__name__, since_1_0), reuse=reuse, **options)


RNNCell.register(tf.nn.rnn_cell.RNNCell)


def _unshared(cell: Any) -> Any:
    """A cell that will make weights of its own. Those of contrib are today's, which keep the first that they make."""
    if isinstance(cell, tf.nn.rnn_cell.RNNCell):
        return cell if cell.built else copy.deepcopy(cell)
    twin = copy.copy(cell)
    if hasattr(cell, "_cell"):
        twin._cell = _unshared(cell._cell)
    if isinstance(cell, MultiRNNCell):
        twin._cells = list(map(_unshared, cell._cells))
    return twin


class BasicRNNCell(RNNCell):
    def __init__(
        self, num_units: int, input_size: Any = None, activation: Activation = tf.tanh, reuse: Any = None
    ) -> None:
        self._num_units, self._activation, self._reuse = num_units, activation, reuse

    @property
    def state_size(self) -> Any:
        return self._num_units

    @property
    def output_size(self) -> int:
        return self._num_units

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        with self._variables(scope, "basic_rnn_cell"):
            output = self._activation(_linear([inputs, state], self._num_units, True))
        return output, output


class GRUCell(RNNCell):
    __init__, state_size, output_size = BasicRNNCell.__init__, BasicRNNCell.state_size, BasicRNNCell.output_size
    _num_units: int
    _activation: Any

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        with self._variables(scope, "gru_cell"):
            with tf.variable_scope(_named("Gates", "gates")):
                reset, update = tf.split(tf.sigmoid(_linear([inputs, state], 2 * self._num_units, True, 1.0)), 2, 1)
            with tf.variable_scope(_named("Candidate", "candidate")):
                candidate = self._activation(_linear([inputs, reset * state], self._num_units, True))
        output = update * state + (1 - update) * candidate
        return output, output


class _WithMemory(RNNCell):
    _num_units: int
    _num_proj: int | None = None
    _state_is_tuple: bool

    @property
    def output_size(self) -> int:
        return self._num_proj or self._num_units

    @property
    def state_size(self) -> Any:
        sizes = self._num_units, self.output_size
        return tf.nn.rnn_cell.LSTMStateTuple(*sizes) if self._state_is_tuple else sum(sizes)

    def _parts(self, state: Any) -> Any:
        return state if self._state_is_tuple else tf.split(state, [self._num_units, self.output_size], 1)

    def _step(self, memory: tf.Tensor, output: tf.Tensor) -> Step:
        parts = memory, output
        return output, tf.nn.rnn_cell.LSTMStateTuple(*parts) if self._state_is_tuple else tf.concat(parts, 1)


def _is_tuple(given: bool | None) -> bool:
    """A state was one tensor by default until 0.11."""
    return not release.is_before("0.11") if given is None else given


class BasicLSTMCell(_WithMemory):
    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: Any = None,
        state_is_tuple: bool | None = None,
        activation: Activation = tf.tanh,
        reuse: Any = None,
    ) -> None:
        self._num_units, self._forget_bias, self._state_is_tuple = num_units, forget_bias, _is_tuple(state_is_tuple)
        self._activation, self._reuse = activation, reuse

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        memory, output = self._parts(state)
        with self._variables(scope, "basic_lstm_cell"):
            admit, candidate, forget, emit = tf.split(_linear([inputs, output], 4 * self._num_units, True), 4, 1)
            memory = memory * tf.sigmoid(forget + self._forget_bias) + tf.sigmoid(admit) * self._activation(candidate)
            return self._step(memory, self._activation(memory) * tf.sigmoid(emit))


class LSTMCell(_WithMemory):
    """The numbers of shards are accepted. They only divided the same weights among several variables."""

    def __init__(
        self,
        num_units: int,
        input_size: Any = None,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        num_unit_shards: Any = None,
        num_proj_shards: Any = None,
        forget_bias: float = 1.0,
        state_is_tuple: bool | None = None,
        activation: Activation = tf.tanh,
        reuse: Any = None,
    ) -> None:
        self._num_units, self._num_proj, self._state_is_tuple = num_units, num_proj, _is_tuple(state_is_tuple)
        self._use_peepholes, self._cell_clip, self._proj_clip = use_peepholes, cell_clip, proj_clip
        self._initializer, self._forget_bias, self._activation, self._reuse = (
            initializer,
            forget_bias,
            activation,
            reuse,
        )

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        (memory, output), units, dtype = self._parts(state), self._num_units, inputs.dtype.base_dtype
        with self._variables(scope, "lstm_cell", initializer=self._initializer):
            rows = known_width(inputs.shape) + self.output_size
            weights = tf.get_variable(_named("W_0", "weights"), [rows, 4 * units], dtype)
            biases = bias_variable(4 * units, dtype, name=_named("B", "biases"))
            admit, candidate, forget, emit = tf.split(tf.matmul(tf.concat([inputs, output], 1), weights) + biases, 4, 1)
            if self._use_peepholes:
                peep = {
                    each: tf.get_variable(_named(f"W_{each.upper()}_diag", f"w_{each}_diag"), [units], dtype)
                    for each in "fio"
                }
                admit, forget = admit + peep["i"] * memory, forget + peep["f"] * memory
            memory = tf.sigmoid(forget + self._forget_bias) * memory + tf.sigmoid(admit) * self._activation(candidate)
            memory = _clipped(memory, self._cell_clip)
            output = tf.sigmoid(emit + peep["o"] * memory if self._use_peepholes else emit) * self._activation(memory)
            if self._num_proj:
                projection = tf.get_variable(_named("W_P_0", "projection/weights"), [units, self._num_proj], dtype)
                output = _clipped(tf.matmul(output, projection), self._proj_clip)
            return self._step(memory, output)


def _clipped(values: tf.Tensor, limit: float | None) -> tf.Tensor:
    return values if limit is None else tf.clip_by_value(values, -limit, limit)


class MultiRNNCell(RNNCell):
    def __init__(self, cells: Sequence[Any], state_is_tuple: bool | None = None) -> None:
        if not cells:
            raise ValueError("A MultiRNNCell needs at least one cell.")
        self._cells = [_unshared(cell) if cell in cells[:index] else cell for index, cell in enumerate(cells)]
        self._state_is_tuple = _is_tuple(state_is_tuple)

    @property
    def state_size(self) -> Any:
        sizes = tuple(cell.state_size for cell in self._cells)
        return sizes if self._state_is_tuple else sum(sizes)

    @property
    def output_size(self) -> Any:
        return self._cells[-1].output_size

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        states = state if self._state_is_tuple else tf.split(state, [cell.state_size for cell in self._cells], 1)
        new_states = []
        with self._variables(scope, "multi_rnn_cell"):
            for index, cell in enumerate(self._cells):
                with tf.variable_scope(_named(f"Cell{index}", f"cell_{index}")):
                    inputs, new_state = cell(inputs, states[index])
                new_states.append(new_state)
        return inputs, tuple(new_states) if self._state_is_tuple else tf.concat(new_states, 1)


class _Wrapper(RNNCell):
    _cell: Any

    @property
    def state_size(self) -> Any:
        return self._cell.state_size

    @property
    def output_size(self) -> Any:
        return self._cell.output_size


class DropoutWrapper(_Wrapper):
    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        # 1.1 added more kinds of dropout, which today's wrapper has.
        is_later = not keywords.keys() <= {"cell", "input_keep_prob", "output_keep_prob", "seed"}
        return tf.nn.rnn_cell.DropoutWrapper(*arguments, **keywords) if is_later else super().__new__(cls)

    def __init__(self, cell: Any, input_keep_prob: Any = 1.0, output_keep_prob: Any = 1.0, seed: Any = None) -> None:
        self._cell, self._seed = cell, seed
        self._input_keep_prob, self._output_keep_prob = input_keep_prob, output_keep_prob

    def _dropped(self, values: tf.Tensor, kept: Any) -> tf.Tensor:
        return tf.nn.dropout(values, kept, seed=self._seed) if tf.is_tensor(kept) or kept < 1 else values

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        output, state = self._cell(self._dropped(inputs, self._input_keep_prob), state, scope)
        return self._dropped(output, self._output_keep_prob), state


class EmbeddingWrapper(_Wrapper):
    def __init__(
        self, cell: Any, embedding_classes: int, embedding_size: int, initializer: Any = None, reuse: Any = None
    ) -> None:
        self._cell, self._shape, self._initializer, self._reuse = (
            cell,
            [embedding_classes, embedding_size],
            initializer,
            reuse,
        )

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        with self._variables(scope, "embedding_wrapper") as variables:
            unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
            initializer = self._initializer or variables.initializer or unit_variance
            embedding = tf.get_variable("embedding", self._shape, tf.nest.flatten(state)[0].dtype, initializer)
            embedded = tf.nn.embedding_lookup(embedding, tf.reshape(inputs, [-1]))
        return self._cell(embedded, state)


class InputProjectionWrapper(_Wrapper):
    def __init__(self, cell: Any, num_proj: int, input_size: Any = None) -> None:
        self._cell, self._num_proj = cell, num_proj

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        with self._variables(scope, "input_projection_wrapper"):
            projected = _linear(inputs, self._num_proj, True)
        return self._cell(projected, state)


class OutputProjectionWrapper(_Wrapper):
    def __init__(self, cell: Any, output_size: int, reuse: Any = None) -> None:
        self._cell, self._output_size, self._reuse = cell, output_size, reuse

    @property
    def output_size(self) -> int:
        return self._output_size

    def __call__(self, inputs: tf.Tensor, state: Any, scope: Any = None) -> Step:
        output, state = self._cell(inputs, state)
        with self._variables(scope, "output_projection_wrapper"):
            return _linear(output, self._output_size, True), state
