"""Restores tf.contrib.rnn.EmbeddingWrapper, InputProjectionWrapper and OutputProjectionWrapper."""

import math
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn_cell_impl import assert_like_rnncell

from tf1compat.legacy.contrib.rnn.base import Activation, AffineCell, Step
from tf1compat.legacy.contrib.rnn.core import RNNCell

__all__ = ["EmbeddingWrapper", "InputProjectionWrapper", "OutputProjectionWrapper"]


class Wrapper(AffineCell):
    """The base of wrappers whose state is that of the wrapped cell."""

    def __init__(self, cell: RNNCell, reuse: bool | None = None) -> None:
        super().__init__(reuse)
        assert_like_rnncell("cell", cell)
        self._cell = cell

    @property
    def state_size(self) -> Any:
        return self._cell.state_size

    @property
    def output_size(self) -> Any:
        return self._cell.output_size

    def zero_state(self, batch_size: Any, dtype: tf.DType) -> Any:
        with tf.name_scope(f"{type(self).__name__}ZeroState"):
            return self._cell.zero_state(batch_size, dtype)


class EmbeddingWrapper(Wrapper):
    """Takes symbol ids, and gives their embeddings to the cell."""

    def __init__(
        self,
        cell: RNNCell,
        embedding_classes: int,
        embedding_size: int,
        initializer: Any = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, reuse)
        _require_positive(embedding_classes=embedding_classes, embedding_size=embedding_size)
        self._embedding_classes = embedding_classes
        self._embedding_size = embedding_size
        self._initializer = initializer

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        shape = [self._embedding_classes, self._embedding_size]
        with tf.device("/cpu:0"):
            embedding = tf.get_variable("embedding", shape, tf.nest.flatten(state)[0].dtype, initializer)
            embedded = tf.nn.embedding_lookup(embedding, tf.reshape(inputs, [-1]))
        return self._cell(embedded, state)


class InputProjectionWrapper(Wrapper):
    """Puts a dense layer before the cell. `input_size` is accepted and has no effect, as in 1.15."""

    def __init__(
        self,
        cell: RNNCell,
        num_proj: int,
        activation: Activation | None = None,
        input_size: int | None = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, reuse)
        self._num_proj = num_proj
        self._activation = activation

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        projected = self._affine(inputs, self._num_proj)
        return self._cell(self._activation(projected) if self._activation else projected, state)


class OutputProjectionWrapper(Wrapper):
    """Puts a dense layer after the cell."""

    def __init__(
        self, cell: RNNCell, output_size: int, activation: Activation | None = None, reuse: bool | None = None
    ) -> None:
        super().__init__(cell, reuse)
        _require_positive(output_size=output_size)
        self._output_size = output_size
        self._activation = activation

    @property
    def output_size(self) -> int:
        return self._output_size

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        output, state = self._cell(inputs, state)
        projected = self._affine(output, self._output_size)
        return self._activation(projected) if self._activation else projected, state


def _require_positive(**sizes: int) -> None:
    for name, size in sizes.items():
        if size <= 0:
            raise ValueError(f"{name} must be positive, not {size}.")
