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
        options = np.get_printoptions()
        # A formatter that is not given again is dropped.
        with np.printoptions(legacy=options["legacy"] or "1.21", formatter=options["formatter"]):
            return show(*arguments, **keywords)

    return call


def narrow_float_text(_: Function) -> Function:
    """Changing the options takes far longer than printing a number, so it is done only for one with an exponent."""
    old_text = in_old_format(str)
    return lambda self: old_text(self) if "e+" in (text := str(self)) else text
