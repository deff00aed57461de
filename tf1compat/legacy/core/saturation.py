"""Notices the logarithm of a saturated `sigmoid` or `tanh`.

1.15's float32 kernels for those were right to about 1e-7 in absolute terms only. That is rounding, until a logarithm
magnifies it: `log(sigmoid(-20))` was minus infinity. The gradient of `softplus` was such a sigmoid too.
"""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops

from tf1compat.graph.interception import Run
from tf1compat.legacy.core import alerts
from tf1compat.legacy.differences import core as known
from tf1compat.patching import surround

_OLD_ERROR = 1e-7
# The share of the summed logarithms that this error must reach before the user is told.
_TOLERANCE = 1e-3
# Past these arguments, both releases are so near the limit that any epsilon hides the difference.
_FULLY_SATURATED = {"Sigmoid": 25, "Softplus": 25, "Tanh": 10}
_LEAST_EPSILON = 1e-10
# The steps of `1 - y + epsilon`, `1 - y ** 2`, clipping and the like.
_STEPS = {"Add", "AddV2", "Sub", "Maximum", "Minimum", "Square", "Pow", "Identity", "Reshape", "Squeeze"}
_MAX_STEPS = 5
# Saturation lasts, so after that many runs only one in that many is looked at.
_PERIOD = 16


def install() -> None:
    surround(
        "tensorflow.python.ops.gen_math_ops:log", "the user is told if it magnifies the rounding of a sigmoid", _log
    )


def _log(today: Callable[..., Any], x: Any, name: Any = None) -> Any:
    result = today(x, name)
    is_float32 = isinstance(result, ops.SymbolicTensor) and result.dtype == tf.float32
    if is_float32 and (activation := _activation_behind(result.op.inputs[0].op, _MAX_STEPS)):
        choose = functools.partial(_tensors_to_see, result, activation)
        is_reached = functools.partial(_matters, itertools.count(), _FULLY_SATURATED[activation.type])
        alerts.on_chosen_values(known.SATURATED_LOGARITHM, result.graph, choose, is_reached)
    return result


def _activation_behind(op: tf.Operation, steps: int) -> tf.Operation | None:
    if op.type in _FULLY_SATURATED:
        return op
    if steps and (op.type in _STEPS or (op.type == "Mul" and op.inputs[0] is op.inputs[1])):
        return next(filter(None, (_activation_behind(each.op, steps - 1) for each in op.inputs)), None)
    return None


def _tensors_to_see(
    logarithm: tf.Tensor, activation: tf.Operation, run: Run, executed: set[tf.Operation]
) -> Sequence[tf.Tensor]:
    """The logarithm's argument, the activation's, and the labels if the logarithm is only multiplied by such."""
    if activation not in executed:
        return []
    users = [op for op in logarithm.consumers() if "_grad/" not in op.name]
    is_weighted = len(users) == 1 and users[0].type == "Mul"
    weights = [each for each in users[0].inputs if each is not logarithm] if is_weighted else []
    return [logarithm.op.inputs[0], activation.inputs[0], *weights]


def _matters(runs: Any, limit: float, argument: Any, activated: Any, weights: Any = 1) -> bool:
    run = next(runs)
    if (run > _PERIOD and run % _PERIOD) or not np.any(argument < _OLD_ERROR / _TOLERANCE):
        return False
    argument, activated = np.asarray(argument, float), np.asarray(activated, float)
    if argument.size != activated.size:
        return False
    with np.errstate(all="ignore"):
        is_bare = (argument > 0) & (argument < _LEAST_EPSILON)
        is_affected = (np.abs(activated).reshape(argument.shape) < limit) | is_bare
        errors = np.abs(weights * is_affected * np.log1p(_OLD_ERROR / np.maximum(argument, 1e-38)))
        terms = np.abs(weights * np.log(np.maximum(argument, 1e-38)))
        return bool(errors.sum() > _TOLERANCE * max(terms.sum(), 1))
