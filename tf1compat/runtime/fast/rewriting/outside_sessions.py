"""Eager code and the bodies of functions do not pass through our rules.

This keeps the gravest fault from them, and tells of the others.
"""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.core import EAGER_ONEDNN
from tf1compat.patching import surround

# One note says it for every layer of a model.
_tell_once = functools.cache(EAGER_ONEDNN.tell)


def install() -> None:
    reason = "oneDNN writes past its memory in the gradient of a 1x1 filter with strides"
    surround("tensorflow.python.ops.gen_nn_ops:conv2d_backprop_filter", reason, _without_strides)
    for name in ("conv2d", "conv3d", "depthwise_conv2d_native", "max_pool", "max_pool3d"):
        surround(f"tensorflow.python.ops.gen_nn_ops:{name}", "the user is told of oneDNN's faults", _noting)


def _noting(build: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    if tf.executing_eagerly_outside_functions():
        _tell_once()
    return build(*arguments, **keywords)


def _without_strides(
    gradient: Callable[..., Any],
    input: Any,
    filter_sizes: Any,
    out_backprop: Any,
    strides: Any,
    padding: Any,
    *arguments: Any,
    **keywords: Any,
) -> Any:
    """Such a filter sees only the pixels that the strides land on, so it is given just those."""
    is_outside = tf.executing_eagerly() or tf.get_default_graph().building_function
    if is_outside and max(strides) > 1 and tf.compat.as_str(padding) != "EXPLICIT":
        sizes = tf.get_static_value(filter_sizes)
        if sizes is not None and tuple(sizes[:2]) == (1, 1):
            input = tf.convert_to_tensor(input)[tuple(slice(None, None, stride) for stride in strides)]
            strides = [1] * 4
    return gradient(input, filter_sizes, out_backprop, strides, padding, *arguments, **keywords)
