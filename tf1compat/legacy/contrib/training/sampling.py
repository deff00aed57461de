"""Restores rejection_sample, stratified_sample and the resampling functions of tf.contrib.training."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.training.moving_averages import assign_moving_average

__all__ = ["rejection_sample", "resample_at_rate", "stratified_sample", "weighted_resample"]

# Counts start here, so that no class is estimated to be impossible.
_PRIOR_COUNT = 10


def rejection_sample(
    tensors: Sequence[Any],
    accept_prob_fn: Callable[[Any], tf.Tensor],
    batch_size: int,
    queue_threads: int = 1,
    enqueue_many: bool = False,
    prebatch_capacity: int = 16,
    prebatch_threads: int = 1,
    runtime_checks: bool = False,
    name: str | None = None,
) -> Any:
    """A batch of examples, each kept with the probability that `accept_prob_fn` gives it."""
    with tf.variable_scope(name, "rejection_sample", tensors):
        example = [tf.convert_to_tensor(tensor) for tensor in tensors]
        if enqueue_many:
            example = _one_at_a_time(example, prebatch_threads, prebatch_capacity)
        probability = tf.convert_to_tensor(accept_prob_fn(example))
        if runtime_checks:
            in_range = tf.Assert((probability >= 0) & (probability <= 1), ["Not a probability:", probability])
            with tf.control_dependencies([in_range]):
                probability = tf.identity(probability)
        return tf.train.maybe_batch(example, tf.random_uniform([]) < probability, batch_size, queue_threads)


def stratified_sample(
    tensors: Sequence[Any],
    labels: Any,
    target_probs: Any,
    batch_size: int,
    init_probs: Any = None,
    enqueue_many: bool = False,
    queue_capacity: int = 16,
    threads_per_queue: int = 1,
    name: str | None = None,
) -> tuple[list[tf.Tensor], tf.Tensor]:
    """A batch and its labels, with examples dropped so that the classes come at `target_probs`."""
    with tf.name_scope(name, "stratified_sample", [*tensors, labels]):
        inputs = [tf.convert_to_tensor(tensor) for tensor in (*tensors, labels)]
        if not enqueue_many:
            inputs = [tf.expand_dims(tensor, 0) for tensor in inputs]
        target = _checked_probabilities("target_probs", target_probs)
        if init_probs is None:
            actual = _running_frequencies(inputs[-1], int(target.shape[0]))
        else:
            actual = _checked_probabilities("init_probs", init_probs)
            target.shape.assert_is_compatible_with(actual.shape)
        obtainable = tf.reduce_all((actual > 0) | tf.equal(target, 0))
        with tf.control_dependencies([tf.Assert(obtainable, ["A class in target_probs never occurs:", actual])]):
            ratios = tf.div_no_nan(target, actual)
        example = _one_at_a_time(inputs, threads_per_queue, queue_capacity)
        keep = tf.random_uniform([]) < tf.gather(ratios / tf.reduce_max(ratios), example[-1])
        *batch, batch_labels = tf.train.maybe_batch(example, keep, batch_size, threads_per_queue)
        return batch, batch_labels


def resample_at_rate(
    inputs: Sequence[Any], rates: Any, scope: str | None = None, seed: int | None = None, back_prop: bool = False
) -> list[tf.Tensor]:
    """Repeats each row of the inputs a Poisson-distributed number of times, `rates` on average."""
    with tf.name_scope(scope, "resample_at_rate", [*inputs, rates]):
        counts = tf.cast(tf.random_poisson(rates, [], tf.convert_to_tensor(rates).dtype, seed), tf.int32)
        rows = tf.repeat(tf.range(tf.size(counts)), counts)
        return [tf.gather(tensor, rows) for tensor in inputs]


def weighted_resample(
    inputs: Sequence[Any],
    weights: tf.Tensor,
    overall_rate: Any,
    scope: str | None = None,
    mean_decay: float = 0.999,
    seed: int | None = None,
) -> tuple[list[tf.Tensor], tf.Tensor]:
    """Resamples in proportion to `weights`, relative to their moving mean. Returns the rows and their rates."""
    with tf.name_scope(scope, "weighted_resample", inputs) as name_scope:
        with tf.variable_scope(scope, "estimate_mean", [weights]):
            mean = tf.get_local_variable("estimated_mean", initializer=tf.zeros([], weights.dtype))
            updated_mean = assign_moving_average(mean, tf.reduce_mean(weights), mean_decay)
        rates = weights * overall_rate / updated_mean
        kept_rates, *rows = resample_at_rate([rates, *inputs], rates, name_scope, seed)
        return rows, kept_rates


def _one_at_a_time(batched: list[tf.Tensor], threads: int, capacity: int) -> list[tf.Tensor]:
    single = tf.train.batch(batched, 1, threads, capacity, enqueue_many=True)
    return [tf.squeeze(tensor, [0]) for tensor in tf.nest.flatten(single)]


def _checked_probabilities(argument: str, probabilities: Any) -> tf.Tensor:
    tensor = tf.convert_to_tensor(probabilities, tf.float32)
    tensor.shape.with_rank(1).assert_is_fully_defined()
    known = tf.get_static_value(tensor)
    if known is not None and (known.min() < 0 or not np.isclose(known.sum(), 1)):
        raise ValueError(f"{argument} must be probabilities that sum to 1, not {known.tolist()}.")
    return tensor


def _running_frequencies(labels: tf.Tensor, classes: int) -> tf.Tensor:
    counts = tf.Variable([_PRIOR_COUNT] * classes, trainable=False, name="class_count", dtype=tf.int64)
    seen = tf.cast(counts.assign_add(tf.reduce_sum(tf.one_hot(labels, classes, dtype=tf.int64), 0)), tf.float32)
    return seen / tf.reduce_sum(seen)
