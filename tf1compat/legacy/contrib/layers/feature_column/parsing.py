"""Restores the functions of tf.contrib.layers that parse, transform or make placeholders for columns' features."""

from collections.abc import Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.layers.feature_column.base import Column, Inputs, in_order

__all__ = [
    "create_feature_spec_for_parsing",
    "make_place_holder_tensors_for_base_features",
    "parse_feature_columns_from_examples",
    "parse_feature_columns_from_sequence_examples",
    "transform_features",
]


def create_feature_spec_for_parsing(feature_columns: Iterable[Column] | Mapping[Any, Column]) -> dict[str, Any]:
    """The `features` argument of `tf.parse_example` for these columns."""
    columns = feature_columns.values() if isinstance(feature_columns, Mapping) else feature_columns
    return {name: spec for column in columns for name, spec in column.config.items()}


def make_place_holder_tensors_for_base_features(feature_columns: Iterable[Column]) -> dict[str, Any]:
    placeholders = {}
    for name, spec in create_feature_spec_for_parsing(feature_columns).items():
        if isinstance(spec, tf.VarLenFeature):
            placeholders[name] = tf.sparse_placeholder(spec.dtype, name=f"Placeholder_{name}")
        else:
            placeholders[name] = tf.placeholder(spec.dtype, [None, *spec.shape], f"Placeholder_{name}")
    return placeholders


def transform_features(features: Mapping[Any, Any], feature_columns: Iterable[Column]) -> dict[Column, Any]:
    """Each column's ids, buckets or numbers, before any weights are applied."""
    inputs = Inputs(features)
    return {column: inputs.get(column) for column in in_order(feature_columns)}


def parse_feature_columns_from_examples(
    serialized: Any, feature_columns: Iterable[Column], name: str | None = None, example_names: Any = None
) -> dict[Any, Any]:
    """The parsed features by name, and the transformed ones by column."""
    inputs = Inputs(tf.parse_example(serialized, create_feature_spec_for_parsing(feature_columns), name, example_names))
    for column in in_order(feature_columns):
        inputs.get(column)
    return inputs.tensors


def parse_feature_columns_from_sequence_examples(
    serialized: Any,
    context_feature_columns: Iterable[Column] | None,
    sequence_feature_columns: Iterable[Column] | None,
    name: str | None = None,
    example_name: Any = None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The context features and the sequence features of one SequenceExample."""
    steps = {
        feature: tf.FixedLenSequenceFeature(spec.shape, spec.dtype) if isinstance(spec, tf.FixedLenFeature) else spec
        for feature, spec in create_feature_spec_for_parsing(sequence_feature_columns or ()).items()
    }
    context = create_feature_spec_for_parsing(context_feature_columns or ())
    return tf.parse_single_sequence_example(tf.reshape(serialized, []), context, steps, example_name, name)
