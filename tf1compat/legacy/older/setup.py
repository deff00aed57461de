"""Changes what an older release had otherwise, where no row of a table can reach: methods and defaults."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import tensor

from tf1compat import origins
from tf1compat.legacy import release
from tf1compat.legacy.older import functions
from tf1compat.legacy.signatures import OldSignature
from tf1compat.patching import add, patch, remove

_TENSOR = f"{tensor.__name__}:Tensor"
_SPARSE = "tensorflow.python.framework.sparse_tensor"


def install() -> None:
    if release.is_before("1.15"):
        remove(f"{_TENSOR}.__len__", "scripts tell a tensor from a list by this method")
    if release.is_before("1.7"):
        of_contrib = OldSignature(renamed={"num_threads": "num_parallel_calls", "output_buffer_size": None})
        patch("tensorflow.python.data.ops.dataset_ops:DatasetV1.map", "contrib's had other options", of_contrib.restore)
    if not release.is_before("1.0"):
        return
    patch("tensorflow.python.training.slot_creator:_create_slot_var", "a slot was not shared", _despite_reuse)
    patch(
        "tensorflow.python.ops.variable_scope:_VariableStore._get_default_initializer",
        "the default was not yet Glorot's",
        _scaling_by_inputs,
    )
    for method, function in (
        ("__div__", functions.div),
        ("__floordiv__", functions.floordiv),
        ("__mod__", functions.mod),
    ):
        patch(
            f"{_TENSOR}.{method}", "whole numbers were divided as in C", functools.partial(_for_legacy_code, function)
        )
    for old, new in (("pack", "stack"), ("unpack", "unstack")):
        add(f"tensorflow.python.ops.tensor_array_ops:TensorArray.{old}", "1.0 renamed it", getattr(tf.TensorArray, new))
    patch(
        f"{_SPARSE}:SparseTensor.__init__",
        "1.0 renamed `shape`",
        OldSignature(renamed={"shape": "dense_shape"}).restore,
    )
    add(f"{_SPARSE}:SparseTensorValue.shape", "1.0 renamed it", property(lambda value: value.dense_shape))


def _despite_reuse(todays: Callable[..., Any]) -> Callable[..., Any]:
    """Scripts turned reuse on for the whole graph, and only then made their optimizers."""

    @functools.wraps(todays)
    def _create_slot_var(*arguments: Any, **keywords: Any) -> Any:
        scope = tf.get_variable_scope()
        reuse, scope._reuse = scope.reuse, False
        try:
            return todays(*arguments, **keywords)
        finally:
            scope._reuse = reuse

    return _create_slot_var


def _scaling_by_inputs(todays: Callable[..., Any]) -> Callable[..., Any]:
    def _get_default_initializer(store: Any, name: str, shape: Any = None, dtype: Any = tf.float32) -> Any:
        return (
            (tf.uniform_unit_scaling_initializer(), False) if dtype.is_floating else todays(store, name, shape, dtype)
        )

    return _get_default_initializer


def _for_legacy_code(old: Callable[..., Any], todays: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(todays)
    def operator(x: Any, y: Any) -> Any:
        # TensorFlow's own code counts on today's signs. Only Python 2's `/` calls `__div__`.
        is_old = old is functions.div or origins.is_legacy_caller(sys._getframe(1))
        return old(x, y) if is_old and (x.dtype.is_integer or old is functions.mod) else todays(x, y)

    return operator
