"""Mends what tf-slim lacks, or can no longer do on today's libraries."""

import functools
from collections.abc import Callable
from types import ModuleType
from typing import Any

import tensorflow.compat.v1 as tf
import wrapt

from tf1compat.patching import patch_in_place


def install() -> None:
    # These wait for a submodule, because `tf_slim` itself may be in mid-import while TensorFlow loads.
    wrapt.register_post_import_hook(_register_gdn_gradient, "tf_slim.layers.layers")
    wrapt.register_post_import_hook(_mend_assign_from_checkpoint, "tf_slim.ops.variables")


def _register_gdn_gradient(layers: ModuleType) -> None:
    """tf-slim's GDN layer asks for this gradient by name, and nothing registers it."""
    tf.RegisterGradient("GDNLowerBound")(layers.GDN._lower_bound_grad)


def _mend_assign_from_checkpoint(_: ModuleType) -> None:
    patch_in_place(
        "tf_slim.ops.variables:assign_from_checkpoint",
        "it reads a partitioned variable with a list of slices, which NumPy now refuses",
        _also_partitioned,
    )


def _also_partitioned(today: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(today)
    def assign_from_checkpoint(model_path: str, var_list: Any, ignore_missing_vars: bool = False) -> Any:
        from tf1compat.legacy.contrib.framework import variables

        is_partitioned = any(getattr(each, "_save_slice_info", None) for each in tf.nest.flatten(var_list))
        assign = variables.assign_from_checkpoint if is_partitioned else today
        return assign(model_path, var_list, ignore_missing_vars)

    return assign_from_checkpoint
