"""Restores tf.contrib.seq2seq.AttentionWrapper and AttentionWrapperState."""

import collections
from collections.abc import Callable, Iterable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn_cell_impl import assert_like_rnncell
from tf_keras.src.layers.rnn.legacy_cells import _zero_state_tensors

from tf1compat.legacy.contrib.framework.tensors import with_same_shape
from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import RNNCell
from tf1compat.legacy.contrib.rnn.shapes import as_list, known_width, size_along
from tf1compat.legacy.contrib.seq2seq.attention_mechanisms import AttentionMechanism, projection
from tf1compat.legacy.contrib.seq2seq.attention_scores import _compute_attention
from tf1compat.legacy.contrib.seq2seq.layer_arguments import projected_size

__all__ = ["AttentionWrapper", "AttentionWrapperState", "_zero_state_tensors"]

_BATCH_SIZE_MESSAGE = (
    "The batch size of {} is not that of the attention memory. For beam search, pass the memory, its lengths and the "
    "encoder's state through tile_batch, and ask zero_state for batch_size * beam_width."
)


class AttentionWrapperState(
    collections.namedtuple(
        "AttentionWrapperState", "cell_state attention time alignments alignment_history attention_state"
    )
):
    """The last three fields are tuples if the wrapper was given a list of mechanisms."""

    def clone(self, **kwargs: Any) -> "AttentionWrapperState":
        """A copy with some fields replaced by values of the same structure and shapes."""
        return tf.nest.map_structure(_with_shape_of, self, self._replace(**kwargs))


