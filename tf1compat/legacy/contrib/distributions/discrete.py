"""Restores OneHotCategorical and the relaxed discrete distributions of tf.contrib.distributions.

The relaxations are those of Maddison, Mnih and Teh (2017) and of Jang, Gu and Poole (2017).
"""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops.distributions.util import get_logits_and_probs

__all__ = ["ExpRelaxedOneHotCategorical", "OneHotCategorical", "RelaxedBernoulli", "RelaxedOneHotCategorical"]


class _OverClasses(tf.distributions.Distribution):
    """A sample has the shape of `logits`, whose last axis is the classes."""

    def _batch_shape(self) -> tf.TensorShape:
        return self.logits.shape[:-1]

    def _batch_shape_tensor(self) -> tf.Tensor:
        return tf.shape(self.logits)[:-1]

    def _event_shape(self) -> tf.TensorShape:
        return self.logits.shape[-1:]

    def _event_shape_tensor(self) -> tf.Tensor:
        return tf.shape(self.logits)[-1:]

    @property
    def event_size(self) -> tf.Tensor:
        return tf.shape(self.logits)[-1]


class OneHotCategorical(_OverClasses):
    """`tf.distributions.Categorical`, with one-hot rows for class numbers."""

    def __init__(
        self,
        logits: Any = None,
        probs: Any = None,
        dtype: tf.DType = tf.int32,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "OneHotCategorical",
    ) -> None:
        self._numbers = tf.distributions.Categorical(logits, probs, validate_args=validate_args, name=name)
        self.logits, self.probs = self._numbers.logits, self._numbers.probs
        super().__init__(dtype, tf.distributions.NOT_REPARAMETERIZED, validate_args, allow_nan_stats, name=name)

    def _sample_n(self, n: tf.Tensor, seed: int | None = None) -> tf.Tensor:
        return tf.one_hot(self._numbers.sample(n, seed), self.event_size, dtype=self.dtype)

    def _log_prob(self, x: tf.Tensor) -> tf.Tensor:
        return tf.reduce_sum(tf.math.multiply_no_nan(tf.nn.log_softmax(self.logits), tf.cast(x, self.logits.dtype)), -1)

    def _entropy(self) -> tf.Tensor:
        return self._numbers.entropy()

    def _mode(self) -> tf.Tensor:
        return tf.one_hot(self._numbers.mode(), self.event_size, dtype=self.dtype)


@tf.distributions.RegisterKL(OneHotCategorical, OneHotCategorical)
def _kl_divergence(a: OneHotCategorical, b: OneHotCategorical, name: str | None = None) -> tf.Tensor:
    return tf.distributions.kl_divergence(a._numbers, b._numbers, name=name)


class ExpRelaxedOneHotCategorical(_OverClasses):
    """The logarithm of a Gumbel-softmax sample."""

    def __init__(
        self,
        temperature: Any,
        logits: Any = None,
        probs: Any = None,
        dtype: tf.DType | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "ExpRelaxedOneHotCategorical",
    ) -> None:
        self.logits, self.probs = get_logits_and_probs(logits, probs, True, validate_args, name)
        dtype = dtype or self.logits.dtype
        self.temperature = tf.cast(temperature, dtype)
        super().__init__(dtype, tf.distributions.FULLY_REPARAMETERIZED, validate_args, allow_nan_stats, name=name)

    def _sample_n(self, n: tf.Tensor, seed: int | None = None) -> tf.Tensor:
        gumbel = -tf.log(-tf.log(_positive_uniform(n, self.logits, seed)))
        return tf.nn.log_softmax((gumbel + self.logits) / self.temperature[..., tf.newaxis])

    def _log_prob(self, x: tf.Tensor) -> tf.Tensor:
        classes = tf.cast(self.event_size, self.dtype)
        shares = tf.nn.log_softmax(self.logits - x * self.temperature[..., tf.newaxis])
        return tf.lgamma(classes) + (classes - 1) * tf.log(self.temperature) + tf.reduce_sum(shares, -1)


class RelaxedOneHotCategorical(ExpRelaxedOneHotCategorical):
    """The Gumbel-softmax, or Concrete, distribution."""

    def __init__(
        self,
        temperature: Any,
        logits: Any = None,
        probs: Any = None,
        dtype: tf.DType | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "RelaxedOneHotCategorical",
    ) -> None:
        super().__init__(temperature, logits, probs, dtype, validate_args, allow_nan_stats, name)

    def _sample_n(self, n: tf.Tensor, seed: int | None = None) -> tf.Tensor:
        return tf.exp(super()._sample_n(n, seed))

    def _log_prob(self, x: tf.Tensor) -> tf.Tensor:
        return super()._log_prob(tf.log(x)) - tf.reduce_sum(tf.log(x), -1)


class RelaxedBernoulli(tf.distributions.Distribution):
    """The binary Concrete distribution, on the interval from 0 to 1."""

    def __init__(
        self,
        temperature: Any,
        logits: Any = None,
        probs: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "RelaxedBernoulli",
    ) -> None:
        self.logits, self.probs = get_logits_and_probs(logits, probs, False, validate_args, name)
        dtype = self.logits.dtype
        self.temperature = tf.cast(temperature, dtype)
        self._centre = self.logits / self.temperature
        super().__init__(dtype, tf.distributions.FULLY_REPARAMETERIZED, validate_args, allow_nan_stats, name=name)

    def _batch_shape(self) -> tf.TensorShape:
        return self._centre.shape

    def _batch_shape_tensor(self) -> tf.Tensor:
        return tf.shape(self._centre)

    def _event_shape(self) -> tf.TensorShape:
        return tf.TensorShape([])

    def _event_shape_tensor(self) -> tf.Tensor:
        return tf.zeros([0], tf.int32)

    def _sample_n(self, n: tf.Tensor, seed: int | None = None) -> tf.Tensor:
        return tf.sigmoid(self._centre + _logit(_positive_uniform(n, self._centre, seed)) / self.temperature)

    def _log_prob(self, x: tf.Tensor) -> tf.Tensor:
        logistic = _logit(x) * self.temperature - self.logits
        return tf.log(self.temperature) - logistic - 2 * tf.nn.softplus(-logistic) - tf.log(x) - tf.log1p(-x)


def _positive_uniform(count: tf.Tensor, like: tf.Tensor, seed: int | None) -> tf.Tensor:
    """Draws that are never 0, so that their logarithms are finite."""
    least = np.finfo(like.dtype.as_numpy_dtype).tiny
    return tf.random_uniform(tf.concat([[count], tf.shape(like)], 0), least, 1, like.dtype, seed)


def _logit(probability: tf.Tensor) -> tf.Tensor:
    return tf.log(probability) - tf.log1p(-probability)
