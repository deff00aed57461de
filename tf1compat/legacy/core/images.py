"""Functions of `tf.image` whose results have changed since 1.15."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import image_ops_impl

from tf1compat.legacy.core import alerts
from tf1compat.legacy.differences import core as known
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.signatures import with_signature

_Function = Callable[..., Any]


def keeping_the_type(standardize: _Function) -> _Function:
    """`per_image_standardization` converted its result back to the type of the image."""

    @functools.wraps(standardize)
    def standardized(image: Any) -> tf.Tensor:
        image = tf.convert_to_tensor(image, name="image")
        if image.dtype.is_floating:
            floats = standardize(image)
            with ledger.counted_as(0):
                return tf.cast(floats, image.dtype.base_dtype)
        # Converting back wiped out the negative half. Code written for 1.14 or earlier counts on floats, as today.
        known.STANDARDIZED_INTEGERS.tell()
        return standardize(image)

    return standardized


def suppressing_at_the_threshold(suppress: _Function) -> _Function:
    """A box was dropped if its overlap reached the threshold. Today the overlap must exceed it."""
    signature = inspect.signature(suppress)
    threshold_name = next(name for name in signature.parameters if name in ("iou_threshold", "overlap_threshold"))

    @functools.wraps(suppress)
    def suppressed(*args: Any, **kwargs: Any) -> Any:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        arguments = call.arguments
        threshold, most = arguments[threshold_name], arguments["max_output_size"]
        # No threshold lies below zero. At zero every other box was dropped, which a limit of one box does too.
        can_limit = not (arguments.get("pad_to_max_output_size") or arguments.get("soft_nms_sigma") not in (None, 0))
        if tf.is_tensor(threshold):
            with ledger.counted_as(int(not tf.is_tensor(most))):
                lowered = tf.math.nextafter(threshold, tf.zeros_like(threshold))
                most = tf.where_v2(tf.logical_and(can_limit, tf.equal(threshold, 0)), tf.minimum(most, 1), most)
        else:
            lowered = np.nextafter(np.float32(threshold), np.float32(0))
            if threshold == 0 and can_limit:
                most = tf.minimum(most, 1) if tf.is_tensor(most) else min(most, 1)
        result = suppress(**{**arguments, threshold_name: lowered, "max_output_size": most})
        chosen = result[0] if isinstance(result, tuple) else result
        if not tf.executing_eagerly():
            alerts.on_values(known.TIED_BOXES, [chosen.op.inputs[1], chosen], _has_tie)
        return result

    return with_signature(suppressed, signature)


def padded_as_one_op(_: _Function) -> _Function:
    """Today's `non_max_suppression_padded` is a loop that chooses other boxes. The old op is still there."""
    return suppressing_at_the_threshold(image_ops_impl.non_max_suppression_padded_v1)


def _has_tie(scores: np.ndarray, chosen: np.ndarray) -> bool:
    chosen_scores = np.unique(scores[chosen]) if scores.size else scores
    return bool(np.isin(scores, chosen_scores).sum() > chosen_scores.size)