class AttentionWrapper(RNNCell):
    """Feeds the cell its input and the last attention, then attends with the cell's output as the query."""

    def __init__(
        self,
        cell: RNNCell,
        attention_mechanism: Any,
        attention_layer_size: Any = None,
        alignment_history: bool = False,
        cell_input_fn: Callable[[Any, tf.Tensor], Any] | None = None,
        output_attention: bool = True,
        initial_cell_state: Any = None,
        name: str | None = None,
        attention_layer: Any = None,
        attention_fn: Callable[..., tuple[tf.Tensor, tf.Tensor, Any]] | None = None,
        dtype: tf.DType | None = None,
    ) -> None:
        super().__init__(name=name, dtype=dtype)
        assert_like_rnncell("cell", cell)
        self._cell = cell
        self._is_multi = isinstance(attention_mechanism, list | tuple)
        self._attention_mechanisms = tuple(as_list(attention_mechanism))
        for mechanism in self._attention_mechanisms:
            if not isinstance(mechanism, AttentionMechanism):
                raise TypeError(f"attention_mechanism must be an AttentionMechanism, not a {type(mechanism).__name__}.")
        if cell_input_fn is not None and not callable(cell_input_fn):
            raise TypeError(f"cell_input_fn must be a function, not a {type(cell_input_fn).__name__}.")
        self._cell_input_fn = cell_input_fn or (lambda inputs, attention: tf.concat([inputs, attention], -1))
        self._attention_fn = attention_fn or _compute_attention
        self._output_attention = output_attention
        self._alignment_history = alignment_history
        self._attention_layers, self._attention_layer_size = self._layers_and_width(
            attention_layer_size, attention_layer
        )
        self._initial_cell_state = None
        if initial_cell_state is not None:
            with tf.name_scope(name, "AttentionWrapperInit"):
                batch_size = size_along(tf.nest.flatten(initial_cell_state)[-1], 0)
                self._initial_cell_state = self._with_batch_size_check(
                    initial_cell_state, batch_size, "initial_cell_state"
                )

    @property
    def output_size(self) -> Any:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> AttentionWrapperState:
        lengths = [mechanism.alignments_size for mechanism in self._attention_mechanisms]
        return AttentionWrapperState(
            cell_state=self._cell.state_size,
            attention=self._attention_layer_size,
            time=tf.TensorShape([]),
            alignments=self._item_or_tuple(lengths),
            alignment_history=self._item_or_tuple(length if self._alignment_history else () for length in lengths),
            attention_state=self._item_or_tuple(mechanism.state_size for mechanism in self._attention_mechanisms),
        )

    def zero_state(self, batch_size: Any, dtype: tf.DType) -> AttentionWrapperState:
        mechanisms = self._attention_mechanisms
        with tf.name_scope(f"{type(self).__name__}ZeroState"):
            cell_state = self._initial_cell_state
            if cell_state is None:
                cell_state = self._cell.zero_state(batch_size, dtype)
            alignments = [mechanism.initial_alignments(batch_size, dtype) for mechanism in mechanisms]
            histories = [
                tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=each.shape) if self._alignment_history else ()
                for each in alignments
            ]
            return AttentionWrapperState(
                cell_state=self._with_batch_size_check(cell_state, batch_size, "zero_state"),
                attention=_zero_state_tensors(self._attention_layer_size, batch_size, dtype),
                time=tf.zeros([], tf.int32),
                alignments=self._item_or_tuple(alignments),
                alignment_history=self._item_or_tuple(histories),
                attention_state=self._item_or_tuple(each.initial_state(batch_size, dtype) for each in mechanisms),
            )

    def call(self, inputs: Any, state: AttentionWrapperState) -> Step:
        if not isinstance(state, AttentionWrapperState):
            raise TypeError(
                f"The state must be an AttentionWrapperState, not a {type(state).__name__}. "
                "Start from zero_state(batch_size, dtype).clone(cell_state=encoder_state)."
            )
        query, cell_state = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        query = self._with_batch_size_check(query, size_along(query, 0), "the cell's output")
        layers = self._attention_layers or [None] * len(self._attention_mechanisms)
        lasts = map(self._per_mechanism, (state.attention_state, state.alignment_history))
        readings = []
        for mechanism, layer, last, history in zip(self._attention_mechanisms, layers, *lasts, strict=True):
            vector, alignment, latest = self._attention_fn(mechanism, query, last, layer)
            history = history.write(state.time, alignment) if self._alignment_history else ()
            readings.append((vector, alignment, history, latest))
        vectors, *fields = zip(*readings, strict=True)
        attention = tf.concat(vectors, 1)
        return attention if self._output_attention else query, AttentionWrapperState(
            cell_state, attention, state.time + 1, *map(self._item_or_tuple, fields)
        )

    def _layers_and_width(self, sizes: Any, layers: Any) -> tuple[tuple[Any, ...] | None, int]:
        """The layer after each mechanism, if there are any, and the width of all the attention vectors together."""
        mechanisms = self._attention_mechanisms
        if sizes is not None and layers is not None:
            raise ValueError("Give attention_layer_size or attention_layer, not both.")
        given = layers if sizes is None else sizes
        if given is not None and len(as_list(given)) != len(mechanisms):
            raise ValueError(f"There are {len(mechanisms)} attention mechanisms, but {len(as_list(given))} layers.")
        if sizes is not None:
            made = tuple(projection(size, "attention_layer", mechanisms[0].dtype) for size in as_list(sizes))
            return made, sum(as_list(sizes))
        contexts = [known_width(mechanism.values.shape, rank=None) for mechanism in mechanisms]
        if layers is None:
            return None, sum(contexts)
        joined = [self._cell.output_size + context for context in contexts]
        shapes = map(projected_size, joined, as_list(layers))
        return tuple(as_list(layers)), sum(known_width(shape, rank=None) for shape in shapes)

    def _with_batch_size_check(self, tensors: Any, batch_size: Any, what: str) -> Any:
        with tf.control_dependencies(self._batch_size_checks(batch_size, _BATCH_SIZE_MESSAGE.format(what))):
            return tf.nest.map_structure(tf.identity, tensors)

    def _batch_size_checks(self, batch_size: Any, error_message: str) -> list[tf.Operation]:
        return [
            tf.assert_equal(batch_size, each.batch_size, message=error_message) for each in self._attention_mechanisms
        ]

    def _item_or_tuple(self, seq: Iterable[Any]) -> Any:
        items = tuple(seq)
        return items if self._is_multi else items[0]

    def _per_mechanism(self, field: Any) -> Any:
        return field if self._is_multi else [field]


def _with_shape_of(old: Any, new: Any) -> Any:
    """Returns `new`, checked to have the shape of `old`, since a loop's state cannot change shape."""
    if not (isinstance(old, tf.Tensor) and isinstance(new, tf.Tensor)):
        return new
    if not old.shape.is_compatible_with(new.shape):
        raise ValueError(f"A part of the state that has shape {old.shape} cannot be replaced by one of {new.shape}.")
    return with_same_shape(old, new)
