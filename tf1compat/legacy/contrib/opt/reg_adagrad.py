"""Restores tf.contrib.opt.RegAdagradOptimizer."""

import contextlib
from collections.abc import Iterator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.opt.update_ops import DenseAndSparse, like, run_kernel

__all__ = ["RegAdagradOptimizer"]


class RegAdagradOptimizer(DenseAndSparse, tf.train.AdagradOptimizer):
    """Adagrad that can apply a regularizer's gradient without adding it to the accumulators."""

    def __init__(
        self,
        learning_rate: Any,
        initial_accumulator_value: float = 0.1,
        use_locking: bool = False,
        name: str = "RegAdagrad",
    ) -> None:
        super().__init__(learning_rate, initial_accumulator_value, use_locking, name)
        self._updates_slots = True

    @contextlib.contextmanager
    def avoid_updating_slots(self) -> Iterator[None]:
        """Updates that are built inside leave the accumulators as they are."""
        outer, self._updates_slots = self._updates_slots, False
        try:
            yield
        finally:
            self._updates_slots = outer

    def _update(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        return self._adagrad("ApplyAdagrad", var, grad=grad)

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        return self._adagrad("SparseApplyAdagrad", var, grad=grad, indices=rows)

    def _adagrad(self, kernel: str, var: tf.Variable, **gradient: tf.Tensor) -> tf.Operation:
        (rate,) = like(var, self._learning_rate_tensor)
        state = {"var": var, "accum": self.get_slot(var, "accumulator")}
        options = {"use_locking": self._use_locking, "update_slots": self._updates_slots}
        return run_kernel(kernel, state, lr=rate, **options, **gradient)
