"""Restores the `experimental` decorator of tf.contrib.framework."""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["experimental"]


def experimental(func: Callable[..., Any]) -> Callable[..., Any]:
    """Makes a function warn, on each call, that it may change."""

    @functools.wraps(func)
    def warning(*args: Any, **kwargs: Any) -> Any:
        tf.logging.warning("%s is experimental: it may change or go away.", func.__name__)
        return func(*args, **kwargs)

    return warning
