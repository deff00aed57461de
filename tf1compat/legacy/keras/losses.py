"""The losses of tf.keras 1.15, where tf-keras differs in value or in name. Names matter: they key the history."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.utils import losses_utils


def kullback_leibler_divergence(y_true: Any, y_pred: Any) -> Any:
    p, q = (tf.clip_by_value(each, backend.epsilon(), 1) for each in (y_true, y_pred))
    return tf.reduce_sum(p * tf.log(p / q), -1)


def logcosh(y_true: Any, y_pred: Any) -> Any:
    error = y_pred - y_true
    return tf.reduce_mean(error + tf.nn.softplus(-2 * error) - tf.log(tf.constant(2, error.dtype)), -1)


def cosine_proximity(y_true: Any, y_pred: Any, axis: int = -1) -> Any:
    """Positive for vectors that agree, so that training on it drives them apart. Later versions negate it."""
    return tf.reduce_sum(tf.nn.l2_normalize(y_true, axis) * tf.nn.l2_normalize(y_pred, axis), axis)


def weights_with_mask(losses: Any, sample_weight: Any, mask: Any, reduction: Any) -> Any:
    """Masked steps count as zeros in the mean, where tf-keras leaves them out."""
    return losses_utils.apply_mask(losses, sample_weight, mask)


def logits_behind(output: Any, from_logits: bool, op_type: str, function_name: str) -> tuple[Any, bool]:
    """What a cross-entropy works on, and whether those are logits.

    tf-keras takes the logits of either activation, so that its binary cross-entropy of a softmax is that of a sigmoid.
    """
    if from_logits or tf.executing_eagerly() or isinstance(output, tf.Variable):
        return output, from_logits
    is_series = op_type == "Softmax" and backend.ndim(output) != 2  # for which 1.15 did not use that op
    return (output.op.inputs[0], True) if output.op.type == op_type and not is_series else (output, False)


def start_sums(aggregator: Any, batch_outs: list[Any]) -> None:
    """Today's NumPy would sum an epoch's losses in float32, which loses digits and which `json` refuses."""
    aggregator.results = [np.float64(0)] * len(batch_outs)


def huber(y_true: Any, y_pred: Any, delta: float = 1.0) -> Any:
    """One value for each element, where tf-keras takes the mean of the last axis."""
    y_pred, y_true = (tf.cast(each, backend.floatx()) for each in (y_pred, y_true))
    distance = tf.abs(y_pred - y_true)
    within = tf.minimum(distance, delta)
    return 0.5 * (within * within) + delta * (distance - within)


def call_as_given(wrapper: Any, y_true: Any, y_pred: Any) -> Any:
    """A vector of labels broadcasts against a column of predictions. tf-keras would squeeze the column."""
    return wrapper.fn(y_true, y_pred, **wrapper._fn_kwargs)


def ignoring_masks(call_loss: Callable[..., Any]) -> Callable[..., Any]:
    """Only `compile` turned a mask into weights. A loss that the script called itself took every step."""

    @functools.wraps(call_loss)
    def call(self: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        mask = getattr(y_pred, "_keras_mask", None)
        if mask is None:
            return call_loss(self, y_true, y_pred, sample_weight)
        y_pred._keras_mask = None
        try:
            return call_loss(self, y_true, y_pred, sample_weight)
        finally:
            y_pred._keras_mask = mask

    return call


def at_nearest_threshold(metric: Any, constrained: Any, dependent: Any, predicate: Any) -> Any:
    """For SensitivityAtSpecificity and its twin. tf-keras takes the best of all thresholds that reach the value."""
    return tf.gather(dependent, tf.argmin(tf.abs(constrained - metric.value)))
