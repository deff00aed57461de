"""Has `maximum`, `reduce_max`, `sign` and their relatives drop the NaNs that 1.15's kernels dropped.

Today's kernels pass on every NaN. So the input whose NaNs were dropped first has them replaced by a number that cannot
win. Guards such as `maximum(1e-10, a / b)` rely on this, and so does the gradient of a masked `abs`.
"""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops, tensor_util
from tensorflow.python.ops import gen_math_ops

from tf1compat.legacy.seeds import ledger
from tf1compat.patching import surround

_Function = Callable[..., Any]
# The type of each op -> the position of the input whose NaNs it dropped.
DROPPING_INPUT = {"Maximum": 1, "Minimum": 1, "Max": 0, "Min": 0, "Sign": 0}


def install() -> None:
    rules: dict[str, _Function] = {
        "maximum": functools.partial(_extremum, -math.inf),
        "minimum": functools.partial(_extremum, math.inf),
        "_max": functools.partial(_reduction, -math.inf),
        "_min": functools.partial(_reduction, math.inf),
        "sign": _sign,
    }
    for name, rule in rules.items():
        surround(f"tensorflow.python.ops.gen_math_ops:{name}", "it dropped a NaN", rule)


def may_hold_nan(value: Any) -> bool:
    """False for whatever is not a dense tensor of floats, and for a constant without a NaN."""
    if isinstance(value, tf.Variable):
        return value.dtype.is_floating
    if isinstance(value, list | tuple):
        return any(map(may_hold_nan, value))
    if isinstance(value, float | np.floating | np.ndarray):
        return np.asarray(value).dtype.kind == "f" and bool(np.isnan(value).any())
    if not (isinstance(value, tf.Tensor) and value.dtype.is_floating):
        return False
    if not isinstance(value, ops.SymbolicTensor):
        return True
    op = value.op
    if op.type == "Const":
        return bool(np.isnan(_constant(value)).any())
    if op.type in ("Cast", "Fill", "Identity"):
        return may_hold_nan(op.inputs[-1])
    is_cleaned = op.type == "SelectV2" and op.inputs[0].op.type == "IsNan" and op.inputs[0].op.inputs[0] is op.inputs[2]
    return not is_cleaned and op.type not in ("OnesLike", "ZerosLike")


def _extremum(loser: float, today: _Function, x: Any, y: Any, name: Any = None) -> Any:
    """The result was `x` unless `y` beat it, so only a NaN in `y` was dropped."""
    # A leaky ReLU is the maximum of two multiples of one tensor, which have their NaNs in the same places.
    if not may_hold_nan(y) or _unscaled(x) is _unscaled(y):
        return today(x, y, name)
    if not tf.is_tensor(y) and tf.is_tensor(x):
        y = tf.convert_to_tensor(y, dtype_hint=x.dtype.base_dtype)
    return _differentiated_as_before(today(x, _without_nans(y, lambda _: loser), name))


def _reduction(loser: float, today: _Function, input: Any, axis: Any, keep_dims: Any = False, name: Any = None) -> Any:
    """NaNs were skipped, except that a reduction with a single number to choose from returned it untouched."""

    def replacement(x: tf.Tensor) -> Any:
        axes = _constant(axis) if isinstance(axis, ops.SymbolicTensor) else axis
        if axes is None or x.shape.rank is None or any(map(tf.is_tensor, tf.nest.flatten(axes))):
            choices = tf.size(x)
        else:
            # An axis that is out of range is left for the reduction to report.
            axes = [each % x.shape.rank for each in np.ravel(axes).tolist() if x.shape.rank]
            if any(x.shape.as_list()[each] not in (None, 1) for each in axes):
                return loser
            choices = tf.reduce_prod(tf.gather(tf.shape(x), np.array(axes, np.int32)))
        return tf.where_v2(tf.equal(choices, 1), tf.constant(math.nan, x.dtype.base_dtype), loser)

    if not may_hold_nan(input):
        return today(input, axis, keep_dims, name)
    if isinstance(axis, ops.EagerTensor):
        axis = axis.numpy()
    return _differentiated_as_before(today(_without_nans(input, replacement), axis, keep_dims, name))


def _sign(today: _Function, x: Any, name: Any = None) -> Any:
    if not may_hold_nan(x):
        return today(x, name)
    return _differentiated_as_before(today(_without_nans(x, lambda _: 0), name))


def _without_nans(value: Any, replacement: Callable[[tf.Tensor], Any]) -> tf.Tensor:
    with tf.name_scope(None, "without_nans", [value]):
        x = tf.convert_to_tensor(value)
        is_nan = gen_math_ops.is_nan(x)
        if tf.executing_eagerly():
            return tf.where_v2(is_nan, tf.cast(replacement(x), x.dtype), x)
        # What carries `x` into a loop or a branch was built on 1.15 too. The rest must not move later seeds.
        x = is_nan.op.inputs[0]
        ledger.add(-1)
        with ledger.counted_as(0):
            cleaned = gen_math_ops.select_v2(is_nan, tf.convert_to_tensor(replacement(x), x.dtype.base_dtype), x)
    cleaned.op._gradient_function = _passing_on
    return cleaned


def _differentiated_as_before(result: Any) -> Any:
    if isinstance(result, ops.SymbolicTensor) and result.op.type in DROPPING_INPUT:
        result.op._gradient_function = _from_original_inputs
    return result


def _passing_on(op: tf.Operation, grad: Any) -> Any:
    return None, None, grad


def _from_original_inputs(op: tf.Operation, grad: Any) -> Any:
    original = _WithOriginalInputs(op)
    return ops.get_gradient_function(original)(original, grad)


class _WithOriginalInputs:
    """An op as 1.15 had it, for its gradient function."""

    _gradient_function = None

    def __init__(self, op: tf.Operation) -> None:
        self._op = op
        self.inputs = [each.op.inputs[2] if each.op._gradient_function is _passing_on else each for each in op.inputs]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._op, name)


def _unscaled(value: Any) -> Any:
    """`x`, given the product of `x` and a finite constant other than zero."""
    if isinstance(value, ops.SymbolicTensor) and value.op.type == "Mul":
        for x, factor in (value.op.inputs, value.op.inputs[::-1]):
            if (number := _constant(factor)) is not None and np.all(np.isfinite(number) & (number != 0)):
                return x
    return value


def _constant(tensor: tf.Tensor) -> Any:
    """Unlike `get_static_value`, this does not forbid feeding the tensor."""
    return tensor_util.MakeNdarray(tensor.op.get_attr("value")) if tensor.op.type == "Const" else None
