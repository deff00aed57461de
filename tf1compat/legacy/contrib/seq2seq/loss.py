"""Restores tf.contrib.seq2seq.sequence_loss and SequenceLoss."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import with_rank

__all__ = ["SequenceLoss", "sequence_loss"]


def sequence_loss(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    sum_over_timesteps: bool = False,
    sum_over_batch: bool = False,
    softmax_loss_function: Callable[..., tf.Tensor] | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """The weighted loss of `[batch, time, classes]` logits, reduced along the chosen axes.

    An average divides by the sum of the weights, and a "sum" by the number of weights that are not zero. As in
    1.15, averaging one axis leaves the other unsummed.
    """
    averaged = [axis for axis, chosen in enumerate((average_across_batch, average_across_timesteps)) if chosen]
    summed = [axis for axis, chosen in enumerate((sum_over_batch, sum_over_timesteps)) if chosen]
    if set(averaged) & set(summed):
        raise ValueError("An axis cannot be both summed and averaged: set its average_across option to False.")
    with tf.name_scope(name, "sequence_loss", [logits, targets, weights]):
        logits = with_rank(logits, "logits", 3)
        targets = with_rank(targets, "targets", 2)
        weights = with_rank(weights, "weights", 2)
        losses = (softmax_loss_function or tf.nn.sparse_softmax_cross_entropy_with_logits)(
            labels=tf.reshape(targets, [-1]), logits=tf.reshape(logits, [-1, tf.shape(logits)[2]])
        )
        losses *= tf.reshape(weights, [-1])
        axes = averaged or summed
        if len(axes) < 2:
            losses = tf.reshape(losses, tf.shape(logits)[:2])
        if not axes:
            return losses
        total = tf.reduce_sum(losses, axes if len(axes) == 1 else None)
        count = tf.reduce_sum(weights, axes) if averaged else tf.count_nonzero(weights, axes, dtype=losses.dtype)
        return tf.div_no_nan(total, count)


class SequenceLoss(tf.keras.losses.Loss):
    """`sequence_loss` as a Keras loss."""

    def __init__(
        self,
        average_across_timesteps: bool = False,
        average_across_batch: bool = False,
        sum_over_timesteps: bool = True,
        sum_over_batch: bool = True,
        softmax_loss_function: Callable[..., tf.Tensor] | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(reduction="none", name=name)
        self.average_across_timesteps = average_across_timesteps
        self.average_across_batch = average_across_batch
        self.sum_over_timesteps = sum_over_timesteps
        self.sum_over_batch = sum_over_batch
        self.softmax_loss_function = softmax_loss_function

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> tf.Tensor:
        return sequence_loss(
            y_pred,
            y_true,
            sample_weight,
            self.average_across_timesteps,
            self.average_across_batch,
            self.sum_over_timesteps,
            self.sum_over_batch,
            self.softmax_loss_function,
            self.name,
        )
