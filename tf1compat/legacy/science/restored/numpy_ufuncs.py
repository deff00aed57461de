"""Gives legacy code NumPy 1's types from the ufuncs of two operands, and so from the operators of arrays.

Every caller in the process comes through here. Each call therefore first lets through, as quickly as it can, the
operands on which both releases agree, and only then asks who is calling.
"""

import functools
from typing import Any

import numpy as np

from tf1compat.legacy.science import switch
from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.callers import gets_old_behaviour
from tf1compat.legacy.science.restored import numpy_promotion as promotion
from tf1compat.legacy.science.restored.numpy_arrays import taking_ragged_lists
from tf1compat.legacy.science.restored.numpy_promotion import SMALL_FLOAT
from tf1compat.patching import calls

_UFUNCS = """
    add arctan2 bitwise_and bitwise_or bitwise_xor copysign divide divmod equal floor_divide fmax fmin fmod gcd greater
    greater_equal heaviside hypot lcm left_shift less less_equal logaddexp logaddexp2 maximum minimum multiply nextafter
    not_equal power remainder right_shift subtract
"""
_ARRAY, _FLOAT64, _INT64 = np.ndarray, np.dtype(np.float64), np.dtype(np.int64)
_LISTS = list, tuple
_WIDE_NUMBERS = {int, float, np.int64, np.float64}
# Beside an array of each type, an integer of fewer bits changed no type.
_HARMLESS_BITS = {np.dtype(np.float32): 16, np.dtype(np.int32): 32, _FLOAT64: 64, _INT64: 64}


def install() -> None:
    for name in _UFUNCS.split():
        if calls.can_intercept(ufunc := vars(np)[name]):
            replace = functools.partial(_by_old_rules, ufunc)
            switch.while_on(functools.partial(calls.intercept, f"numpy:{name}", promotion.REASON, replace))


def _by_old_rules(ufunc: np.ufunc, todays: Function) -> Function:
    if ufunc is np.floor_divide:
        todays = _nan_for_zero_divisor(todays)
    taking_lists = taking_ragged_lists(todays)

    def call(*operands: Any, **options: Any) -> Any:
        if len(operands) < 2:
            return todays(*operands, **options)
        first, other = operands[0], operands[1]
        if type(first) is not _ARRAY:
            first, other = other, first
        kind = type(other)
        if type(first) is _ARRAY and first.ndim:
            if kind is _ARRAY:
                agree = other.ndim
            elif kind is float:
                agree = -SMALL_FLOAT < other < SMALL_FLOAT or first.dtype is _FLOAT64
            elif kind is int:
                agree = 0 <= other < 128 or other.bit_length() < _HARMLESS_BITS.get(first.dtype, 0)
            else:
                agree = kind in _WIDE_NUMBERS and (first.dtype is _FLOAT64 or first.dtype is _INT64)
        else:
            agree = kind is float and type(first) in _WIDE_NUMBERS
        if agree or not gets_old_behaviour() or options.get("dtype") is not None or "signature" in options:
            return todays(*operands, **options) if options else todays(*operands)
        function = taking_lists if isinstance(first, _LISTS) or isinstance(other, _LISTS) else todays
        out = operands[2] if len(operands) > 2 else options.get("out")
        is_unsigned = isinstance(out, _ARRAY) and out.dtype.kind == "u"
        return function(*promotion.for_ufunc(ufunc, operands[:2], is_unsigned), *operands[2:], **options)

    return call


def _nan_for_zero_divisor(floor_divide: Function) -> Function:
    """A float `//` zero was NaN, and is infinite today."""

    def divide(*operands: Any, **options: Any) -> Any:
        result = floor_divide(*operands, **options)
        if isinstance(result, np.ndarray | np.floating) and result.dtype.kind == "f" and gets_old_behaviour():
            by_zero = np.isinf(result) & np.logical_not(np.asarray(operands[1]).astype(result.dtype))
            if isinstance(result, np.floating):
                return type(result)(np.nan) if by_zero else result
            np.copyto(result, np.nan, where=by_zero)
        return result

    return divide
