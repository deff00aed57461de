"""Python 2's division and rounding."""

import builtins
import decimal
import math
import operator
import sys
from collections.abc import Callable
from typing import Any

# Wide enough for every digit of a float.
_EXACT = decimal.Context(prec=1100, rounding=decimal.ROUND_HALF_UP)


def _is_numpy(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray | numpy.generic)


def _is_whole(value: Any) -> bool:
    if isinstance(value, list | tuple | range):
        value = sys.modules["numpy"].asarray(value)
    return isinstance(value, int) or (_is_numpy(value) and value.dtype.kind in "biu")


def _quotient(left: Any, right: Any, floor: Callable[..., Any], true: Callable[..., Any]) -> Any:
    if (isinstance(left, int) or _is_numpy(left) or _is_numpy(right)) and not isinstance(right, float):
        is_array = _is_numpy(left) or _is_numpy(right)
        if _is_whole(left) and _is_whole(right) if is_array else isinstance(right, int):
            return floor(left, right)
    # Tensors and dimensions still have these methods.
    for one, other, method in ((left, right, "__div__"), (right, left, "__rdiv__")):
        if hasattr(type(one), method) and (result := getattr(one, method)(other)) is not NotImplemented:
            return result
    return true(left, right)


def divide(left: Any, right: Any) -> Any:
    return _quotient(left, right, operator.floordiv, operator.truediv)


def divide_in_place(left: Any, right: Any) -> Any:
    if hasattr(type(left), "__idiv__"):
        return left.__idiv__(right)
    return _quotient(left, right, operator.ifloordiv, operator.itruediv)


def divide_arrays(left: Any, right: Any, *rest: Any, **options: Any) -> Any:
    """`np.divide`, which rounded whole numbers down even in a file that imported `division`."""
    import numpy as np

    return (np.floor_divide if _is_whole(left) and _is_whole(right) else np.divide)(left, right, *rest, **options)


class _Dividend:
    def __init__(self, value: Any) -> None:
        self._value = value

    def __itruediv__(self, divisor: Any) -> Any:
        return divide_in_place(self._value, divisor)


class Items:
    """`x[i] /= y` becomes `Items(x)[i] /= y`, so that each part is still evaluated once."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __getitem__(self, index: Any) -> _Dividend:
        return _Dividend(self._owner[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        self._owner[index] = value


class Attributes:
    """The same for `x.name /= y`."""

    def __init__(self, owner: Any) -> None:
        object.__setattr__(self, "owner", owner)

    def __getattribute__(self, name: str) -> _Dividend:
        return _Dividend(getattr(object.__getattribute__(self, "owner"), name))

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(object.__getattribute__(self, "owner"), name, value)


def truncated(index: Any) -> Any:
    """An index or a shape, with each float cut to a whole number."""
    if type(index) in (list, tuple):
        return type(index)(map(truncated, index))
    if isinstance(index, slice):
        return slice(*map(truncated, (index.start, index.stop, index.step)))
    is_float = isinstance(index, float) or (_is_numpy(index) and index.ndim == 0 and index.dtype.kind == "f")
    return int(index) if is_float else index


class Indexed:
    """Stands for `x` in `x[i]`, where `i` may hold a float."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __getitem__(self, index: Any) -> Any:
        return self._owner[truncated(index) if _is_numpy(self._owner) else index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._owner[truncated(index) if _is_numpy(self._owner) else index] = value


def round(number: Any, ndigits: int = 0) -> float:
    """Always a float, and a half goes away from zero."""
    value, digits = math.ldexp(number, 0), operator.index(ndigits)
    if not math.isfinite(value) or abs(digits) > 350:
        return builtins.round(value, digits)
    return float(decimal.Decimal(value).quantize(decimal.Decimal(1).scaleb(-digits), context=_EXACT))


def floor(number: Any) -> float:
    return math.copysign(math.floor(number), number) if math.isfinite(number) else float(number)


def ceil(number: Any) -> float:
    return math.copysign(math.ceil(number), number) if math.isfinite(number) else float(number)
