"""Gives legacy code those of NumPy 1's operators that do not end in a ufunc.

Python finds an operator on the class, so every caller in the process comes through here. As in `numpy_ufuncs`, the
operands on which both releases agree are let through before the caller is looked at.
"""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from tf1compat.legacy.science import switch
from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.callers import gets_old_behaviour, gets_removed_names
from tf1compat.legacy.science.restored import numpy_promotion as promotion
from tf1compat.patching import add, patch
from tf1compat.patching.compiled import quick_operator


def _on_both_sides(names: str) -> list[str]:
    return [f"__{side}{name}__" for name in names.split() for side in ("", "r")]


_ARITHMETIC = _on_both_sides("add sub mul floordiv mod divmod pow")
_BITWISE = _on_both_sides("and or xor lshift rshift")
# For an integer and a Python number, these give the same in both releases.
_DIVISION_AND_COMPARISONS = [*_on_both_sides("truediv"), "__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"]
# The scalars whose type a Python number changed. A uint64 became a float64, which has no bitwise operators.
_NARROW_SCALARS = {
    **dict.fromkeys(("byte", "ubyte", "short", "ushort", "intc", "uintc"), _ARITHMETIC + _BITWISE),
    **dict.fromkeys(("ulong", "ulonglong"), _ARITHMETIC),
    **dict.fromkeys(("half", "single", "csingle"), _ARITHMETIC + _DIVISION_AND_COMPARISONS),
}
_SHORT_INTEGERS = (np.int8, np.uint8, np.int16, np.uint16)


def install() -> None:
    add("numpy:bool_.__index__", "legacy code uses the result of a comparison as an index", _as_index)
    # All are made before any is patched, since they call each other's originals.
    for target, replacement in list(_replacements()):
        switch.while_on(
            functools.partial(patch, target, promotion.REASON, functools.partial(_in_place_of, replacement))
        )


def _as_index(self: np.bool_) -> int:
    if not gets_removed_names():
        raise TypeError("'numpy.bool' object cannot be interpreted as an integer")
    return int(self)


def _in_place_of(replacement: Function, original: Function) -> Function:
    return functools.update_wrapper(replacement, original)


def _replacements() -> Iterator[tuple[str, Function]]:
    for scalar, operators in _NARROW_SCALARS.items():
        kind = vars(np)[scalar]
        for name in operators:
            if hasattr(kind, name):
                yield f"numpy:{scalar}.{name}", _dividing_as_before(name, _widening(kind, name))
    for name in ("__floordiv__", "__rfloordiv__"):
        yield f"numpy:double.{name}", _dividing_as_before(name, getattr(np.double, name))
        yield f"numpy:long.{name}", _dividing_as_before(name, getattr(np.long, name))
    for kind in _SHORT_INTEGERS:
        yield f"numpy:{kind.__name__}.__truediv__", _dividing_in_single(kind.__truediv__)
    yield "numpy:ndarray.__eq__", _whole_if_incomparable(np.ndarray.__eq__, False)
    yield "numpy:ndarray.__ne__", _whole_if_incomparable(np.ndarray.__ne__, True)


def _widening(kind: type, name: str) -> Function:
    """A Python number counted as 64 bits, so `uint8(200) * 2` was 400 and a running total of losses was a float64."""
    todays = quick_operator(kind, name)
    wide_types = {number: np.promote_types(kind, number).type for number in (int, float, complex)}
    widened = {number: (wide, getattr(wide, name)) for number, wide in wide_types.items() if hasattr(wide, name)}

    def with_another_type(self: Any, other: Any) -> Any:
        if type(other) not in widened or not gets_old_behaviour():
            return todays(self, other)
        if type(other) is int and other.bit_length() > 63:
            return getattr(np.asarray(self), name)(other)
        wide, wide_operator = widened[type(other)]
        return wide_operator(wide(self), other)

    # Each further name in this function would add to the cost of every operation.
    def operate(self: Any, other: Any) -> Any:
        return todays(self, other) if type(other) is kind else with_another_type(self, other)

    return operate


def _dividing_as_before(name: str, operator: Function) -> Function:
    """A float `//` zero was NaN, and is infinite today."""

    def divide(self: Any, other: Any) -> Any:
        result = operator(self, other)
        divisor = self if name == "__rfloordiv__" else other
        is_by_zero = isinstance(result, np.floating) and divisor == 0
        return type(result)(np.nan) if is_by_zero and gets_old_behaviour() else result

    return divide if "floordiv" in name else operator


def _dividing_in_single(divide: Function) -> Function:
    """An integer of up to 16 bits, divided by one that its type can hold, gave a float32. Two pixels did."""

    def operate(self: Any, other: Any) -> Any:
        result = divide(self, other)
        is_short = type(other) in _SHORT_INTEGERS and np.can_cast(other.dtype, self.dtype)
        return np.float32(result) if is_short and gets_old_behaviour() else result

    return operate


def _whole_if_incomparable(compare: Function, answer: bool) -> Function:
    """Arrays of shapes that do not match, or text and numbers, were unequal as a whole: `array == []` was False."""

    def operate(self: np.ndarray, other: Any) -> Any:
        try:
            result = compare(self, other)
        except ValueError as error:
            if "could not be broadcast" in str(error) and gets_old_behaviour():
                return answer
            raise
        if isinstance(other, str):
            incomparable = self.dtype.kind in "biufc"
        else:
            incomparable = self.dtype.kind in "SU" and isinstance(other, int | float)
        return answer if incomparable and gets_old_behaviour() else result

    return operate
