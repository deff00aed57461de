"""Restores the embedding columns and one_hot_column of tf.contrib.layers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.layers import embeddings
from tf1compat.legacy.contrib.layers.feature_column import base
from tf1compat.legacy.contrib.layers.feature_column.base import DenseColumn, IdColumn

__all__ = [
    "_EmbeddingColumn",
    "_OneHotColumn",
    "_ScatteredEmbeddingColumn",
    "embedding_column",
    "one_hot_column",
    "scattered_embedding_column",
    "shared_embedding_columns",
]

_MAX_COLUMNS_IN_SHARED_NAME = 3


@dataclass(frozen=True)
class _ColumnOverIds(DenseColumn):
    sparse_id_column: IdColumn

    @property
    def length(self) -> int:
        return self.sparse_id_column.length

    @property
    def config(self) -> dict[str, Any]:
        return self.sparse_id_column.config

    def _transform_feature(self, inputs: Any) -> Any:
        return inputs.get(self.sparse_id_column)


class _OneHotColumn(_ColumnOverIds):
    @property
    def name(self) -> str:
        return f"{self.sparse_id_column.name}_one_hot"

    @property
    def width(self) -> int:
        return self.length

    def to_dense(self, inputs: Any, rank: int, collections: Any, trainable: bool) -> tf.Tensor:
        ids, weights = base.ids_and_weights(self.sparse_id_column, inputs, rank)
        marks = tf.one_hot(tf.sparse.to_dense(ids, -1), self.length)
        if weights is not None:
            marks *= tf.expand_dims(tf.sparse.to_dense(weights), -1)
        return tf.reduce_sum(marks, axis=rank - 1)


@dataclass(frozen=True)
class _EmbeddingColumn(_ColumnOverIds):
    dimension: int
    combiner: str
    initializer: Any
    ckpt_to_load_from: str | None
    tensor_name_in_ckpt: str | None
    shared_embedding_name: str | None
    max_norm: float | None
    trainable: bool

    @property
    def name(self) -> str:
        return self.sparse_id_column.name + ("_shared_embedding" if self.shared_embedding_name else "_embedding")

    @property
    def width(self) -> int:
        return self.dimension

    def to_dense(self, inputs: Any, rank: int, collections: Any, trainable: bool) -> tf.Tensor:
        ids, weights = base.ids_and_weights(self.sparse_id_column, inputs, rank)
        if self.shared_embedding_name:
            table = self._shared_table(collections, trainable)
        else:
            table = self._new_table("weights", collections, trainable)
        return tf.nn.safe_embedding_lookup_sparse(table, ids, weights, self.combiner, max_norm=self.max_norm)

    def _new_table(self, name: Any, collections: Any, trainable: bool) -> Any:
        shape = [self.length, self.dimension]
        table = base.create_weights(name, shape, self.initializer, collections, trainable and self.trainable)
        base.start_from_checkpoint(self, table)
        return table

    def _shared_table(self, collections: Any, trainable: bool) -> Any:
        holder = tf.get_collection_ref(f"SHARED_EMBEDDING_COLLECTION_{self.shared_embedding_name}".upper())
        if not holder:
            holder.append(self._new_table(self.shared_embedding_name, collections, trainable))
        if holder[0].get_shape() != [self.length, self.dimension]:
            raise ValueError(f"Columns of different sizes share the embedding {self.shared_embedding_name!r}.")
        return holder[0]


@dataclass(frozen=True)
class _ScatteredEmbeddingColumn(DenseColumn):
    column_name: str
    size: int
    dimension: int
    hash_key: int | None
    combiner: str
    initializer: Any

    @property
    def name(self) -> str:
        return f"{self.column_name}_scattered_embedding"

    @property
    def width(self) -> int:
        return self.dimension

    @property
    def config(self) -> dict[str, Any]:
        return {self.column_name: tf.VarLenFeature(tf.string)}

    def _transform_feature(self, inputs: Any) -> tf.SparseTensor:
        return inputs.get(self.column_name)

    def to_dense(self, inputs: Any, rank: int, collections: Any, trainable: bool) -> tf.Tensor:
        if rank != 2:
            raise ValueError(f"The scattered embedding {self.name!r} cannot be part of a sequence.")
        weights = base.create_weights("weights", [self.size], self.initializer, collections, trainable)
        return embeddings.scattered_embedding_lookup_sparse(
            weights, inputs.get(self), self.dimension, self.combiner, hash_key=self.hash_key
        )


def one_hot_column(sparse_id_column: IdColumn) -> _OneHotColumn:
    """How often each id occurs, or the sum of its weights."""
    return _OneHotColumn(sparse_id_column)


def embedding_column(
    sparse_id_column: IdColumn,
    dimension: int,
    combiner: str = "mean",
    initializer: Any = None,
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    max_norm: float | None = None,
    trainable: bool = True,
) -> _EmbeddingColumn:
    base.check_checkpoint(ckpt_to_load_from, tensor_name_in_ckpt)
    initializer = _initializer_or_normal(initializer, sparse_id_column.length**-0.5)
    return _EmbeddingColumn(
        sparse_id_column,
        dimension,
        combiner,
        initializer,
        ckpt_to_load_from,
        tensor_name_in_ckpt,
        None,
        max_norm,
        trainable,
    )


def shared_embedding_columns(
    sparse_id_columns: Iterable[IdColumn],
    dimension: int,
    combiner: str = "mean",
    shared_embedding_name: str | None = None,
    initializer: Any = None,
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    max_norm: float | None = None,
    trainable: bool = True,
) -> tuple[_EmbeddingColumn, ...]:
    """An embedding column for each of the given columns, all reading one table."""
    columns = list(sparse_id_columns)
    if not all(isinstance(column, IdColumn) for column in columns):
        raise TypeError(f"Only sparse columns can share an embedding, not {columns}.")
    if len({column.length for column in columns}) != 1:
        raise ValueError("An embedding needs one or more columns with the same number of ids.")
    if not shared_embedding_name:
        names = sorted(column.name for column in columns)
        if (others := len(names) - _MAX_COLUMNS_IN_SHARED_NAME) > 0:
            names[-others:] = [f"plus_{others}_others"]
        shared_embedding_name = "_".join([*names, "shared_embedding"])
    first = embedding_column(
        columns[0], dimension, combiner, initializer, ckpt_to_load_from, tensor_name_in_ckpt, max_norm, trainable
    )
    return tuple(replace(first, sparse_id_column=each, shared_embedding_name=shared_embedding_name) for each in columns)


def scattered_embedding_column(
    column_name: str, size: int, dimension: int, hash_key: int | None, combiner: str = "mean", initializer: Any = None
) -> _ScatteredEmbeddingColumn:
    """Embeds strings without a vocabulary: see `scattered_embedding_lookup`."""
    if size < 1 or dimension < 1:
        raise ValueError(f"The size and dimension of {column_name!r} must be positive, not {size} and {dimension}.")
    if combiner not in embeddings.SEGMENT_COMBINERS:
        raise ValueError(f"combiner must be one of {sorted(embeddings.SEGMENT_COMBINERS)}, not {combiner!r}.")
    initializer = _initializer_or_normal(initializer, 0.1)
    return _ScatteredEmbeddingColumn(column_name, size, dimension, hash_key, combiner, initializer)


def _initializer_or_normal(initializer: Any, stddev: float) -> Any:
    if initializer is not None and not callable(initializer):
        raise ValueError(f"An initializer must be callable, not {initializer!r}.")
    return initializer or tf.truncated_normal_initializer(stddev=stddev)
