"""SWATS: Keskar and Socher 2017, "Improving Generalization Performance by Switching from Adam to SGD".

After the switch, the slot `m` holds (1 - beta1) times SGD's momentum. That obeys the same
recurrence as Adam's first moment, so one kernel serves both phases.
"""

from typing import NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.moments import Moments, StepSize, averages_of
from tf1compat.optimizers.projection import dot_products
from tf1compat.optimizers.schedule import Scalars, as_float64, scalars_at
from tf1compat.optimizers.settings import SWATSSettings
from tf1compat.optimizers.update import Batch, Store, Update, chain, when


class Progress(NamedTuple):
    """The state of the switch: `lam` is the running average of SGD's rate. One entry per variable, or scalars."""

    lam: tf.Tensor
    switch_step: tf.Tensor  # 0 until then

    def is_sgd(self, at: Scalars) -> tf.Tensor:
        """The step that switches is still Adam's."""
        return (self.switch_step > 0) & (as_float64(self.switch_step) < at.t)

    def switching(self, at: Scalars, passes: tf.Tensor) -> tf.Tensor:
        """`switch_step` after this step's test."""
        is_now = passes & (at.t > 1) & tf.equal(self.switch_step, 0)
        return tf.where_v2(is_now, tf.cast(at.t, tf.int64), self.switch_step)


class Estimate(NamedTuple):
    """`gamma` is the SGD rate that matches this Adam step, and `lg_err` its distance from the running average."""

    gamma: tf.Tensor
    lg_err: tf.Tensor
    progress: Progress


def estimate_per_tensor(
    step_dot_step: tf.Tensor, step_dot_gradient: tf.Tensor, before: Progress, at: Scalars, tolerance: float
) -> Estimate:
    """Estimates SGD's rate and tests for the switch, for each variable. See `dot_products` for the inputs."""
    scale = _bias_correction(at) / tf.where_v2(before.is_sgd(at), 1 - at.beta1, 1)
    alignment = scale * step_dot_gradient
    gamma = scale**2 * step_dot_step * (tf.sign(alignment) + at.epsilon) / (tf.abs(alignment) + at.epsilon)
    lam = at.beta2 * before.lam + (1 - at.beta2) * gamma
    lg_err = tf.abs(lam / at.correction2 - gamma)
    switch_step = before.switching(at, (lg_err < tolerance) & (lam > 0))
    return Estimate(gamma, lg_err, Progress(tf.where_v2(switch_step > 0, before.lam, lam), switch_step))


def estimate_paper(
    step_dot_step: tf.Tensor, step_dot_gradient: tf.Tensor, before: Progress, at: Scalars, tolerance: float
) -> Estimate:
    """The same for the whole model at once, as in the paper."""
    step_dot_step, step_dot_gradient = tf.reduce_sum(step_dot_step), tf.reduce_sum(step_dot_gradient)
    gamma = at.lr * _bias_correction(at) * tf.math.divide_no_nan(step_dot_step, step_dot_gradient)
    updates_lam = tf.not_equal(at.lr * step_dot_gradient, 0) & tf.equal(before.switch_step, 0)
    lam = tf.where_v2(updates_lam, at.beta2 * before.lam + (1 - at.beta2) * gamma, before.lam)
    lg_err = tf.abs(_sgd_rate("paper", Progress(lam, before.switch_step), at) - gamma)
    return Estimate(gamma, lg_err, Progress(lam, before.switching(at, updates_lam & (lg_err < tolerance) & (lam > 0))))


def step_size(variant: str, progress: Progress, at: Scalars) -> StepSize:
    """The same whether `progress` is from before or after this step's estimate."""
    is_sgd = progress.is_sgd(at)
    rate = tf.where_v2(is_sgd, _sgd_rate(variant, progress, at), at.lr * _bias_correction(at))
    return StepSize(rate, at.epsilon, ~is_sgd)


def _sgd_rate(variant: str, progress: Progress, at: Scalars) -> tf.Tensor:
    if variant == "per_tensor":
        return at.lr * progress.lam / at.correction2
    frozen_t = tf.where_v2(progress.switch_step > 0, as_float64(progress.switch_step), at.t)
    return progress.lam / (1 - at.beta2**frozen_t)


