"""Restores MovingAverageOptimizer and the other optimizers of tf.contrib.opt that wrap another optimizer."""

import contextlib
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training.saving.saveable_object_util import op_list_to_dict

__all__ = [
    "MovingAverageOptimizer",
    "MultitaskOptimizerWrapper",
    "VariableClippingOptimizer",
    "clip_gradients_by_global_norm",
]


class Wrapper(tf.train.Optimizer):
    """An optimizer that passes every call on to the one that it wraps."""

    def __init__(self, opt: tf.train.Optimizer, name: str, use_locking: bool = False) -> None:
        super().__init__(use_locking, name)
        self._optimizer = opt

    def compute_gradients(self, *args: Any, **kwargs: Any) -> Any:
        return self._optimizer.compute_gradients(*args, **kwargs)

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> tf.Operation:
        return self._optimizer.apply_gradients(grads_and_vars, global_step, name)

    def get_slot(self, *args: Any, **kwargs: Any) -> tf.Variable:
        return self._optimizer.get_slot(*args, **kwargs)

    def get_slot_names(self, *args: Any, **kwargs: Any) -> list[str]:
        return self._optimizer.get_slot_names(*args, **kwargs)

    def variables(self) -> list[tf.Variable]:
        return self._optimizer.variables()


class MovingAverageOptimizer(Wrapper):
    """Keeps a moving average of each trained variable, which `swapping_saver` saves in the variable's place."""

    def __init__(
        self,
        opt: tf.train.Optimizer,
        average_decay: Any = 0.9999,
        num_updates: Any = None,
        sequential_update: bool = True,
    ) -> None:
        super().__init__(opt, "MovingAverage")
        self._ema = tf.train.ExponentialMovingAverage(average_decay, num_updates)
        self._sequential_update = sequential_update
        # Each variable's name -> its average, and each average's name -> its variable.
        self._partners: dict[str, tf.Variable] = {}

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> tf.Operation:
        pairs = list(grads_and_vars)
        update = self._optimizer.apply_gradients(pairs, global_step, name)
        trained = [var for grad, var in pairs if grad is not None]
        with tf.control_dependencies([update] if self._sequential_update else []):
            averaging = self._ema.apply(trained)
        for var in trained:
            average = self._ema.average(var)
            self._partners.update({var.name: average, average.name: var})
        return tf.group(update, averaging, name="train_with_avg")

    def swapping_saver(self, var_list: Any = None, name: str = "swapping_saver", **kwargs: Any) -> tf.train.Saver:
        """A Saver that exchanges each variable with its average, so that a plain Saver restores the averages."""
        if not self._partners:
            raise RuntimeError("There are no averages yet: call minimize or apply_gradients before swapping_saver.")
        saved = tf.global_variables() if var_list is None else var_list
        if not isinstance(saved, dict):
            saved = op_list_to_dict(saved, convert_variable_to_tensor=False)
        listed = {getattr(each, "name", None) for each in tf.nest.flatten(saved)}

        def swap(entry: Any) -> Any:
            partner = self._partners.get(getattr(entry, "name", ""), entry)
            if partner is not entry and partner.name not in listed:
                raise ValueError(f"var_list has {entry.name} but not {partner.name}, with which it is swapped.")
            return partner

        return tf.train.Saver(tf.nest.map_structure(swap, saved), name=name, **kwargs)


class VariableClippingOptimizer(Wrapper):
    """After each update, limits the norm of some variables along the axes that `vars_to_clip_dims` gives."""

    def __init__(
        self,
        opt: tf.train.Optimizer,
        vars_to_clip_dims: Mapping[tf.Variable, Sequence[int]],
        max_norm: Any,
        use_locking: bool = False,
        colocate_clip_ops_with_vars: bool = False,
        name: str = "VariableClipping",
    ) -> None:
        super().__init__(opt, name, use_locking)
        self._axes = {var: list(axes) for var, axes in vars_to_clip_dims.items()}
        self._max_norm = max_norm
        self._colocate = colocate_clip_ops_with_vars

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> tf.Operation:
        pairs = list(grads_and_vars)
        with tf.name_scope(name, self._name) as scope:
            update = self._optimizer.apply_gradients(pairs, global_step)
            with tf.control_dependencies([update]):
                clips = [self._clip(grad, var) for grad, var in pairs if grad is not None and var in self._axes]
            return tf.group(update, *clips, name=scope)

    def _clip(self, grad: Any, var: tf.Variable) -> tf.Tensor:
        axes = self._axes[var]
        with tf.colocate_with(var) if self._colocate else contextlib.nullcontext():
            if isinstance(grad, tf.IndexedSlices) and 0 not in axes:
                # As in TensorFlow 1, a row that the gradient repeats loses its excess that many times.
                rows = tf.gather(var.read_value(), grad.indices)
                excess = rows - tf.clip_by_norm(rows, self._max_norm, axes)
                return tf.scatter_sub(var, grad.indices, excess, self._use_locking)
            return tf.assign(var, tf.clip_by_norm(var.read_value(), self._max_norm, axes), None, self._use_locking)


class MultitaskOptimizerWrapper:
    """Changes `opt` to skip a variable whose gradient is all zero, so that momentum does not move an idle task."""

    def __init__(self, opt: tf.train.Optimizer) -> None:
        self._optimizer = opt
        for method in ("_apply_dense", "_apply_sparse", "_resource_apply_dense", "_resource_apply_sparse"):
            setattr(opt, method, functools.partial(_unless_zero, getattr(opt, method)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._optimizer, name)


def clip_gradients_by_global_norm(gradients_variables: Any, clip_norm: Any = 20.0) -> tuple[list[Any], tf.Tensor]:
    """The pairs with their gradients clipped together, and the norm before clipping."""
    gradients, variables = zip(*gradients_variables, strict=True)
    clipped, norm = tf.clip_by_global_norm(gradients, clip_norm)
    return list(zip(clipped, variables, strict=True)), norm


def _unless_zero(apply: Callable[..., Any], grad: Any, *arguments: Any) -> tf.Operation:
    values = grad.values if isinstance(grad, tf.IndexedSlices) else grad
    return tf.cond(tf.reduce_any(tf.not_equal(values, 0)), lambda: tf.group(apply(grad, *arguments)), tf.no_op)
