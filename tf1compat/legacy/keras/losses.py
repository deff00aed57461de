"""The losses of tf.keras 1.15, where tf-keras differs in value or in name. Names matter: they key the history."""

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
    return tf.reduce_mean(error + tf.nn.softplus(-2 * error) - tf.log(tf.cast(2, error.dtype)), -1)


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
