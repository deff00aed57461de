"""Notices the 3-D ops whose windows today's kernels can put in another place than 1.15's did.

`SAME` padding comes out negative if the last window ends short of the input. 1.15 took that for none, and today's
kernels crop the input.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.core import SHIFTED_WINDOWS
from tf1compat.patching import surround

_FUNCTIONS = {
    "AvgPool3D": "gen_nn_ops:avg_pool3d",
    "Conv3D": "gen_nn_ops:conv3d",
    "ExtractVolumePatches": "gen_array_ops:extract_volume_patches",
    "MaxPool3D": "gen_nn_ops:max_pool3d",
}


def install() -> None:
    for function in _FUNCTIONS.values():
        surround(f"tensorflow.python.ops.{function}", "the user is told if its windows have moved", _building)


def notice_imported(op: tf.Operation) -> None:
    if op.type in _FUNCTIONS:
        inputs = {argument.name: tensor for argument, tensor in zip(op.op_def.input_arg, op.inputs, strict=True)}
        _notice(inputs | {name: op.get_attr(name) for name in op.node_def.attr})


def _building(today: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    result = today(*args, **kwargs)
    _notice(inspect.signature(today).bind(*args, **kwargs).arguments)
    return result


def _notice(given: Mapping[str, Any]) -> None:
    if tf.compat.as_str(given["padding"]) != "SAME":
        return
    axes = slice(2, 5) if tf.compat.as_str(given.get("data_format") or "") == "NCDHW" else slice(1, 4)
    windows = _shape(given["filter"])[:3] if "filter" in given else given.get("ksize", given.get("ksizes"))[axes]
    for size, window, stride in zip(_shape(given["input"])[axes], windows, given["strides"][axes], strict=True):
        last_stretch = stride if size is None else (size - 1) % stride + 1
        if last_stretch - (window or 1) >= 2:
            SHIFTED_WINDOWS.tell()


def _shape(value: Any) -> list[int | None]:
    return tf.TensorShape(value.shape if hasattr(value, "shape") else np.shape(value)).with_rank(5).as_list()
