"""Restores the multivariate normal distributions of tf.contrib.distributions."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["MultivariateNormalDiag", "MultivariateNormalFullCovariance", "MultivariateNormalTriL"]

_LOG_TWO_PI = math.log(2 * math.pi)


class _MultivariateNormal(tf.distributions.Distribution):
    """`loc + scale @ z` for a standard normal vector z. `scale` is a `tf.linalg.LinearOperator`."""

    def __init__(self, loc: Any, scale: Any, validate_args: bool, allow_nan_stats: bool, name: str) -> None:
        self.loc = None if loc is None else tf.convert_to_tensor(loc, scale.dtype, name="loc")
        self.scale = scale
        # The mean, broadcast to the shape of one sample.
        self._centre = tf.zeros_like(scale.diag_part()) + (0 if loc is None else self.loc)
        super().__init__(scale.dtype, tf.distributions.FULLY_REPARAMETERIZED, validate_args, allow_nan_stats, name=name)

    def _batch_shape(self) -> tf.TensorShape:
        return self._centre.shape[:-1]

    def _batch_shape_tensor(self) -> tf.Tensor:
        return tf.shape(self._centre)[:-1]

    def _event_shape(self) -> tf.TensorShape:
        return self._centre.shape[-1:]

    def _event_shape_tensor(self) -> tf.Tensor:
        return tf.shape(self._centre)[-1:]

    def _sample_n(self, n: tf.Tensor, seed: int | None = None) -> tf.Tensor:
        noise = tf.random_normal(tf.concat([[n], tf.shape(self._centre)], 0), dtype=self.dtype, seed=seed)
        return self._centre + self.scale.matvec(noise)

    def _log_prob(self, x: tf.Tensor) -> tf.Tensor:
        standard = self.scale.solvevec(x - self._centre)
        return -tf.reduce_sum(standard**2 + _LOG_TWO_PI, -1) / 2 - self.scale.log_abs_determinant()

    def _entropy(self) -> tf.Tensor:
        return tf.reduce_sum(tf.ones_like(self._centre), -1) * (1 + _LOG_TWO_PI) / 2 + self.scale.log_abs_determinant()

    def _mean(self) -> tf.Tensor:
        return tf.identity(self._centre)

    _mode = _mean

    def _covariance(self) -> tf.Tensor:
        return self.scale.matmul(self.scale.to_dense(), adjoint_arg=True)

    def _variance(self) -> tf.Tensor:
        return _squared_row_norms(self.scale)


class MultivariateNormalDiag(_MultivariateNormal):
    """The standard deviations are `scale_diag + scale_identity_multiplier`, or 1 if neither is given."""

    def __init__(
        self,
        loc: Any = None,
        scale_diag: Any = None,
        scale_identity_multiplier: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiag",
    ) -> None:
        if scale_diag is None and loc is None:
            raise ValueError("Give loc or scale_diag, from which the length of a sample is taken.")
        with tf.name_scope(name) as scope:
            if scale_diag is None:
                loc = tf.convert_to_tensor(loc, name="loc")
                diagonal = tf.fill(tf.shape(loc)[-1:], tf.cast(scale_identity_multiplier is None, loc.dtype))
            else:
                diagonal = tf.convert_to_tensor(scale_diag, name="scale_diag")
            if scale_identity_multiplier is not None:
                diagonal += tf.convert_to_tensor(scale_identity_multiplier, diagonal.dtype)[..., tf.newaxis]
            super().__init__(loc, tf.linalg.LinearOperatorDiag(diagonal), validate_args, allow_nan_stats, scope)


class MultivariateNormalTriL(_MultivariateNormal):
    """The lower triangle of `scale_tril` is a Cholesky factor of the covariance."""

    def __init__(
        self,
        loc: Any = None,
        scale_tril: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalTriL",
    ) -> None:
        with tf.name_scope(name) as scope:
            if scale_tril is None:
                scale = MultivariateNormalDiag(loc).scale
            else:
                scale = tf.linalg.LinearOperatorLowerTriangular(tf.convert_to_tensor(scale_tril, name="scale_tril"))
            super().__init__(loc, scale, validate_args, allow_nan_stats, scope)


class MultivariateNormalFullCovariance(MultivariateNormalTriL):
    def __init__(
        self,
        loc: Any = None,
        covariance_matrix: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalFullCovariance",
    ) -> None:
        factor = None if covariance_matrix is None else tf.cholesky(covariance_matrix)
        super().__init__(loc, factor, validate_args, allow_nan_stats, name)


def _squared_row_norms(operator: Any) -> tf.Tensor:
    if isinstance(operator, tf.linalg.LinearOperatorDiag):
        return operator.diag_part() ** 2
    return tf.reduce_sum(operator.to_dense() ** 2, -1)


@tf.distributions.RegisterKL(_MultivariateNormal, _MultivariateNormal)
def _kl_divergence(a: _MultivariateNormal, b: _MultivariateNormal, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "kl_mvn"):
        spread = _squared_row_norms(b.scale.solve(a.scale))
        offset = b.scale.solvevec(a.mean() - b.mean()) ** 2
        return (
            tf.reduce_sum(spread + offset - 1, -1) / 2 + b.scale.log_abs_determinant() - a.scale.log_abs_determinant()
        )
