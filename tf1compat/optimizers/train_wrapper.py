"""Gives any `tf.train` optimizer op groups, so that it can accumulate gradients or go inside Lookahead."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import UsageError
from tf1compat.optimizers.plan import Plan
from tf1compat.optimizers.train_base import GroupedOptimizer
from tf1compat.optimizers.update import Batch, Update


class WrappingOptimizer(GroupedOptimizer):
    """Delegates the update to another optimizer, and lists that one's slots and variables along with its own."""

    def __init__(self, optimizer: tf.train.Optimizer, name: str) -> None:
        if not isinstance(optimizer, tf.train.Optimizer):
            raise UsageError(f"optimizer must be an instance of tf.compat.v1.train.Optimizer, not {optimizer!r}.")
        super().__init__(name)
        self._optimizer = self._track_trackable(optimizer, "optimizer")

    def compute_gradients(self, *arguments: Any, **options: Any) -> list[tuple[Any, tf.Variable]]:
        return self._optimizer.compute_gradients(*arguments, **options)

    def get_slot(self, var: tf.Variable, name: str) -> tf.Variable | None:
        own = super().get_slot(var, name)
        return self._optimizer.get_slot(var, name) if own is None else own

    def get_slot_names(self) -> list[str]:
        return sorted({*super().get_slot_names(), *self._optimizer.get_slot_names()})

    def variables(self) -> list[tf.Variable]:
        return sorted([*super().variables(), *self._optimizer.variables()], key=lambda variable: variable.name)

    def _update(self, batch: Batch) -> Update:
        # A subclass with an `apply_gradients` of its own must have it called.
        if type(self._optimizer).apply_gradients is GroupedOptimizer.apply_gradients:
            return self._optimizer._update(batch)
        groups = {"apply": lambda: self._apply_wrapped(batch), **batch.cleanup}
        return Update(groups, list(groups.values()))

    def _apply_wrapped(self, batch: Batch) -> Any:
        strategy = tf.distribute.get_strategy()

        def apply() -> tf.Operation:
            # The gradients are already summed over the replicas, and the optimizer will sum them again.
            shares = (_share(*pair, strategy.num_replicas_in_sync) for pair in pairs)
            return self._optimizer.apply_gradients(list(zip(shares, batch.variables, strict=True)), batch.global_step)

        pairs = list(zip(batch.gradients, batch.variables, strict=True))
        train_ops = tf.get_collection_ref(tf.GraphKeys.TRAIN_OP)
        known = len(train_ops)
        done = strategy.extended.call_for_each_replica(apply) if tf.distribute.has_strategy() else apply()
        del train_ops[known:]  # it is only a part of the train op
        return strategy.experimental_local_results(done)


def _share(gradient: tf.Tensor | tf.IndexedSlices, variable: tf.Variable, count: int) -> tf.Tensor | tf.IndexedSlices:
    return tf.cast(tf.scalar_mul(1 / count, gradient) if count > 1 else gradient, variable.dtype.base_dtype)


def plan_for(
    optimizer: tf.train.Optimizer,
    loss: Any,
    var_list: list[tf.Variable] | None = None,
    block: int = 1,
    global_step: Any = None,
) -> Plan:
    """Like `plan`, for any `tf.train` optimizer. A stock one's groups are `apply` and `clear_gradients`."""
    grouped = optimizer if isinstance(optimizer, GroupedOptimizer) else WrappingOptimizer(optimizer, "Plan")
    return grouped.plan(loss, var_list, block, global_step)
