"""Rectified Adam: Liu et al. 2019, "On the Variance of the Adaptive Learning Rate and Beyond"."""

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.moments import Moments, StepSize, averages_of
from tf1compat.optimizers.schedule import Scalars, as_float64, scalars_at
from tf1compat.optimizers.settings import RAdamSettings
from tf1compat.optimizers.update import Batch, Store, Update


def rectify(at: Scalars, settings: RAdamSettings) -> tuple[StepSize, dict[str, tf.Tensor]]:
    """RAdam's step size at update `at.t`, and its diagnostics."""
    rho_limit = 2 / (1 - at.beta2) - 1
    rho = rho_limit - 2 * at.t * at.beta2**at.t / at.correction2
    variance_ratio = (rho - 4) * (rho - 2) * rho_limit / ((rho_limit - 4) * (rho_limit - 2) * rho)
    root_correction = tf.sqrt(at.correction2)
    if settings.variant == "paper":
        is_adaptive, epsilon = rho > settings.threshold, at.epsilon
    else:
        is_adaptive, epsilon = rho_limit > 4, at.epsilon * root_correction
    early_rectifier = as_float64(0 if settings.skip_early else 1)
    rectifier = tf.where_v2(is_adaptive, tf.sqrt(tf.maximum(variance_ratio, 0)), early_rectifier)
    effective_lr = at.lr * rectifier
    rate = effective_lr / at.correction1 * tf.where_v2(is_adaptive, root_correction, 1)
    return StepSize(rate, epsilon, is_adaptive), {"rho": rho, "rectifier": rectifier, "effective_lr": effective_lr}


class RAdamRule:
    def __init__(self, settings: RAdamSettings, store: Store) -> None:
        self._settings = settings
        self._store = store

    def make_state(self, weights: list[tf.Variable]) -> None:
        self._store.shared(weights, "step", tf.int64)
        for variable in weights:
            averages_of(variable, self._settings, self._store)

    def update(self, batch: Batch) -> Update:
        step = self._store.shared(batch.variables, "step", tf.int64)
        moments = Moments(self._settings, batch, self._store)
        next_scalars = scalars_at(variables.read(step) + 1, self._settings)
        size, diagnostics = rectify(next_scalars, self._settings)

        def increment_step() -> tf.Operation:
            with tf.control_dependencies([next_scalars.t]):
                return variables.increment(step)

        def size_after_increment() -> tuple[Scalars, StepSize]:
            scalars = scalars_at(variables.read(step), self._settings)
            return scalars, rectify(scalars, self._settings)[0]

        groups = {"step": increment_step, **moments.groups(next_scalars, size_after_increment), **batch.cleanup}
        return Update(
            groups,
            [lambda: [increment_step(), moments.fused(next_scalars, size)], *batch.cleanup.values()],
            diagnostics,
        )
