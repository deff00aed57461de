"""The hyper-parameters of one step. They are float64, since in float32 1 - beta2^t is too coarse for RAdam's rho."""

import inspect
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.optimizers.settings import AdamSettings


class Scalars(NamedTuple):
    """The hyper-parameters at update `t`, counted from 1."""

    t: tf.Tensor
    lr: tf.Tensor
    beta1: tf.Tensor
    beta2: tf.Tensor
    epsilon: tf.Tensor
    correction1: tf.Tensor  # 1 - beta1^t
    correction2: tf.Tensor  # 1 - beta2^t


def scalars_at(step: tf.Tensor, settings: AdamSettings) -> Scalars:
    t = as_float64(step)
    lr = as_float64(_scheduled(settings.learning_rate, step))
    if tf.is_tensor(settings.decay) or settings.decay:
        lr /= 1 + as_float64(settings.decay) * (t - 1)
    if settings.warmup_steps:
        lr *= tf.minimum(t / settings.warmup_steps, 1)
    beta1, beta2, epsilon = map(as_float64, (settings.beta1, settings.beta2, settings.epsilon))
    return Scalars(t, lr, beta1, beta2, epsilon, 1 - beta1**t, 1 - beta2**t)


def as_float64(value: Any) -> tf.Tensor:
    # Without the hint, a Python float would pass through float32.
    return tf.cast(tf.convert_to_tensor(value, dtype_hint=tf.float64), tf.float64)


def _scheduled(learning_rate: Any, step: tf.Tensor) -> Any:
    """A schedule is given the number of updates so far, if it needs an argument."""
    if not callable(learning_rate):
        return learning_rate
    try:
        inspect.signature(learning_rate).bind()
    except TypeError:
        return learning_rate(step - 1)
    return learning_rate()
