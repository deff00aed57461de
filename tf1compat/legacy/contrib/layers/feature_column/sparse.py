"""Restores the sparse columns of tf.contrib.layers, which turn strings or integers into ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import lookup_ops
from tf_slim.layers.sparse_ops import dense_to_sparse_tensor

from tf1compat.legacy.contrib.layers.feature_column.base import IdColumn

__all__ = [
    "_SparseColumn",
    "_WeightedSparseColumn",
    "sparse_column_with_hash_bucket",
    "sparse_column_with_integerized_feature",
    "sparse_column_with_keys",
    "sparse_column_with_vocabulary_file",
    "weighted_sparse_column",
]


class _Vocabulary(NamedTuple):
    vocabulary_file: str | None
    keys: tuple[Any, ...] | None
    num_oov_buckets: int
    vocab_size: int
    default_value: int


def as_sparse(feature: Any) -> tf.SparseTensor:
    """Converts a dense feature to a sparse one, without its padding: the empty string or -1."""
    if isinstance(feature, tf.SparseTensor):
        return feature
    if feature.shape.rank == 1:
        feature = tf.expand_dims(feature, 1)
    return dense_to_sparse_tensor(feature, "" if feature.dtype == tf.string else -1)


@dataclass(frozen=True)
class _SparseColumn(IdColumn):
    column_name: str
    bucket_size: int | None
    lookup_config: Any
    combiner: str
    dtype: tf.DType

    def __post_init__(self) -> None:
        if self.dtype != tf.string and not self.dtype.is_integer:
            raise ValueError(f"The column {self.name!r} must hold strings or integers, not {self.dtype.name}.")
        if self.lookup_config is None and (self.bucket_size is None or self.bucket_size < 1):
            raise ValueError(f"The column {self.name!r} needs at least one bucket, not {self.bucket_size}.")

    @property
    def name(self) -> str:
        return self.column_name

    @property
    def length(self) -> int:
        return self.bucket_size or self.lookup_config.vocab_size + self.lookup_config.num_oov_buckets

    @property
    def config(self) -> dict[str, Any]:
        return {self.column_name: tf.VarLenFeature(self.dtype)}

    def _transform_feature(self, inputs: Any) -> tf.SparseTensor:
        return self._to_ids(as_sparse(inputs.get(self.name)))


class _SparseColumnIntegerized(_SparseColumn):
    def _to_ids(self, feature: tf.SparseTensor) -> tf.SparseTensor:
        return feature.with_values(feature.values % self.bucket_size)


@dataclass(frozen=True)
class _SparseColumnHashed(_SparseColumn):
    hash_keys: tuple[tuple[int, ...], ...] | None

    def _to_ids(self, feature: tf.SparseTensor) -> tf.SparseTensor:
        strings = feature.values if feature.dtype == tf.string else tf.as_string(feature.values)
        if not self.hash_keys:
            return feature.with_values(tf.strings.to_hash_bucket_fast(strings, self.bucket_size))
        hashes = [tf.strings.to_hash_bucket_strong(strings, self.bucket_size, key) for key in self.hash_keys]
        return tf.sparse.concat(1, [feature.with_values(each) for each in hashes])


class _SparseColumnKeys(_SparseColumn):
    def _to_ids(self, feature: tf.SparseTensor) -> tf.SparseTensor:
        vocabulary = self.lookup_config
        table = lookup_ops.index_table_from_tensor(
            vocabulary.keys, default_value=vocabulary.default_value, dtype=self.dtype, name="lookup"
        )
        return table.lookup(feature)


class _SparseColumnVocabulary(_SparseColumn):
    def _to_ids(self, feature: tf.SparseTensor) -> tf.SparseTensor:
        vocabulary = self.lookup_config
        table = lookup_ops.index_table_from_file(
            vocabulary.vocabulary_file,
            vocabulary.num_oov_buckets,
            vocabulary.vocab_size,
            vocabulary.default_value,
            name=f"{self.name}_lookup",
        )
        return table.lookup(
            feature if feature.dtype == tf.string else feature.with_values(tf.as_string(feature.values))
        )


@dataclass(frozen=True)
class _WeightedSparseColumn(IdColumn):
    sparse_id_column: IdColumn
    weight_column_name: str
    dtype: tf.DType

    @property
    def name(self) -> str:
        return f"{self.sparse_id_column.name}_weighted_by_{self.weight_column_name}"

    @property
    def length(self) -> int:
        return self.sparse_id_column.length

    @property
    def combiner(self) -> str:
        return self.sparse_id_column.combiner

    @property
    def config(self) -> dict[str, Any]:
        return {**self.sparse_id_column.config, self.weight_column_name: tf.VarLenFeature(self.dtype)}

    def _transform_feature(self, inputs: Any) -> tuple[tf.SparseTensor, tf.SparseTensor]:
        weights = inputs.get(self.weight_column_name)
        if not isinstance(weights, tf.SparseTensor):
            weights = dense_to_sparse_tensor(weights)
        return inputs.get(self.sparse_id_column), tf.cast(weights, tf.float32)

    def _get_sparse_tensors(self, inputs: Any, weight_collections: Any = None, trainable: Any = None) -> Any:
        return self.IdWeightPair(*inputs.get(self))


def sparse_column_with_integerized_feature(
    column_name: str, bucket_size: int, combiner: str = "sum", dtype: tf.DType = tf.int64
) -> _SparseColumn:
    """Integers are their own ids, modulo `bucket_size`."""
    if not dtype.is_integer:
        raise ValueError(f"The column {column_name!r} must hold integers, not {dtype.name}.")
    return _SparseColumnIntegerized(column_name, bucket_size, None, combiner, dtype)


def sparse_column_with_hash_bucket(
    column_name: str,
    hash_bucket_size: int,
    combiner: str = "sum",
    dtype: tf.DType = tf.string,
    hash_keys: Iterable[Sequence[int]] | None = None,
) -> _SparseColumn:
    """A value's id is its hash. With `hash_keys`, pairs of integers, it has one id for each pair."""
    keys = None if hash_keys is None else tuple(map(tuple, hash_keys))
    if keys is not None and {len(key) for key in keys} != {2}:
        raise ValueError(f"hash_keys must be a list of pairs of integers, not {hash_keys}.")
    return _SparseColumnHashed(column_name, hash_bucket_size, None, combiner, dtype, keys)


