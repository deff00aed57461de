"""The op that rounds a tensor as its 8-bit form would, with the variables that follow the tensor's range."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training import moving_averages

__all__ = ["FixedQuantize", "LastValueQuantize", "MovingAvgQuantize"]

_STEP = "fake_quantization_step"


def quantization_step() -> tf.Tensor:
    """Counts the runs that use it, from 1."""
    graph = tf.get_default_graph()
    try:
        return graph.get_tensor_by_name(f"{_STEP}/AssignAdd:0")
    except KeyError:
        pass
    with graph.name_scope(None):
        step = tf.get_variable(_STEP, [], tf.int64, tf.zeros_initializer(), trainable=False)
        with graph.name_scope(f"{step.op.name}/"):
            return tf.identity(tf.assign_add(step, 1, name="increment"), name="AssignAdd")


def FixedQuantize(inputs: Any, init_min: float = -6.0, init_max: float = 6.0, scope: str | None = None) -> tf.Tensor:
    with tf.name_scope(scope, "FixedQuantize", [inputs]):
        return tf.fake_quant_with_min_max_args(inputs, init_min, init_max)


def LastValueQuantize(
    inputs: Any,
    per_channel: bool = False,
    init_min: float = -6.0,
    init_max: float = 6.0,
    vars_collection: str | None = None,
    name_prefix: str = "LastValueQuant",
    reuse: Any = None,
    is_training: bool = True,
    num_bits: int = 8,
    narrow_range: bool = False,
    symmetric: bool = False,
) -> tf.Tensor:
    """The range is that of the last batch."""
    follow = (lambda bound, value, which: tf.assign(bound, value, name=f"Assign{which}Last")) if is_training else None
    with tf.variable_scope(None, name_prefix, [inputs], reuse=reuse):
        return _quantized(
            inputs, follow, per_channel, (init_min, init_max), vars_collection, num_bits, narrow_range, symmetric
        )


def MovingAvgQuantize(
    inputs: Any,
    per_channel: bool = False,
    init_min: float = -6.0,
    init_max: float = 6.0,
    ema_decay: float = 0.999,
    vars_collection: str | None = tf.GraphKeys.MOVING_AVERAGE_VARIABLES,
    name_prefix: str = "MovingAvgQuantize",
    reuse: Any = None,
    is_training: bool = True,
    num_bits: int = 8,
    narrow_range: bool = False,
    symmetric: bool = False,
) -> tf.Tensor:
    """The range is a moving average of the batches' ranges."""

    def average(bound: tf.Variable, value: tf.Tensor, which: str) -> tf.Tensor:
        return moving_averages.assign_moving_average(bound, value, ema_decay, name=f"Assign{which}Ema")

    follow = average if is_training else None
    with tf.variable_scope(None, name_prefix, [inputs], reuse=reuse):
        return _quantized(
            inputs, follow, per_channel, (init_min, init_max), vars_collection, num_bits, narrow_range, symmetric
        )


def _quantized(
    inputs: tf.Tensor,
    follow: Callable[[tf.Variable, tf.Tensor, str], tf.Tensor] | None,
    per_channel: bool,
    start: tuple[float, float],
    collection: str | None,
    bits: int,
    is_narrow: bool,
    is_symmetric: bool,
) -> tf.Tensor:
    tf.get_variable_scope().set_partitioner(None)
    keys = list(dict.fromkeys([collection or tf.GraphKeys.GLOBAL_VARIABLES, tf.GraphKeys.GLOBAL_VARIABLES]))
    shape, axes = (inputs.shape[-1:], list(range(inputs.shape.rank - 1))) if per_channel else ([], None)
    low, high = (
        tf.get_variable(name, shape, initializer=tf.constant_initializer(value), collections=keys, trainable=False)
        for name, value in zip(("min", "max"), start, strict=True)
    )
    if follow:
        least, most = tf.reduce_min(inputs, axes, name="BatchMin"), tf.reduce_max(inputs, axes, name="BatchMax")
        # The range holds zero. A symmetric one has a level more below zero than above it, unless it is narrow.
        ratio = -1.0 if is_narrow else -(2**bits - 2) / 2**bits
        floor, ceiling = (most / ratio, least * ratio) if is_symmetric else (0.0, 0.0)
        low, high = follow(low, tf.minimum(least, floor), "Min"), follow(high, tf.maximum(most, ceiling), "Max")
    quantize = tf.fake_quant_with_min_max_vars_per_channel if per_channel else tf.fake_quant_with_min_max_vars
    return quantize(inputs, low, high, num_bits=bits, narrow_range=is_narrow)