def _bias_correction(at: Scalars) -> tf.Tensor:
    return tf.sqrt(at.correction2) / at.correction1


class _StoredProgress:
    """Keeps a `Progress` in the optimizer's variables."""

    def __init__(self, weights: list[tf.Variable], is_per_tensor: bool, store: Store) -> None:
        self._is_per_tensor = is_per_tensor
        self._fields = [
            [store.scalar_slot(each, name, dtype) for each in weights]
            if is_per_tensor
            else [store.shared(weights, name, dtype)]
            for name, dtype in zip(Progress._fields, (tf.float64, tf.int64), strict=True)
        ]

    def read(self) -> Progress:
        values = ([variables.read(each) for each in field] for field in self._fields)
        return Progress._make(tf.stack(each) if self._is_per_tensor else each[0] for each in values)

    def write(self, progress: Progress) -> list[tf.Operation]:
        return [
            variables.assign(variable, entry)
            for field, value in zip(self._fields, progress, strict=True)
            for variable, entry in zip(field, tf.unstack(value) if self._is_per_tensor else [value], strict=True)
        ]


class SWATSRule:
    def __init__(self, settings: SWATSSettings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._is_per_tensor = settings.variant == "per_tensor"

    def make_state(self, weights: list[tf.Variable]) -> None:
        self._store.shared(weights, "step", tf.int64)
        for variable in weights:
            averages_of(variable, self._settings, self._store)
        _StoredProgress(weights, self._is_per_tensor, self._store)

    def update(self, batch: Batch) -> Update:
        settings = self._settings
        step = self._store.shared(batch.variables, "step", tf.int64)
        moments = Moments(settings, batch, self._store)
        stored = _StoredProgress(batch.variables, self._is_per_tensor, self._store)
        next_scalars, before = scalars_at(variables.read(step) + 1, settings), stored.read()
        estimate = estimate_per_tensor if self._is_per_tensor else estimate_paper
        products = dot_products(moments.parameters, next_scalars)
        gamma, lg_err, after = estimate(*products, before, next_scalars, settings.tolerance)

        def size_after_increment() -> tuple[Scalars, StepSize]:
            scalars = scalars_at(variables.read(step), settings)
            return scalars, step_size(settings.variant, stored.read(), scalars)

        groups = {
            "estimate": lambda: stored.write(after),
            "step": lambda: variables.increment(step),
            **moments.groups(next_scalars, size_after_increment),
            "hand_over": lambda: self._hand_over(moments, stored.read(), scalars_at(variables.read(step), settings)),
            **batch.cleanup,
        }

        def move_weights() -> tf.Operation:
            size = step_size(settings.variant, before, next_scalars)
            stages = [lambda: moments.fused(next_scalars, size), lambda: self._hand_over(moments, after, next_scalars)]
            # The dot products read the moments, so they must run before the step changes them.
            return chain(stages, after=products)

        def store_progress() -> tf.Operation:
            return chain([lambda: [stored.write(after), variables.increment(step)]], after=after)

        diagnostics = {
            "lg_err": lg_err,
            "gamma": gamma,
            "lam": after.lam,
            "switched": after.switch_step > 0,
            "switch_step": after.switch_step,
            "sgd_lr": _sgd_rate(settings.variant, after, next_scalars),
        }
        return Update(groups, [lambda: [store_progress(), move_weights()], *batch.cleanup.values()], diagnostics)

    def _hand_over(self, moments: Moments, progress: Progress, at: Scalars) -> tf.Operation:
        """Starts SGD's momentum where this step switched: from Adam's for `per_tensor`, and from 0 for `paper`."""
        is_now = tf.equal(as_float64(progress.switch_step), at.t)

        def rescale() -> list[tf.Operation]:
            kept = 1 - at.beta1 if self._is_per_tensor else as_float64(0)
            factors = tf.unstack(tf.broadcast_to(tf.where_v2(is_now, kept, 1), [len(moments.parameters)]))
            writes = []
            for (variable, gradient, (m, _, _)), factor in zip(moments.parameters, factors, strict=True):
                with variables.beside(variable):
                    writes.append(variables.assign(m, variables.read(m) * tf.cast(factor, gradient.dtype)))
            return writes

        return when(tf.reduce_any(is_now), rescale)