def sparse_column_with_keys(
    column_name: str, keys: Sequence[Any], default_value: int = -1, combiner: str = "sum", dtype: tf.DType = tf.string
) -> _SparseColumn:
    """A value's id is its position in `keys`."""
    vocabulary = _Vocabulary(None, tuple(keys), 0, len(keys), default_value)
    return _SparseColumnKeys(column_name, None, vocabulary, combiner, dtype)


def sparse_column_with_vocabulary_file(
    column_name: str,
    vocabulary_file: str,
    num_oov_buckets: int = 0,
    vocab_size: int | None = None,
    default_value: int = -1,
    combiner: str = "sum",
    dtype: tf.DType = tf.string,
) -> _SparseColumn:
    """A value's id is its line in the file."""
    if vocab_size is None:
        raise ValueError(f"The column {column_name!r} needs vocab_size, the number of lines to read.")
    vocabulary = _Vocabulary(vocabulary_file, None, num_oov_buckets, vocab_size, default_value)
    return _SparseColumnVocabulary(column_name, None, vocabulary, combiner, dtype)


def weighted_sparse_column(
    sparse_id_column: IdColumn, weight_column_name: str, dtype: tf.DType = tf.float32
) -> _WeightedSparseColumn:
    """Gives each id the weight at the same place in another feature."""
    if not (dtype.is_integer or dtype.is_floating):
        raise ValueError(f"The weights {weight_column_name!r} must be numbers, not {dtype.name}.")
    return _WeightedSparseColumn(sparse_id_column, weight_column_name, dtype)
