"""Restores numpy_input_fn and pandas_input_fn of tf.contrib.learn.io. Unlike core's, they shuffle by default."""

import functools
from collections.abc import Callable
from typing import Any

from tensorflow_estimator._api.v1.estimator import inputs

__all__ = ["numpy_input_fn", "pandas_input_fn"]


def _shuffling_by_default(make_input_fn: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(make_input_fn)
    def shuffling(
        x: Any,
        y: Any = None,
        batch_size: int = 128,
        num_epochs: Any = 1,
        shuffle: bool = True,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        return make_input_fn(x, y, batch_size, num_epochs, shuffle, *args, **kwargs)

    return shuffling


numpy_input_fn = _shuffling_by_default(inputs.numpy_input_fn)
pandas_input_fn = _shuffling_by_default(inputs.pandas_input_fn)
