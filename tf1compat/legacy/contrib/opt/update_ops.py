"""Helpers that build an optimizer's update ops for both ref variables and resource variables."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.resource_variable_ops import is_resource_variable


class DenseAndSparse:
    """Turns an optimizer's four `apply` methods into two. Repeated indices are summed before `_update_rows`."""

    def _update(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        raise NotImplementedError

    def _update_rows(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor) -> tf.Operation:
        raise NotImplementedError

    def _apply_dense(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        return self._update(grad, var)

    _resource_apply_dense = _apply_dense

    def _apply_sparse(self, grad: tf.IndexedSlices, var: tf.Variable) -> tf.Operation:
        return self._update_rows(grad.values, var, grad.indices)

    def _resource_apply_sparse(self, grad: tf.Tensor, var: tf.Variable, indices: tf.Tensor) -> tf.Operation:
        return self._update_rows(grad, var, indices)


def run_kernel(name: str, state: dict[str, tf.Variable], **arguments: Any) -> tf.Operation:
    """Builds the fused op `name`, or `Resource<name>` for resource variables. It updates the variables in `state`."""
    if is_resource_variable(state["var"]):
        handles = {key: variable.handle for key, variable in state.items()}
        return getattr(tf.raw_ops, f"Resource{name}")(**handles, **arguments)
    return getattr(tf.raw_ops, name)(**state, **arguments).op


def like(var: tf.Variable, *values: Any) -> list[tf.Tensor]:
    """Casts hyperparameters to the variable's dtype. Eager code may pass a hyperparameter as a function."""
    return [tf.cast(value() if callable(value) else value, var.dtype.base_dtype) for value in values]


def decay_and_add(average: tf.Variable, decay: tf.Tensor, rows: tf.Tensor, values: tf.Tensor, locking: bool) -> Any:
    """One step of a moving average whose new term is zero outside `rows`. Returns the whole new average."""
    with tf.control_dependencies([tf.assign(average, decay * average, use_locking=locking)]):
        return tf.convert_to_tensor(tf.scatter_add(average, rows, (1 - decay) * values, locking))
