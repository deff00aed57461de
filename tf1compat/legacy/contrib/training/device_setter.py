"""Restores the strategies of tf.contrib.training by which replica_device_setter chooses a parameter server."""

import hashlib
from collections.abc import Callable

import tensorflow.compat.v1 as tf

__all__ = ["GreedyLoadBalancingStrategy", "RandomStrategy", "byte_size_load_fn"]


class GreedyLoadBalancingStrategy:
    """Gives each op to the task with the least load so far."""

    def __init__(self, num_tasks: int, load_fn: Callable[[tf.Operation], float]) -> None:
        self._loads = [0.0] * num_tasks
        self._load_fn = load_fn

    def __call__(self, op: tf.Operation) -> int:
        task = self._loads.index(min(self._loads))
        self._loads[task] += self._load_fn(op)
        return task


class RandomStrategy:
    """Scatters ops by a hash of their names, so that every worker makes the same choice."""

    def __init__(self, num_ps_tasks: int, seed: int = 0) -> None:
        self._task_count = num_ps_tasks
        self._seed = seed

    def __call__(self, op: tf.Operation) -> int:
        digest = hashlib.md5(f"{op.name}_{self._seed}".encode(), usedforsecurity=False).digest()
        return int.from_bytes(digest, "big") % self._task_count


def byte_size_load_fn(op: tf.Operation) -> int:
    """The bytes of the one tensor that `op` makes or, for a variable, holds."""
    if len(op.outputs) != 1:
        raise ValueError(f"{op.name} has {len(op.outputs)} outputs, so it has no one size.")
    shape, dtype = op.outputs[0].shape, op.outputs[0].dtype
    if op.type == "VarHandleOp":
        shape, dtype = tf.TensorShape(op.get_attr("shape")), op.get_attr("dtype")
    elif not shape.is_fully_defined():
        shape = tf.TensorShape(op.get_attr("shape"))
    shape.assert_is_fully_defined()
    return shape.num_elements() * dtype.size
