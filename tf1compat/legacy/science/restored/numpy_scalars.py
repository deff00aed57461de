"""Scalars as they were: printed without their type, and widened by arithmetic with a Python integer."""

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
