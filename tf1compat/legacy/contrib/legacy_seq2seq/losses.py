"""Restores the sequence losses and model_with_buckets of tf.contrib.legacy_seq2seq."""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.legacy_seq2seq.decoders import Decoded, Steps

__all__ = ["model_with_buckets", "sequence_loss", "sequence_loss_by_example"]

# Takes the keywords `labels` and `logits`.
StepLoss = Callable[..., tf.Tensor]

_WEIGHT_EPSILON = 1e-12


def sequence_loss_by_example(
    logits: Steps,
    targets: Steps,
    weights: Steps,
    average_across_timesteps: bool = True,
    softmax_loss_function: StepLoss | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """The weighted cross-entropy of each sequence in the batch."""
    if not len(logits) == len(targets) == len(weights):
        raise ValueError(
            f"There are {len(logits)} steps of logits, {len(targets)} of targets, {len(weights)} of weights."
        )
    step_loss = softmax_loss_function or _cross_entropy
    with tf.name_scope(name, "sequence_loss_by_example"):
        steps = zip(logits, targets, weights, strict=True)
        total = tf.add_n([step_loss(labels=labels, logits=scores) * weight for scores, labels, weight in steps])
        return total / (tf.add_n(list(weights)) + _WEIGHT_EPSILON) if average_across_timesteps else total


def sequence_loss(
    logits: Steps,
    targets: Steps,
    weights: Steps,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: StepLoss | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """The sum of `sequence_loss_by_example` over the batch, or its mean."""
    with tf.name_scope(name, "sequence_loss"):
        losses = sequence_loss_by_example(logits, targets, weights, average_across_timesteps, softmax_loss_function)
        total = tf.reduce_sum(losses)
        return total / tf.cast(tf.shape(targets[0])[0], total.dtype) if average_across_batch else total


def model_with_buckets(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    targets: Steps,
    weights: Steps,
    buckets: Sequence[tuple[int, int]],
    seq2seq: Callable[[Steps, Steps], Decoded],
    softmax_loss_function: StepLoss | None = None,
    per_example_loss: bool = False,
    name: str | None = None,
) -> tuple[list[Steps], list[Any]]:
    """The outputs and the loss of `seq2seq` for each pair of source and target lengths, with shared variables."""
    longest_source, longest_target = buckets[-1]
    for what, steps, needed in (
        ("encoder_inputs", encoder_inputs, longest_source),
        ("targets", targets, longest_target),
        ("weights", weights, longest_target),
    ):
        if len(steps) < needed:
            raise ValueError(f"The last bucket needs {needed} steps of {what}, but there are {len(steps)}.")
    loss = sequence_loss_by_example if per_example_loss else sequence_loss
    outputs: list[Steps] = []
    losses = []
    with tf.name_scope(name, "model_with_buckets"):
        for source, target in buckets:
            with tf.variable_scope(tf.get_variable_scope(), reuse=True if outputs else None):
                logits, _ = seq2seq(encoder_inputs[:source], decoder_inputs[:target])
                outputs.append(logits)
                losses.append(
                    loss(logits, targets[:target], weights[:target], softmax_loss_function=softmax_loss_function)
                )
    return outputs, losses


def _cross_entropy(labels: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.reshape(labels, [-1]), logits=logits)
