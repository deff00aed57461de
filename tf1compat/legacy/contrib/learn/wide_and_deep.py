"""The model behind the canned estimators of tf.contrib.learn: a linear part, a deep part, or the sum of both."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf
import tf_slim

from tf1compat.legacy.contrib.layers.feature_column import input_layers as contrib_columns
from tf1compat.legacy.contrib.layers.feature_column.base import Column
from tf1compat.legacy.contrib.learn.constants import ModeKeys
from tf1compat.legacy.contrib.learn.model_fn import ModelFnOps

_DEEP_RATE = 0.05
_MAX_LINEAR_RATE = 0.2


@dataclass
class Linear:
    columns: Sequence[Any]
    optimizer: Any
    joint_weights: bool
    scope = "linear"

    def logits(self, features: dict[str, Any], units: int, training: bool) -> tf.Tensor:
        if not _are_contrib_columns(self.columns):
            return tf.feature_column.linear_model(features, self.columns, units)
        weighted_sum = contrib_columns.weighted_sum_from_feature_columns
        if self.joint_weights:
            weighted_sum = contrib_columns.joint_weighted_sum_from_feature_columns  # type: ignore[assignment]
        return weighted_sum(features, self.columns, units, scope=tf.get_variable_scope())[0]

    def make_optimizer(self) -> tf.train.Optimizer:
        return _optimizer(self.optimizer or "Ftrl", min(_MAX_LINEAR_RATE, len(self.columns) ** -0.5))


@dataclass
class Deep:
    columns: Sequence[Any]
    optimizer: Any
    hidden_units: Sequence[int]
    activation: Any
    dropout: float | None
    scope = "dnn"

    def logits(self, features: dict[str, Any], units: int, training: bool) -> tf.Tensor:
        with tf.variable_scope("input_from_feature_columns") as scope:
            if _are_contrib_columns(self.columns):
                hidden = contrib_columns.input_from_feature_columns(features, self.columns, scope=scope)
            else:
                hidden = tf.feature_column.input_layer(features, self.columns)
        activation = getattr(tf.nn, self.activation) if isinstance(self.activation, str) else self.activation
        for index, width in enumerate(self.hidden_units):
            hidden = tf_slim.fully_connected(hidden, width, activation, scope=f"hiddenlayer_{index}")
            if training and self.dropout:
                hidden = tf.nn.dropout(hidden, rate=self.dropout)
        return tf_slim.fully_connected(hidden, units, None, scope="logits")

    def make_optimizer(self) -> tf.train.Optimizer:
        return _optimizer(self.optimizer or "Adagrad", _DEEP_RATE)


@dataclass
class Regression:
    units: int

    def predictions(self, logits: tf.Tensor) -> dict[str, tf.Tensor]:
        return {"scores": tf.squeeze(logits, 1) if self.units == 1 else logits}

    def losses(self, labels: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
        return tf.reduce_mean((logits - tf.reshape(tf.cast(labels, tf.float32), tf.shape(logits))) ** 2, 1)

    def metrics(self, labels: tf.Tensor, predictions: dict[str, tf.Tensor], weights: Any) -> dict[str, Any]:
        return {}


class Classification:
    def __init__(self, classes: int) -> None:
        if classes < 2:
            raise ValueError(f"n_classes must be at least 2, not {classes}.")
        self.units = 1 if classes == 2 else classes

    def predictions(self, logits: tf.Tensor) -> dict[str, tf.Tensor]:
        scores = tf.concat([tf.zeros_like(logits), logits], 1) if self.units == 1 else logits
        binary = {"logistic": tf.sigmoid(logits)} if self.units == 1 else {}
        return {"logits": logits, **binary, "probabilities": tf.nn.softmax(scores), "classes": tf.argmax(scores, 1)}

    def losses(self, labels: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
        if self.units == 1:
            truth = tf.cast(tf.reshape(labels, [-1]), tf.float32)
            return tf.nn.sigmoid_cross_entropy_with_logits(labels=truth, logits=logits[:, 0])
        return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.reshape(labels, [-1]), logits=logits)

    def metrics(self, labels: tf.Tensor, predictions: dict[str, tf.Tensor], weights: Any) -> dict[str, Any]:
        labels, classes = tf.reshape(labels, [-1]), predictions["classes"]
        metrics = {"accuracy": tf.metrics.accuracy(labels, classes, weights)}
        if self.units > 1:
            return metrics
        chance = predictions["logistic"][:, 0]
        share_of_ones = tf.metrics.mean(labels, weights)
        return metrics | {
            "labels/prediction_mean": tf.metrics.mean(chance, weights),
            "labels/actual_label_mean": share_of_ones,
            "accuracy/baseline_label_mean": share_of_ones,
            "auc": tf.metrics.auc(labels, chance, weights),
            "auc_precision_recall": tf.metrics.auc(labels, chance, weights, curve="PR"),
            "accuracy/threshold_0.500000_mean": metrics["accuracy"],
            "precision/positive_threshold_0.500000_mean": tf.metrics.precision(labels, classes, weights),
            "recall/positive_threshold_0.500000_mean": tf.metrics.recall(labels, classes, weights),
        }


def model_function(
    parts: Sequence[Linear | Deep],
    head: Regression | Classification,
    weight_name: str | None,
    clip_norm: float | None,
    one_step_a_batch: bool = True,
) -> Callable[..., ModelFnOps]:
    """Each part that has columns gets its own optimizer. Without `one_step_a_batch`, each adds 1 to the step."""
    parts = [part for part in parts if part.columns]
    if not parts:
        raise ValueError("The estimator needs at least one feature column.")
    step_size = 1 if one_step_a_batch else len(parts)

    def model_fn(features: Any, labels: Any, mode: str) -> ModelFnOps:
        features = features if isinstance(features, dict) else {"": features}
        logits = 0
        for part in parts:
            with tf.variable_scope(part.scope):
                logits += part.logits(features, head.units, mode == ModeKeys.TRAIN)
        predictions = head.predictions(logits)
        if mode == ModeKeys.INFER:
            return ModelFnOps(mode, predictions)
        weights = None if weight_name is None else tf.cast(tf.reshape(features[weight_name], [-1]), tf.float32)
        losses = head.losses(labels, logits) * (1 if weights is None else weights)
        # As in TensorFlow 1, the loss is divided by the mean weight in evaluation, but not in training.
        if mode == ModeKeys.TRAIN:
            loss = tf.reduce_mean(losses)
            return ModelFnOps(mode, predictions, loss, _train_op(loss, parts, clip_norm, step_size))
        loss = tf.reduce_mean(losses) / (1 if weights is None else tf.reduce_mean(weights))
        return ModelFnOps(mode, predictions, loss, eval_metric_ops=head.metrics(labels, predictions, weights))

    return model_fn


def _train_op(loss: tf.Tensor, parts: Sequence[Linear | Deep], clip_norm: float | None, step_size: int) -> tf.Operation:
    updates = []
    for part in parts:
        variables = tf.trainable_variables(f"{part.scope}/")
        gradients = tf.gradients(loss, variables, gate_gradients=True)
        if clip_norm:
            gradients, _ = tf.clip_by_global_norm(gradients, clip_norm)
        updates.append(part.make_optimizer().apply_gradients(zip(gradients, variables, strict=True)))
    with tf.control_dependencies(updates):
        return tf.assign_add(tf.train.get_global_step(), step_size).op


def _are_contrib_columns(columns: Sequence[Any]) -> bool:
    return all(isinstance(column, Column) for column in columns)


def _optimizer(given: Any, rate: float) -> tf.train.Optimizer:
    """`given` is an optimizer, its name, or a function that makes one. `rate` applies only to a name."""
    if not isinstance(given, str):
        return given() if callable(given) else given
    if given not in tf_slim.OPTIMIZER_CLS_NAMES:
        raise ValueError(f"The optimizer {given!r} is not one of {sorted(tf_slim.OPTIMIZER_CLS_NAMES)}.")
    return tf_slim.OPTIMIZER_CLS_NAMES[given](learning_rate=rate)
