"""Restores alpha_dropout, scaled_softplus and the cross-entropies with flipped arguments of tf.contrib.nn."""

from typing import Any

import tensorflow.compat.v1 as tf

__all__ = [
    "alpha_dropout",
    "deprecated_flipped_sigmoid_cross_entropy_with_logits",
    "deprecated_flipped_softmax_cross_entropy_with_logits",
    "deprecated_flipped_sparse_softmax_cross_entropy_with_logits",
    "scaled_softplus",
]

_SELU_SATURATION = -1.7580993408473766


def alpha_dropout(
    x: Any, keep_prob: Any, noise_shape: Any = None, seed: int | None = None, name: str | None = None
) -> tf.Tensor:
    """Dropout that keeps the mean and variance of SELU activations (Klambauer et al., 2017)."""
    if isinstance(keep_prob, int | float) and not 0 < keep_prob <= 1:
        raise ValueError(f"keep_prob must be above 0 and at most 1, not {keep_prob}.")
    with tf.name_scope(name, "alpha_dropout", [x]):
        x = tf.convert_to_tensor(x)
        keep = tf.convert_to_tensor(keep_prob, x.dtype)
        if tf.get_static_value(keep) == 1:
            return x
        shape = tf.shape(x) if noise_shape is None else noise_shape
        kept = tf.cast(tf.random_uniform(shape, dtype=x.dtype, seed=seed) >= 1 - keep, x.dtype)
        dropped = x * kept + _SELU_SATURATION * (1 - kept)
        scale = (keep + keep * (1 - keep) * _SELU_SATURATION**2) ** -0.5
        return scale * dropped + -scale * _SELU_SATURATION * (1 - keep)


def scaled_softplus(x: Any, alpha: Any, clip: Any = None, name: str | None = None) -> tf.Tensor:
    """A smooth ReLU, which nears it as `alpha` nears 0, and is at most `clip`."""
    with tf.name_scope(name, "scaled_softplus", [x, alpha]):
        smooth = alpha * tf.nn.softplus(tf.convert_to_tensor(x) / alpha)
        return smooth if clip is None else tf.minimum(smooth, clip)


def deprecated_flipped_sigmoid_cross_entropy_with_logits(logits: Any, targets: Any, name: str | None = None) -> Any:
    return tf.nn.sigmoid_cross_entropy_with_logits(labels=targets, logits=logits, name=name)


def deprecated_flipped_softmax_cross_entropy_with_logits(
    logits: Any, labels: Any, dim: int = -1, name: str | None = None
) -> tf.Tensor:
    return tf.nn.softmax_cross_entropy_with_logits(labels=labels, logits=logits, dim=dim, name=name)


def deprecated_flipped_sparse_softmax_cross_entropy_with_logits(
    logits: Any, labels: Any, name: str | None = None
) -> tf.Tensor:
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits, name=name)
