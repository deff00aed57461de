"""Restores input_from_feature_columns, weighted_sum_from_feature_columns and their variants."""

from collections.abc import Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.layers.feature_column import base
from tf1compat.legacy.contrib.layers.feature_column.base import (
    Column,
    DenseColumn,
    IdColumn,
    Inputs,
    check_feature_columns,
)
from tf1compat.legacy.contrib.layers.feature_column.numeric import _RealValuedColumn

__all__ = [
    "check_feature_columns",
    "input_from_feature_columns",
    "joint_weighted_sum_from_feature_columns",
    "sequence_input_from_feature_columns",
    "weighted_sum_from_feature_columns",
]

Features = Mapping[Any, Any]


def input_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Iterable[Column],
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
    cols_to_outs: dict[Column, tf.Tensor] | None = None,
) -> tf.Tensor:
    """The columns side by side, as `[batch, width]`. `cols_to_outs` is filled with each column's output."""
    with tf.variable_scope(scope, "input_from_feature_columns"):
        outputs = _dense_outputs(columns_to_tensors, feature_columns, 2, weight_collections, trainable)
        if cols_to_outs is not None:
            cols_to_outs.update(outputs)
        return tf.concat(list(outputs.values()), 1)


def sequence_input_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Iterable[Column],
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> tf.Tensor:
    """The columns side by side, as `[batch, time, width]`."""
    with tf.variable_scope(scope, "sequence_input_from_feature_columns"):
        outputs = _dense_outputs(columns_to_tensors, feature_columns, 3, weight_collections, trainable)
        return tf.concat(list(outputs.values()), 2)


def _dense_outputs(
    features: Features, columns: Iterable[Column], rank: int, collections: Any, trainable: bool
) -> dict[Column, tf.Tensor]:
    inputs, outputs = Inputs(features), {}
    for column in base.in_order(columns):
        if not isinstance(column, DenseColumn):
            raise ValueError(f"The column {column.name!r} is sparse. Wrap it in embedding_column or one_hot_column.")
        with tf.variable_scope(None, column.name):
            outputs[column] = column.to_dense(inputs, rank, collections, trainable)
    if not outputs:
        raise ValueError("feature_columns is empty.")
    return outputs


def weighted_sum_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Iterable[Column],
    num_outputs: int,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> tuple[tf.Tensor, dict[Column, list[tf.Variable]], tf.Variable]:
    """A linear model: its `[batch, num_outputs]` predictions, each column's weights, and the bias."""
    model = _LinearModel(num_outputs, weight_collections, trainable)
    inputs, terms, weights = Inputs(columns_to_tensors), [], {}
    with tf.variable_scope(scope, "weighted_sum_from_feature_columns"):
        for column in base.in_order(feature_columns):
            inputs.get(column)  # outside the column's scope, where 1.15 put its lookup tables
            with tf.variable_scope(None, column.name):
                term, variable = model.term(column, inputs)
            terms.append(term)
            weights[column] = base.shards_of(variable)
        predictions, bias = model.add_bias(tf.add_n(terms))
        return predictions, weights, bias


def joint_weighted_sum_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Iterable[Column],
    num_outputs: int,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> tuple[tf.Tensor, list[tf.Variable], tf.Variable]:
    """A linear model with all weights in one variable, for unweighted sparse columns that are summed."""
    model = _LinearModel(num_outputs, weight_collections, trainable)
    inputs, all_ids, rows = Inputs(columns_to_tensors), [], 0
    with tf.variable_scope(scope, "joint_weighted_sum_from_feature_columns"):
        for column in base.in_order(feature_columns):
            if not isinstance(column, IdColumn):
                raise NotImplementedError(f"A joint sum takes only sparse columns, and {column.name!r} is dense.")
            ids, weights = base.ids_and_weights(column, inputs, 2)
            if weights is not None or column.combiner != "sum":
                raise AssertionError(f"{column.name!r} is no plain sum. Use weighted_sum_from_feature_columns.")
            all_ids.append(ids.with_values(tf.cast(ids.values, tf.int64) + rows))
            rows += column._num_buckets
        with tf.variable_scope(None, "linear_weights"):
            table = model.zeros("weights", rows)
            total = tf.nn.safe_embedding_lookup_sparse(table, tf.sparse.concat(1, all_ids), combiner="sum")
        predictions, bias = model.add_bias(total)
        return predictions, base.shards_of(table), bias


class _LinearModel:
    def __init__(self, num_outputs: int, collections: Any, trainable: bool) -> None:
        self._num_outputs = num_outputs
        self._collections = collections
        self._trainable = trainable

    def zeros(self, name: str, *rows: int) -> Any:
        shape = [*rows, self._num_outputs]
        return base.create_weights(name, shape, tf.zeros_initializer(), self._collections, self._trainable)

    def term(self, column: Column, inputs: Inputs) -> tuple[tf.Tensor, Any]:
        """One column's part of the sum, and its weights."""
        if isinstance(column, IdColumn):
            table = self.zeros("weights", column._num_buckets)
            base.start_from_checkpoint(column, table)
            ids, weights = base.ids_and_weights(column, inputs, 2)
            return tf.nn.safe_embedding_lookup_sparse(table, ids, weights, column.combiner), table
        if not isinstance(column, _RealValuedColumn):
            raise ValueError(f"A linear model takes the sparse column inside {column.name!r}, not its vectors.")
        values = column.to_dense(inputs, 2, self._collections, self._trainable)
        matrix = self.zeros("weight", values.shape.as_list()[1])
        return tf.matmul(values, matrix), matrix

    def add_bias(self, total: tf.Tensor) -> tuple[tf.Tensor, Any]:
        bias = self.zeros("bias_weight")
        return tf.nn.bias_add(total, bias), bias
