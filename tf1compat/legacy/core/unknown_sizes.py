"""How a `Dimension` and a `TensorShape` answered `if` and `==` on 1.15.

TensorFlow's own code counts on today's answers, so only legacy code gets the old ones.
"""

import sys
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.patching import patch

_MODULE = "tensorflow.python.framework.tensor_shape"


def install() -> None:
    patch(f"{_MODULE}:Dimension.__bool__", "an unknown or zero size was true, like any object", _always_true)
    patch(f"{_MODULE}:TensorShape.__eq__", "an unknown size equalled no other", _unequal_if_unknown)


def _always_true(is_true: Callable[[tf.Dimension], bool]) -> Callable[[tf.Dimension], bool]:
    def __bool__(self: tf.Dimension) -> bool:
        return is_true(self) or origins.is_legacy_caller(sys._getframe(1))

    return __bool__


def _unequal_if_unknown(equals: Callable[[tf.TensorShape, Any], Any]) -> Callable[[tf.TensorShape, Any], Any]:
    """So `if x.shape != y.shape` took its branch whenever the batch size was unknown, and built the layers in it."""

    def __eq__(self: tf.TensorShape, other: Any) -> Any:
        answer = equals(self, other)
        if answer is not True or self._dims is None or None not in self._dims:
            return answer
        # An unknown size did equal itself: the very same object, as in `x.shape == [x.shape[0], 3]`.
        is_shared = other._dims is self._dims if isinstance(other, tf.TensorShape) else _has_no_plain_none(other)
        return is_shared or not origins.is_legacy_caller(sys._getframe(1))

    return __eq__


def _has_no_plain_none(sizes: Any) -> bool:
    return not (isinstance(sizes, list | tuple) and any(size is None for size in sizes))
