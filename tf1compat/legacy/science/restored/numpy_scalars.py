"""Restores NumPy 1's scalars: a repr without the type, and promotion to 64 bits in arithmetic with a Python number."""

from typing import Any

import numpy as np

from tf1compat.legacy.science.adapters import Function

_INT64_RANGE = range(-(2**63), 2**63)


def bare_repr(_: Function) -> Function:
    return lambda self: repr(self.item()) if isinstance(self, np.character) else str(self)


def widening(operator: Function) -> Function:
    """A Python integer counted as an int64, so `uint8(200) * 2` was 400."""
    wide_operator = getattr(np.int64, operator.__name__)

    def call(self: np.integer, other: Any, *modulus: Any) -> Any:
        if type(other) is not int:
            return operator(self, other, *modulus)
        if other in _INT64_RANGE:
            return wide_operator(np.int64(self), other, *modulus)
        return getattr(int(self), operator.__name__)(other, *modulus)

    return call


def widening_float(operator: Function) -> Function:
    """A Python number counted as a float64, so a running total of float32 losses was one."""
    wide_operator = getattr(np.float64, operator.__name__)

    def call(self: np.floating, other: Any, *modulus: Any) -> Any:
        if type(other) is float or type(other) is int:
            return wide_operator(np.float64(self), other, *modulus)
        return operator(self, other, *modulus)

    return call
