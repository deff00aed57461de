"""Restores tf.contrib.layers.real_valued_column and bucketized_column."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf
from tf_slim.layers.bucketization_op import bucketize

from tf1compat.legacy.contrib.layers.feature_column.base import DenseColumn, IdColumn

__all__ = [
    "_BucketizedColumn",
    "_RealValuedColumn",
    "bucketized_column",
    "infer_real_valued_columns",
    "real_valued_column",
]


@dataclass(frozen=True)
class _RealValuedColumn(DenseColumn):
    column_name: str
    dimension: int
    default_value: tuple[float, ...] | None
    dtype: tf.DType
    normalizer: Callable[[tf.Tensor], tf.Tensor] | None

    @property
    def name(self) -> str:
        return self.column_name

    @property
    def width(self) -> int:
        return self.dimension

    @property
    def config(self) -> dict[str, Any]:
        default = None if self.default_value is None else list(self.default_value)
        return {self.column_name: tf.FixedLenFeature([self.dimension], self.dtype, default)}

    def _transform_feature(self, inputs: Any) -> tf.Tensor:
        feature = inputs.get(self.name)
        return tf.cast(self.normalizer(feature) if self.normalizer else feature, tf.float32)

    def to_dense(self, inputs: Any, rank: int, collections: Any, trainable: bool) -> tf.Tensor:
        values = inputs.get(self)
        if values.shape.rank == rank:
            return values
        if values.shape.rank == rank - 1:
            return tf.expand_dims(values, -1)
        # The feature's own shape counts where it is known, since scripts often leave `dimension` at 1.
        width = values.shape[rank - 1 :].num_elements() or self.dimension
        leading = tf.shape(values)
        return tf.reshape(values, [*(leading[axis] for axis in range(rank - 1)), width])


@dataclass(frozen=True)
class _BucketizedColumn(DenseColumn, IdColumn):
    source_column: _RealValuedColumn
    boundaries: tuple[float, ...]

    combiner = "sum"

    @property
    def name(self) -> str:
        return f"{self.source_column.name}_bucketized"

    @property
    def length(self) -> int:
        return len(self.boundaries) + 1

    @property
    def width(self) -> int:
        """Each element of the source has buckets of its own."""
        return self.length * self.source_column.dimension

    _num_buckets = width

    @property
    def config(self) -> dict[str, Any]:
        return self.source_column.config

    def _transform_feature(self, inputs: Any) -> tf.Tensor:
        return bucketize(inputs.get(self.source_column), list(self.boundaries), name="bucketize")

    def to_dense(self, inputs: Any, rank: int, collections: Any, trainable: bool) -> tf.Tensor:
        if rank != 2:
            raise ValueError(f"The bucketized column {self.name!r} cannot be part of a sequence.")
        return tf.reshape(tf.one_hot(inputs.get(self), self.length), [-1, self.width])

    def _get_sparse_tensors(self, inputs: Any, weight_collections: Any = None, trainable: Any = None) -> Any:
        buckets = tf.reshape(inputs.get(self), [-1, self.source_column.dimension])
        ids = tf.cast(buckets + tf.range(0, self.width, self.length), tf.int64)
        everywhere = tf.where(tf.ones_like(ids, tf.bool))
        sparse = tf.SparseTensor(everywhere, tf.reshape(ids, [-1]), tf.shape(ids, out_type=tf.int64))
        return self.IdWeightPair(sparse, None)


def real_valued_column(
    column_name: str,
    dimension: int = 1,
    default_value: Any = None,
    dtype: tf.DType = tf.float32,
    normalizer: Callable[[tf.Tensor], tf.Tensor] | None = None,
) -> _RealValuedColumn:
    """`dimension` numbers for each example. `default_value` stands in when a parsed example lacks them."""
    if not isinstance(dimension, int):
        raise TypeError(f"The dimension of {column_name!r} must be an integer, not {dimension!r}.")
    if dimension < 1:
        raise ValueError(f"The dimension of {column_name!r} must be positive, not {dimension}.")
    if not (dtype.is_integer or dtype.is_floating):
        raise ValueError(f"The column {column_name!r} must hold numbers, not {dtype.name}.")
    defaults = None if default_value is None else _defaults(column_name, default_value, dimension, dtype)
    return _RealValuedColumn(column_name, dimension, defaults, dtype, normalizer)


def _defaults(column_name: str, default_value: Any, dimension: int, dtype: tf.DType) -> tuple[float, ...]:
    values = default_value if isinstance(default_value, list) else [default_value] * dimension
    if len(values) != dimension:
        raise ValueError(f"The column {column_name!r} needs {dimension} default values, not {len(values)}.")
    if not all(isinstance(value, int if dtype.is_integer else int | float) for value in values):
        raise TypeError(f"The default {default_value!r} of {column_name!r} does not fit the type {dtype.name}.")
    return tuple(values if dtype.is_integer else map(float, values))


def bucketized_column(source_column: _RealValuedColumn, boundaries: Sequence[float]) -> _BucketizedColumn:
    """Tells between which boundaries each number lies. A bucket includes its lower boundary."""
    if not isinstance(source_column, _RealValuedColumn):
        raise TypeError(f"Only a real_valued_column can be bucketized, not {source_column!r}.")
    if not isinstance(boundaries, list | tuple) or not boundaries or list(boundaries) != sorted(boundaries):
        raise ValueError(f"boundaries must be a sorted list of at least one number, not {boundaries!r}.")
    return _BucketizedColumn(source_column, tuple(dict.fromkeys(boundaries)))


def infer_real_valued_columns(features: Any) -> list[_RealValuedColumn]:
    """A column for each tensor of a dict, or one with an empty name for a lone tensor."""
    columns = []
    for name, tensor in (features if isinstance(features, Mapping) else {"": features}).items():
        if isinstance(tensor, tf.SparseTensor):
            raise ValueError(f"The feature {name!r} is sparse, so its column cannot be inferred.")
        columns.append(real_valued_column(name, tensor.shape[1:].num_elements(), dtype=tensor.dtype))
    return columns
