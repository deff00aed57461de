"""Restores tf.contrib.opt.AddSignOptimizer and PowerSignOptimizer (Bello et al., 2017).

Both scale a step by the agreement between the signs of the gradient and of its moving average.
"""

import math
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.opt.update_ops import DenseAndSparse, decay_and_add, like, run_kernel

__all__ = ["AddSignOptimizer", "PowerSignOptimizer"]

_Schedule = Callable[[Any], tf.Tensor]


class _SignOptimizer(DenseAndSparse, tf.train.Optimizer):
    # The name of the fused op, and that of its argument that takes `constant`.
    _kernel: str
    _constant_name: str

    def __init__(
        self, rate: Any, constant: Any, beta: Any, schedule: _Schedule | None, use_locking: bool, name: str
    ) -> None:
        super().__init__(use_locking, name)
        self._settings = (rate, constant, beta)
        self._schedule = schedule
        self._sign_decay: Any = 1.0

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> tf.Operation:
        if self._schedule:
            self._sign_decay = self._schedule(global_step)
        return super().apply_gradients(grads_and_vars, global_step, name)

    def _create_slots(self, var_list: list[tf.Variable]) -> None:
        for var in var_list:
            self._zeros_slot(var, "m", self._name)

    def _update(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        rate, constant, beta, decay = like(var, *self._settings, self._sign_decay)
        arguments = {"lr": rate, self._constant_name: constant, "beta": beta, "sign_decay": decay}
        state = {"var": var, "m": self.get_slot(var, "m")}
        return run_kernel(self._kernel, state, grad=grad, use_locking=self._use_locking, **arguments)

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        rate, constant, beta, decay = like(var, *self._settings, self._sign_decay)
        average = tf.gather(decay_and_add(self.get_slot(var, "m"), beta, rows, grad, self._use_locking), rows)
        scale = self._scale(constant, decay * tf.sign(grad) * tf.sign(average))
        return tf.group(tf.scatter_sub(var, rows, rate * scale * grad, self._use_locking))

    def _scale(self, constant: tf.Tensor, agreement: tf.Tensor) -> tf.Tensor:
        raise NotImplementedError


class AddSignOptimizer(_SignOptimizer):
    """Scales each step by `alpha + agreement`."""

    _kernel, _constant_name = "ApplyAddSign", "alpha"

    def __init__(
        self,
        learning_rate: Any = 0.1,
        alpha: Any = 1.0,
        beta: Any = 0.9,
        sign_decay_fn: _Schedule | None = None,
        use_locking: bool = False,
        name: str = "AddSignOptimizer",
    ) -> None:
        super().__init__(learning_rate, alpha, beta, sign_decay_fn, use_locking, name)

    def _scale(self, constant: tf.Tensor, agreement: tf.Tensor) -> tf.Tensor:
        return constant + agreement


class PowerSignOptimizer(_SignOptimizer):
    """Scales each step by `base ** agreement`."""

    _kernel, _constant_name = "ApplyPowerSign", "logbase"

    def __init__(
        self,
        learning_rate: Any = 0.1,
        base: float = math.e,
        beta: Any = 0.9,
        sign_decay_fn: _Schedule | None = None,
        use_locking: bool = False,
        name: str = "PowerSignOptimizer",
    ) -> None:
        super().__init__(learning_rate, math.log(base), beta, sign_decay_fn, use_locking, name)

    def _scale(self, constant: tf.Tensor, agreement: tf.Tensor) -> tf.Tensor:
        return tf.exp(constant * agreement)
