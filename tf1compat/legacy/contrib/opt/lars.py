"""Restores tf.contrib.opt.LARSOptimizer."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.opt.update_ops import DenseAndSparse, like, run_kernel

__all__ = ["LARSOptimizer"]


class LARSOptimizer(DenseAndSparse, tf.train.Optimizer):
    """Momentum with a rate for each layer (You, Gitman and Ginsburg, 2017).

    Variables whose names contain an entry of `skip_list` get the plain rate and no weight decay.
    """

    def __init__(
        self,
        learning_rate: Any,
        momentum: float = 0.9,
        weight_decay: float = 0.0001,
        eeta: float = 0.001,
        epsilon: float = 0.0,
        name: str = "LARSOptimizer",
        skip_list: Sequence[str] | None = None,
        use_nesterov: bool = False,
    ) -> None:
        if momentum < 0 or weight_decay < 0:
            raise ValueError(f"momentum ({momentum}) and weight_decay ({weight_decay}) cannot be negative.")
        super().__init__(use_locking=False, name=name)
        self._learning_rate = learning_rate
        self._momentum = momentum
        self._weight_decay = weight_decay
        self._eeta = eeta
        self._epsilon = epsilon
        self._skip_list = skip_list or ()
        self._use_nesterov = use_nesterov

    def compute_lr(self, grad: tf.Tensor, var: tf.Variable) -> tuple[tf.Tensor, tf.Tensor]:
        """The variable's own rate, and its gradient with the weight decay."""
        (rate,) = like(var, self._learning_rate)
        if any(part in var.name for part in self._skip_list):
            return rate, grad
        var_norm, grad_norm = tf.norm(var), tf.norm(grad)
        trust = self._eeta * var_norm / (grad_norm + self._weight_decay * var_norm + self._epsilon)
        trust = tf.where((var_norm > 0) & (grad_norm > 0), trust, tf.ones_like(trust))
        return rate * trust, grad + self._weight_decay * var

    def _create_slots(self, var_list: list[tf.Variable]) -> None:
        for var in var_list:
            self._zeros_slot(var, "momentum", self._name)

    def _update(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        rate, grad = self.compute_lr(grad, var)
        return self._with_momentum("ApplyMomentum", var, 1.0, grad=rate * grad)

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        # As in TensorFlow 1, a sparse gradient gets plain momentum.
        return self._with_momentum("SparseApplyMomentum", var, self._learning_rate, grad=grad, indices=rows)

    def _with_momentum(self, kernel: str, var: tf.Variable, rate: Any, **gradient: tf.Tensor) -> tf.Operation:
        rate, momentum = like(var, rate, self._momentum)
        state = {"var": var, "accum": self.get_slot(var, "momentum")}
        return run_kernel(kernel, state, lr=rate, momentum=momentum, use_nesterov=self._use_nesterov, **gradient)
