"""Restores tf.contrib.feature_column.sequence_input_layer."""

from collections.abc import Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["sequence_input_layer"]


def sequence_input_layer(
    features: Mapping[str, Any],
    feature_columns: Any,
    weight_collections: Iterable[str] | None = None,
    trainable: bool = True,
) -> tuple[tf.Tensor, tf.Tensor]:
    """The columns side by side, of shape (batch, time, width), and the length of each sequence."""
    layer = tf.keras.experimental.SequenceFeatures(feature_columns, trainable, name="sequence_input_layer")
    outputs = layer(features)
    for weight in layer.weights:
        tf.add_to_collections({*(weight_collections or ())} - {tf.GraphKeys.GLOBAL_VARIABLES}, weight)
    return outputs
