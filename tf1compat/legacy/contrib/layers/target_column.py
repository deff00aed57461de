"""Restores the target columns of tf.contrib.layers, which give the loss, predictions and metrics for a label."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf
from tf_slim import metrics as streaming

__all__ = [
    "ProblemType",
    "binary_svm_target",
    "get_default_binary_metrics_for_eval",
    "multi_class_target",
    "regression_target",
]

Features = Mapping[str, tf.Tensor]
Metric = Callable[..., tuple[tf.Tensor, tf.Tensor]]


class ProblemType:
    UNSPECIFIED = 0
    CLASSIFICATION = 1
    LINEAR_REGRESSION = 2
    LOGISTIC_REGRESSION = 3


@dataclass
class _Target:
    num_label_columns: int
    label_name: str | None
    weight_column_name: str | None

    def _losses(self, logits: tf.Tensor, target: tf.Tensor) -> tf.Tensor:
        raise NotImplementedError

    def get_weight_tensor(self, features: Features) -> tf.Tensor | None:
        if not self.weight_column_name:
            return None
        return tf.reshape(tf.cast(features[self.weight_column_name], tf.float32), [-1])

    def training_loss(
        self, logits: tf.Tensor, target: Any, features: Features, name: str = "training_loss"
    ) -> tf.Tensor:
        """The sum of the weighted losses divided by their number, so that larger weights give larger steps."""
        losses = self._losses(logits, target[self.label_name] if isinstance(target, dict) else target)
        weights = self.get_weight_tensor(features)
        return tf.reduce_mean(losses if weights is None else tf.reshape(losses, [-1]) * weights, name=name)

    def loss(self, logits: tf.Tensor, target: Any, features: Features) -> tf.Tensor:
        """The sum of the weighted losses divided by the sum of the weights."""
        weights = self.get_weight_tensor(features)
        mean_weight = 1.0 if weights is None else tf.reduce_mean(weights)
        return tf.divide(self.training_loss(logits, target, features), mean_weight, name="loss")

    def get_eval_ops(self, features: Features, logits: tf.Tensor, labels: Any, metrics: Any = None) -> dict[str, Any]:
        results = {"loss": streaming.streaming_mean(self.loss(logits, labels, features))}
        return results | self._measure(metrics or {}, self.logits_to_predictions(logits), labels, features)

    def logits_to_predictions(self, logits: tf.Tensor, proba: bool = False) -> tf.Tensor:
        raise NotImplementedError

    def _measure(self, metrics: Mapping[str, Metric], predictions: Any, labels: Any, features: Features) -> Any:
        weights = self.get_weight_tensor(features)
        options = {} if weights is None else {"weights": weights}
        return {name: metric(predictions, labels, **options) for name, metric in metrics.items()}


class _Regression(_Target):
    problem_type = ProblemType.LINEAR_REGRESSION

    def _losses(self, logits: tf.Tensor, target: tf.Tensor) -> tf.Tensor:
        return tf.square(logits - _shaped_like(logits, target))

    def logits_to_predictions(self, logits: tf.Tensor, proba: bool = False) -> tf.Tensor:
        return tf.squeeze(logits, [1]) if self.num_label_columns == 1 else logits


class _Classification(_Target):
    """With two classes there is one logit, and otherwise one for each class."""

    problem_type = ProblemType.CLASSIFICATION

    def _losses(self, logits: tf.Tensor, target: tf.Tensor) -> tf.Tensor:
        if self.num_label_columns == 1:
            return tf.nn.sigmoid_cross_entropy_with_logits(labels=_shaped_like(logits, target), logits=logits)
        return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.reshape(target, [-1]), logits=logits)

    def logits_to_predictions(self, logits: tf.Tensor, proba: bool = False) -> tf.Tensor:
        if self.num_label_columns == 1:
            logits = tf.concat([tf.zeros_like(logits), logits], 1)
        return tf.nn.softmax(logits) if proba else tf.argmax(logits, 1)

    def get_eval_ops(self, features: Features, logits: tf.Tensor, labels: Any, metrics: Any = None) -> dict[str, Any]:
        """A metric's key is its name, or `(name, "classes")` or `(name, "probabilities")` to say what it is given."""
        by_input: dict[str, dict[str, Metric]] = {"classes": {}, "probabilities": {}}
        for key, metric in ({"accuracy": streaming.streaming_accuracy} if metrics is None else metrics).items():
            name, given = key if isinstance(key, tuple) else (key, "classes")
            if given not in by_input:
                raise ValueError(f"The metric {name!r} must ask for classes or probabilities, not {given!r}.")
            by_input[given][name] = metric
        results = super().get_eval_ops(features, logits, labels, by_input["classes"])
        if on_probabilities := by_input["probabilities"]:
            results |= self._measure(on_probabilities, self.logits_to_predictions(logits, True), labels, features)
        if self.num_label_columns == 1:
            for name, metric in get_default_binary_metrics_for_eval([0.5]).items():
                results[name] = metric(tf.sigmoid(logits), tf.cast(labels, tf.float32))
        return results


