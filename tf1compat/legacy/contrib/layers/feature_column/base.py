"""The base classes and helpers of the feature columns of tf.contrib.layers.

Columns are frozen dataclasses. Their class names and the order of their fields are those of 1.15, because inputs
are joined in the order of the columns' `repr`, and trained weights depend on that order.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.feature_column import feature_column as core
from tf_slim.ops.variables import model_variable


class Column(core._FeatureColumn):
    """Subclasses give `name`, `config` (how to parse their features) and `_transform_feature`."""

    @property
    def key(self) -> str:
        return repr(self)

    @property
    def _parse_example_spec(self) -> dict[str, Any]:
        return self.config


class IdColumn(Column, core._CategoricalColumn):
    """A column whose rows hold any number of ids below `length`."""

    @property
    def _num_buckets(self) -> int:
        return self.length

    def _get_sparse_tensors(self, inputs: Any, weight_collections: Any = None, trainable: Any = None) -> Any:
        return self.IdWeightPair(inputs.get(self), None)


class DenseColumn(Column, core._DenseColumn):
    """A column whose rows are `width` numbers."""

    @property
    def _variable_shape(self) -> tf.TensorShape:
        return tf.TensorShape([self.width])

    def _get_dense_tensor(self, inputs: Any, weight_collections: Any = None, trainable: Any = None) -> tf.Tensor:
        return self.to_dense(inputs, 2, weight_collections, trainable is not False)

    def to_dense(self, inputs: Any, rank: int, collections: Any, trainable: bool) -> tf.Tensor:
        """The column's numbers, with `rank` axes: 2, or 3 for sequences."""
        raise NotImplementedError


class Inputs:
    """Features by name and transformed features by column, each computed once."""

    def __init__(self, tensors: Mapping[Any, Any]) -> None:
        self.tensors = dict(tensors)

    def get(self, key: Any) -> Any:
        if isinstance(key, str):
            if key not in self.tensors:
                raise KeyError(f"A column reads the feature {key!r}, which is not among those given.")
            return tf.convert_to_tensor_or_sparse_tensor(self.tensors[key])
        if key not in self.tensors:
            self.tensors[key] = key._transform_feature(self)
        return self.tensors[key]


def check_feature_columns(feature_columns: Iterable[Column]) -> None:
    if isinstance(feature_columns, dict):
        raise ValueError("feature_columns must be a list or set of columns, not a dict.")
    seen = set()
    for column in feature_columns:
        if column.key in seen:
            raise ValueError(f"The column {column.name!r} is given twice.")
        seen.add(column.key)


def in_order(feature_columns: Iterable[Column]) -> list[Column]:
    check_feature_columns(feature_columns)
    return sorted(feature_columns, key=lambda column: column.key)


def check_checkpoint(ckpt_to_load_from: str | None, tensor_name_in_ckpt: str | None) -> None:
    if (ckpt_to_load_from is None) != (tensor_name_in_ckpt is None):
        raise ValueError("Give both ckpt_to_load_from and tensor_name_in_ckpt, or neither.")


def create_weights(name: str, shape: list[int], initializer: Any, collections: Any, trainable: bool) -> Any:
    collections = [*(collections or ()), tf.GraphKeys.GLOBAL_VARIABLES]
    return model_variable(name, shape, initializer=initializer, trainable=trainable, collections=collections)


def shards_of(weights: Any) -> list[tf.Variable]:
    """The variables behind `weights`, which a partitioner may have split."""
    return [weights] if isinstance(weights, tf.Variable) else list(weights)


def start_from_checkpoint(column: Column, weights: Any) -> None:
    if checkpoint := getattr(column, "ckpt_to_load_from", None):
        shards = shards_of(weights)
        tf.train.init_from_checkpoint(checkpoint, {column.tensor_name_in_ckpt: shards if len(shards) > 1 else weights})


def with_rank(sparse: tf.SparseTensor | None, rank: int) -> tf.SparseTensor | None:
    """Merges the last axes, or adds one, so that `rank` are left."""
    if sparse is None or sparse.shape.rank == rank:
        return sparse
    return tf.sparse.reshape(sparse, tf.concat([sparse.dense_shape[: rank - 1], [-1]], 0))


def ids_and_weights(column: IdColumn, inputs: Any, rank: int) -> tuple[tf.SparseTensor, tf.SparseTensor | None]:
    ids, weights = column._get_sparse_tensors(inputs)
    return with_rank(ids, rank), with_rank(weights, rank)
