"""Restores tf.contrib.framework.assign_from_checkpoint and zero_initializer."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import tensorflow.compat.v1 as tf
from tf_slim.ops.variables import get_variable_full_name

__all__ = ["assign_from_checkpoint", "zero_initializer"]


def assign_from_checkpoint(
    model_path: str, var_list: Any, ignore_missing_vars: bool = False
) -> tuple[tf.Operation, dict[tf.Tensor, Any]]:
    """An op and its feeds that load variables, given as a list or by their names in the checkpoint.

    tf-slim's version indexes an array with a list of slices, which NumPy now refuses.
    """
    reader = tf.train.NewCheckpointReader(model_path)
    assignments, feeds = [], {}
    for name, variables in _by_saved_name(var_list).items():
        if not reader.has_tensor(name):
            problem = f"The checkpoint {model_path} has no variable {name}."
            if not ignore_missing_vars:
                raise ValueError(problem)
            tf.logging.warning(problem)
            continue
        saved = reader.get_tensor(name)
        for variable in variables:
            value = _slice_for(variable, saved)
            if variable.shape != value.shape:
                raise ValueError(f"{name} has the shape {value.shape} in the checkpoint, but {variable.shape} here.")
            feed = tf.placeholder(variable.dtype.base_dtype, variable.shape, f"placeholder/{variable.op.name}")
            assignments.append(variable.assign(feed))
            feeds[feed] = value
    return tf.group(*assignments), feeds


def _by_saved_name(var_list: Any) -> Mapping[str, Any]:
    if isinstance(var_list, Mapping):
        return {name: held if isinstance(held, list | tuple) else [held] for name, held in var_list.items()}
    groups = defaultdict(list)
    for variable in var_list:
        groups[get_variable_full_name(variable)].append(variable)
    return groups


def _slice_for(variable: tf.Variable, saved: Any) -> Any:
    """The slice of `saved` that a partitioned variable's part holds, or all of it for a plain variable."""
    part = variable._save_slice_info
    if not part:
        return saved
    return saved[tuple(slice(start, start + size) for start, size in zip(part.var_offset, part.var_shape, strict=True))]


def zero_initializer(ref: tf.Variable, use_locking: bool = True, name: str = "zero_initializer") -> tf.Tensor:
    """An op that fills a variable with zeros, and fails if the variable already has a value."""
    with tf.name_scope(name):
        unset = tf.Assert(tf.logical_not(tf.is_variable_initialized(ref)), [f"{ref.name} is already initialized."])
        with tf.control_dependencies([unset]):
            return tf.assign(ref, tf.zeros(ref.shape, ref.dtype.base_dtype), use_locking=use_locking)