class _SupportVectorMachine(_Classification):
    def _losses(self, logits: tf.Tensor, target: tf.Tensor) -> tf.Tensor:
        return tf.nn.relu(1 - (2 * _shaped_like(logits, target) - 1) * logits)

    def logits_to_predictions(self, logits: tf.Tensor, proba: bool = False) -> tf.Tensor:
        if proba:
            raise ValueError("A support vector machine gives no probabilities.")
        return super().logits_to_predictions(logits)


def _shaped_like(logits: tf.Tensor, target: tf.Tensor) -> tf.Tensor:
    return tf.reshape(tf.cast(target, logits.dtype), tf.shape(logits))


def regression_target(
    label_name: str | None = None, weight_column_name: str | None = None, label_dimension: int = 1
) -> _Target:
    return _Regression(label_dimension, label_name, weight_column_name)


def multi_class_target(n_classes: int, label_name: str | None = None, weight_column_name: str | None = None) -> _Target:
    if n_classes < 2:
        raise ValueError(f"Classification needs at least 2 classes, not {n_classes}.")
    return _Classification(1 if n_classes == 2 else n_classes, label_name, weight_column_name)


def binary_svm_target(label_name: str | None = None, weight_column_name: str | None = None) -> _Target:
    return _SupportVectorMachine(1, label_name, weight_column_name)


def get_default_binary_metrics_for_eval(thresholds: Iterable[float]) -> dict[str, Metric]:
    """Name -> a function of probabilities, labels and optional weights."""

    def mean_label(predictions: Any, labels: Any, weights: Any = None) -> Any:
        return streaming.streaming_mean(labels, weights)

    def mean_prediction(predictions: Any, labels: Any, weights: Any = None) -> Any:
        return streaming.streaming_mean(predictions, weights)

    def auc(predictions: Any, labels: Any, weights: Any = None) -> Any:
        return streaming.streaming_auc(predictions, tf.cast(labels, tf.bool), weights)

    def above(threshold: float, metric: Metric, predictions: Any, labels: Any, weights: Any = None) -> Any:
        return metric(predictions >= threshold, tf.cast(labels, tf.bool), weights)

    found: dict[str, Metric] = {
        "labels/prediction_mean": mean_prediction,
        "labels/actual_target_mean": mean_label,
        "accuracy/baseline_target_mean": mean_label,
        "auc": auc,
    }
    for threshold in thresholds:
        for name, metric in (
            ("accuracy/threshold", streaming.streaming_accuracy),
            ("precision/positive_threshold", streaming.streaming_precision),
            ("recall/positive_threshold", streaming.streaming_recall),
        ):
            found[f"{name}_{threshold:f}_mean"] = functools.partial(above, threshold, metric)
    return found
