"""Restores the variants of Adam in tf.contrib.opt: Nadam, AdaMax, LazyAdam, AdamGS and LazyAdamGS."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.opt.update_ops import DenseAndSparse, decay_and_add, like, run_kernel
from tf1compat.legacy.contrib.seeds.counting import unmeasured
from tf1compat.legacy.seeds import ledger

__all__ = ["AdaMaxOptimizer", "AdamGSOptimizer", "LazyAdamGSOptimizer", "LazyAdamOptimizer", "NadamOptimizer"]


class _Adam(DenseAndSparse, tf.train.AdamOptimizer):
    """Adam's dense update, and helpers for the sparse updates of the subclasses."""

    _nesterov = False
    # How many more ops 1.15's sparse update had than ours, for a ref variable and for a resource variable.
    _extra_sparse_ops = (0, 0)

    def _update(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        beta1_power, beta2_power = like(var, *self._get_beta_accumulators())
        return run_kernel(
            "ApplyAdam",
            self._state(var),
            grad=grad,
            beta1_power=beta1_power,
            beta2_power=beta2_power,
            use_nesterov=self._nesterov,
            use_locking=self._use_locking,
            **self._settings(var),
        )

    def _apply_sparse(self, grad: tf.IndexedSlices, var: tf.Variable) -> tf.Operation:
        ledger.add(self._extra_sparse_ops[0])
        return super()._apply_sparse(grad, var)

    def _resource_apply_sparse(self, grad: tf.Tensor, var: tf.Variable, indices: tf.Tensor) -> tf.Operation:
        ledger.add(self._extra_sparse_ops[1])
        return super()._resource_apply_sparse(grad, var, indices)

    def _state(self, var: tf.Variable) -> dict[str, tf.Variable]:
        return {"var": var, "m": self.get_slot(var, "m"), "v": self.get_slot(var, "v")}

    def _settings(self, var: tf.Variable) -> dict[str, tf.Tensor]:
        values = like(var, self._lr_t, self._beta1_t, self._beta2_t, self._epsilon_t)
        return dict(zip(("lr", "beta1", "beta2", "epsilon"), values, strict=True))

    def _apply_step_to_rows(self, var: tf.Variable, rows: tf.Tensor, m: tf.Tensor, v: tf.Tensor) -> tf.Tensor:
        rate, _, _, epsilon = self._settings(var).values()
        beta1_power, beta2_power = like(var, *self._get_beta_accumulators())
        corrected_rate = rate * tf.sqrt(1 - beta2_power) / (1 - beta1_power)
        return tf.scatter_sub(var, rows, corrected_rate * m / (tf.sqrt(v) + epsilon), self._use_locking)

    def _store_slot_rows(self, var: tf.Variable, rows: tf.Tensor, **slots: tf.Tensor) -> list[tf.Tensor]:
        return [
            tf.scatter_update(self.get_slot(var, name), rows, value, self._use_locking) for name, value in slots.items()
        ]


class NadamOptimizer(_Adam):
    """Adam with Nesterov momentum (Dozat, 2016)."""

    _nesterov = True
    _extra_sparse_ops = (-2, -4)

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        _, beta1, beta2, _ = self._settings(var).values()
        m = tf.gather(decay_and_add(self.get_slot(var, "m"), beta1, rows, grad, self._use_locking), rows)
        v = tf.gather(decay_and_add(self.get_slot(var, "v"), beta2, rows, grad * grad, self._use_locking), rows)
        return tf.group(self._apply_step_to_rows(var, rows, beta1 * m + (1 - beta1) * grad, v))


class LazyAdamOptimizer(_Adam):
    """Adam that, given a sparse gradient, leaves the other rows and their moments as they are."""

    _extra_sparse_ops = (4, -3)

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        _, beta1, beta2, _ = self._settings(var).values()
        m = beta1 * tf.gather(self.get_slot(var, "m"), rows) + (1 - beta1) * grad
        v = beta2 * tf.gather(self.get_slot(var, "v"), rows) + (1 - beta2) * tf.square(grad)
        return tf.group(self._apply_step_to_rows(var, rows, m, v), *self._store_slot_rows(var, rows, m=m, v=v))


class AdaMaxOptimizer(_Adam):
    """Adam with the infinity norm (Kingma and Ba, 2015, section 7.1)."""

    _extra_sparse_ops = (1, 1)

    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "AdaMax",
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)

    def _create_slots(self, var_list: list[tf.Variable]) -> None:
        self._create_non_slot_variable(self._beta1, "beta1_power", min(var_list, key=lambda var: var.name))
        _create_moments(self, var_list)

    def _get_beta_accumulators(self) -> tf.Variable:
        with tf.init_scope():
            return self._get_non_slot_variable(
                "beta1_power", None if tf.executing_eagerly() else tf.get_default_graph()
            )

    def _update(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        (power,) = like(var, self._get_beta_accumulators())
        settings = self._settings(var)
        return run_kernel(
            "ApplyAdaMax", self._state(var), grad=grad, beta1_power=power, use_locking=self._use_locking, **settings
        )

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        rate, beta1, beta2, epsilon = self._settings(var).values()
        (power,) = like(var, self._get_beta_accumulators())
        m = beta1 * tf.gather(self.get_slot(var, "m"), rows) + (1 - beta1) * grad
        v = tf.maximum(beta2 * tf.gather(self.get_slot(var, "v"), rows), tf.abs(grad))
        moved = tf.scatter_sub(var, rows, rate / (1 - power) * m / (v + epsilon), self._use_locking)
        return tf.group(moved, *self._store_slot_rows(var, rows, m=m, v=v))

    def _finish(self, update_ops: list[tf.Operation], name_scope: str) -> tf.Operation:
        power = self._get_beta_accumulators()
        with tf.control_dependencies(update_ops), tf.colocate_with(power):
            advanced = power.assign(power * self._beta1_t, self._use_locking)
        return tf.group(*update_ops, advanced, name=name_scope)


class AdamGSOptimizer(tf.train.AdamOptimizer):
    """Adam that takes its bias correction from `global_step`, and so keeps no powers of beta."""

    def __init__(
        self,
        global_step: Any = 0,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "Adam",
    ) -> None:
        unmeasured()
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)
        self._global_step = global_step

    def _create_slots(self, var_list: list[tf.Variable]) -> None:
        unmeasured()
        _create_moments(self, var_list)

    def _get_beta_accumulators(self) -> tuple[tf.Tensor, tf.Tensor]:
        step = tf.cast(self._global_step + 1, tf.float32)
        return self._beta1_t**step, self._beta2_t**step

    def _finish(self, update_ops: list[tf.Operation], name_scope: str) -> tf.Operation:
        return tf.group(*update_ops, name=name_scope)


class LazyAdamGSOptimizer(AdamGSOptimizer, LazyAdamOptimizer):
    """Lazy Adam with the bias correction of `global_step`."""


def _create_moments(optimizer: tf.train.Optimizer, var_list: list[tf.Variable]) -> None:
    for var in var_list:
        for moment in ("m", "v"):
            optimizer._zeros_slot(var, moment, optimizer.get_name())
