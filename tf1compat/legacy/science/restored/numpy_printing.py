"""Restores how NumPy 1 printed scalars and arrays."""

import functools
from typing import Any

import numpy as np

from tf1compat.legacy.science.adapters import Function


def bare_repr(_: Function) -> Function:
    return lambda self: repr(self.item()) if isinstance(self, np.character) else str(self)


def in_old_format(show: Function) -> Function:
    """With no shape after a shortened array, no type around a scalar, and no exponent for a float32 of 1e6."""

    @functools.wraps(show)
    def call(*arguments: Any, **keywords: Any) -> str:
        with np.printoptions(legacy=np.get_printoptions()["legacy"] or "1.21"):
            return show(*arguments, **keywords)

    return call
