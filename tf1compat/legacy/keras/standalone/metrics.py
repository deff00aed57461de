"""The metric functions of standalone Keras whose values differ from tf-keras's, and their lookup by name."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.saving.legacy.serialization import serialize_keras_object

from tf1compat.legacy.keras.standalone import lookup

__all__ = [
    "deserialize",
    "get",
    "serialize",
    "sparse_categorical_accuracy",
    "sparse_top_k_categorical_accuracy",
    "top_k_categorical_accuracy",
]


def sparse_categorical_accuracy(y_true: Any, y_pred: Any) -> Any:
    predicted = tf.argmax(y_pred, -1)
    labels = tf.reshape(tf.cast(y_true, predicted.dtype), tf.shape(predicted))
    return tf.cast(tf.equal(labels, predicted), backend.floatx())


def top_k_categorical_accuracy(y_true: Any, y_pred: Any, k: int = 5) -> Any:
    return sparse_top_k_categorical_accuracy(tf.argmax(y_true, -1), y_pred, k)


def sparse_top_k_categorical_accuracy(y_true: Any, y_pred: Any, k: int = 5) -> Any:
    """The share for the whole batch, where tf-keras gives one value a sample."""
    labels = tf.cast(tf.reshape(y_true, [-1]), tf.int32)
    return backend.mean(tf.nn.in_top_k(y_pred, labels, k), -1)


def serialize(metric: Any) -> Any:
    return serialize_keras_object(metric)


def deserialize(config: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return lookup.deserialize(config, "metrics", custom_objects)


def get(identifier: Any) -> Any:
    return lookup.get(identifier, "metrics")
