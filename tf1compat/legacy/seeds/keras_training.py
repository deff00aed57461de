"""The rules for what `compile` and `fit` build in `tf.keras`: losses, metrics and the optimizer's step."""

import contextlib
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import weights_broadcast_ops
from tf_keras.src import backend
from tf_keras.src.utils import losses_utils

from tf1compat.legacy.differences import keras as gaps
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, counts, loses, rank


def _weighted_loss(today: Today, losses: Any, sample_weight: Any = None, *args: Any, **kwargs: Any) -> Any:
    """The weights were checked and broadcast to the shape of the losses before the product."""
    if isinstance(losses, tf.RaggedTensor):
        return today(losses, sample_weight, *args, **kwargs)
    losses = tf.convert_to_tensor(losses)
    weights = tf.cast(
        1.0 if sample_weight is None else sample_weight, losses.dtype if losses.dtype.is_floating else tf.float32
    )
    losses, _, weights = losses_utils.squeeze_or_expand_dimensions(losses, None, weights)
    with contextlib.suppress(ValueError):  # 1.15 refused such weights, so the script is from a later release
        weights = weights_broadcast_ops.broadcast_weights(weights, tf.cast(losses, weights.dtype))
    return today(losses, weights, *args, **kwargs)


def _total_loss(today: Today, model: Any, masks: Any) -> Any:
    """The terms were added one at a time, and to a Python zero if no output had a loss."""
    total = today(model, masks)
    trained = [mask for end, mask in zip(model._training_endpoints, masks, strict=True) if not end.should_skip_target()]
    ledger.add(-sum(mask is not None for mask in trained))  # Today the weights are multiplied by a mask once more.
    if all(endpoint.should_skip_target() for endpoint in model._training_endpoints):
        return 0.0 + total
    if total.op.type != "AddN":
        return total
    ledger.add(-1)
    first, *others = total.op.inputs
    return sum(others, first)


def _squared_log_error(today: Today, y_true: Any, y_pred: Any) -> tf.Tensor:
    """Its lower bound was a clip, whose gradient is larger than that of today's `maximum`."""
    y_pred = tf.convert_to_tensor(y_pred)
    logs = [
        tf.log(backend.clip(each, backend.epsilon(), np.inf) + 1) for each in (y_pred, tf.cast(y_true, y_pred.dtype))
    ]
    return backend.mean(tf.squared_difference(*logs), -1)


def _reshaped_matches(call: Any) -> int:
    """Today accuracy measures the labels, and restores their last axis if it was squeezed."""
    return -1 - (rank(call.y_true) == rank(call.y_pred))


def _top_k_matches(call: Any) -> int:
    """The same, though today flattens labels where 1.15 squeezed them."""
    return -1 - 2 * ((rank(call.y_true) or 0) > 1)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "engine.training_utils_v1": {"verify_dataset_shuffled": adds(-1)},
    "engine.training_v1": {"Model._prepare_total_loss": _total_loss},
    "losses": {"mean_absolute_percentage_error": adds(2), "mean_squared_logarithmic_error": _squared_log_error},
    "metrics": {"top_k_categorical_accuracy": adds(-1)},
    "metrics.accuracy_metrics": {"BinaryAccuracy.update_state": adds(2)},
    "optimizers.legacy.ftrl": {"Ftrl._create_slots": loses(gaps.COUNT_LOST)},
    "optimizers.legacy.optimizer_v2": {"OptimizerV2._aggregate_gradients": counts(0)},
    "utils.losses_utils": {"compute_weighted_loss": _weighted_loss},
    "utils.metrics_utils": {
        "sparse_categorical_matches": adds(_reshaped_matches),
        "sparse_top_k_categorical_matches": adds(_top_k_matches),
        "update_confusion_matrix_variables": loses(gaps.COUNT_LOST),
    },
}

RULES = by_target("tf_keras.src", _BY_MODULE)
