"""The rules for `tf.signal`."""

import functools
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.seeds import RARE_FUNCTION
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, in_control_flow, loses, substituted


def _has_unknown_length(call: Any) -> bool:
    return tf.get_static_value(call.window_length) is None


def _sizes_as_ops(today: Today, *args: Any, **kwargs: Any) -> Any:
    """It computed its sizes in the graph, even static ones."""
    return substituted(today, "tensor_util", constant_value=lambda _: None)(*args, **kwargs)


def _frame(today: Today, *args: Any, **kwargs: Any) -> Any:
    """The padding of the end is built otherwise today, which counts in a loop."""
    rule = loses(RARE_FUNCTION, lambda call: call.pad_end and in_control_flow(call))
    return rule(functools.wraps(today)(functools.partial(_sizes_as_ops, today)), *args, **kwargs)


# Today a static length becomes a second constant.
_transform = adds(lambda call: -isinstance(call.fft_length, np.ndarray))

_BY_MODULE: dict[str, dict[str, Rule]] = {
    "ops.gen_spectral_ops": dict.fromkeys(("irfft", "irfft2d", "irfft3d", "rfft", "rfft2d", "rfft3d"), _transform),
    "ops.signal.mel_ops": {"linear_to_mel_weight_matrix": adds(lambda call: -isinstance(call.sample_rate, int))},
    "ops.signal.reconstruction_ops": {"overlap_and_add": _sizes_as_ops},
    "ops.signal.shape_ops": {"frame": _frame},
    "ops.signal.window_ops": {"_raised_cosine_window": loses(RARE_FUNCTION, _has_unknown_length)},
}

RULES = by_target("tensorflow.python", _BY_MODULE)
