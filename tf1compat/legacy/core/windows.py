"""Notices the 3-D ops whose windows today's kernels can put in another place than 1.15's did.

`SAME` padding comes out negative if the last window ends short of the input. 1.15 took that for none, and today's
kernels crop the input.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.calls import telling
from tf1compat.legacy.differences.core import SHIFTED_WINDOWS
from tf1compat.patching import patch_in_place

_FUNCTIONS = {
    "AvgPool3D": "gen_nn_ops:avg_pool3d",
    "Conv3D": "gen_nn_ops:conv3d",
    "ExtractVolumePatches": "gen_array_ops:extract_volume_patches",
    "MaxPool3D": "gen_nn_ops:max_pool3d",
}


def install() -> None:
    reason = "the user is told if its windows have moved"
    for function in _FUNCTIONS.values():
        patch_in_place(f"tensorflow.python.ops.{function}", reason, telling(SHIFTED_WINDOWS, _may_shift))


def notice_imported(op: tf.Operation) -> None:
    if op.type in _FUNCTIONS:
        inputs = {argument.name: tensor for argument, tensor in zip(op.op_def.input_arg, op.inputs, strict=True)}
        if _may_shift(inputs | {name: op.get_attr(name) for name in op.node_def.attr}):
            SHIFTED_WINDOWS.tell()


def _may_shift(given: Mapping[str, Any]) -> bool:
    if tf.compat.as_str(given["padding"]) != "SAME":
        return False
    axes = slice(2, 5) if tf.compat.as_str(given.get("data_format") or "") == "NCDHW" else slice(1, 4)
    windows = _shape(given["filter"])[:3] if "filter" in given else given.get("ksize", given.get("ksizes"))[axes]
    for size, window, stride in zip(_shape(given["input"])[axes], windows, given["strides"][axes], strict=True):
        last_stretch = stride if size is None else (size - 1) % stride + 1
        if last_stretch - (window or 1) >= 2:
            return True
    return False


def _shape(value: Any) -> list[int | None]:
    return tf.TensorShape(value.shape if hasattr(value, "shape") else np.shape(value)).with_rank(5).as_list()
