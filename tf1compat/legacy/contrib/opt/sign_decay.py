"""Restores the `sign_decay` schedules of tf.contrib.opt, for the `sign_decay_fn` of AddSign and PowerSign."""

import math
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["get_cosine_decay_fn", "get_linear_decay_fn", "get_restart_decay_fn"]

_Schedule = Callable[[Any], tf.Tensor]


def get_linear_decay_fn(decay_steps: int) -> _Schedule:
    return lambda global_step: 1 - _steps_done(global_step, decay_steps) / decay_steps


def get_cosine_decay_fn(decay_steps: int, num_periods: float = 0.5, zero_after: float | None = None) -> _Schedule:
    """A cosine that is cut to zero after `zero_after` periods."""

    def decay(global_step: Any) -> tf.Tensor:
        periods = num_periods * _steps_done(global_step, decay_steps) / decay_steps
        return _zero_after(_half_cosine(2 * periods), periods, zero_after)

    return decay


def get_restart_decay_fn(decay_steps: int, num_periods: float = 1, zero_after: float | None = None) -> _Schedule:
    """Half a cosine, begun again `num_periods` times, and cut to zero after `zero_after` of them."""

    def decay(global_step: Any) -> tf.Tensor:
        step = _steps_done(global_step, decay_steps)
        periods = num_periods * step / decay_steps
        return _zero_after(_half_cosine(num_periods * step % decay_steps / decay_steps), periods, zero_after)

    return decay


def _half_cosine(position: tf.Tensor) -> tf.Tensor:
    return (1 + tf.cos(math.pi * position)) / 2


def _zero_after(value: tf.Tensor, periods: tf.Tensor, limit: float | None) -> tf.Tensor:
    return value if limit is None else tf.where(periods >= limit, 0.0, value)


def _steps_done(global_step: Any, decay_steps: int) -> tf.Tensor:
    if global_step is None:
        raise ValueError("A sign decay needs the step: pass global_step to minimize or apply_gradients.")
    return tf.cast(tf.minimum(global_step, decay_steps), tf.float32)
