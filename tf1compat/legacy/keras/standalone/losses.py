"""The loss functions of standalone Keras whose values differ from tf-keras's, and their lookup by name."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.saving.legacy.serialization import serialize_keras_object

from tf1compat.legacy.keras import losses as shared
from tf1compat.legacy.keras.standalone import backend, lookup

__all__ = [
    "binary_crossentropy",
    "categorical_crossentropy",
    "cosine_proximity",
    "deserialize",
    "get",
    "hinge",
    "serialize",
    "sparse_categorical_crossentropy",
    "squared_hinge",
]


def binary_crossentropy(y_true: Any, y_pred: Any, from_logits: bool = False, label_smoothing: float = 0) -> Any:
    y_true = _smoothed(y_true, label_smoothing, classes=2)
    return tf.reduce_mean(backend.binary_crossentropy(y_true, y_pred, from_logits), -1)


def categorical_crossentropy(y_true: Any, y_pred: Any, from_logits: bool = False, label_smoothing: float = 0) -> Any:
    y_true = _smoothed(y_true, label_smoothing, classes=tf.shape(y_pred)[-1])
    return backend.categorical_crossentropy(y_true, y_pred, from_logits)


def _smoothed(labels: Any, amount: float, classes: Any) -> Any:
    return labels * (1 - amount) + amount / tf.cast(classes, labels.dtype) if amount else labels


def sparse_categorical_crossentropy(y_true: Any, y_pred: Any, from_logits: bool = False, axis: int = -1) -> Any:
    return backend.sparse_categorical_crossentropy(y_true, y_pred, from_logits, axis)


def hinge(y_true: Any, y_pred: Any) -> Any:
    """Unlike tf-keras's, this does not convert labels of 0 to -1."""
    return tf.reduce_mean(tf.maximum(1.0 - y_true * y_pred, 0.0), -1)


def squared_hinge(y_true: Any, y_pred: Any) -> Any:
    return tf.reduce_mean(tf.square(tf.maximum(1.0 - y_true * y_pred, 0.0)), -1)


def cosine_proximity(y_true: Any, y_pred: Any, axis: int = -1) -> Any:
    return -shared.cosine_proximity(y_true, y_pred, axis)


def serialize(loss: Any) -> Any:
    return serialize_keras_object(loss)


def deserialize(name: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return lookup.deserialize(name, "losses", custom_objects)


def get(identifier: Any) -> Any:
    return lookup.get(identifier, "losses")
