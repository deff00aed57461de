"""NumPy 1's rules for the type of a result, which NumPy 2 replaced (NEP 50).

Beside an array of at least its kind, a scalar or 0-d array counted as the smallest type that holds its value. Anywhere
else it counted in full, with a Python number as 64 bits. The functions here cast the scalars of a call to the type
that those rules chose, after which today's rules choose the same.
"""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

REASON = "legacy code relies on NumPy 1's rules for the type of a result"
# Beside an array, a smaller float counted as a float16, and so changed no type.
SMALL_FLOAT = 65000.0

_RANKS = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 2}
_NUMBERS = (int, float, complex, np.number, np.bool_)
# These took the common type of their operands. The other ufuncs took the first of their loops that fitted.
_BY_COMMON_TYPE = {np.add, np.subtract, np.multiply, np.maximum, np.minimum, np.fmax, np.fmin, np.gcd, np.lcm}
_COMPARISONS = {np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal}


class _Counted(NamedTuple):
    """The type that an operand counts as."""

    dtype: np.dtype
    # The signed type of the same size, if `dtype` is unsigned and the value fits both.
    signed: np.dtype | None = None

    def beside(self, other: np.dtype) -> np.dtype:
        return self.dtype if self.signed is None or other.kind in "bu" else self.signed


def is_scalar(value: Any) -> bool:
    return isinstance(value, _NUMBERS) or (type(value) is np.ndarray and not value.ndim and value.dtype.kind in _RANKS)


def result_type(operands: Sequence[Any]) -> np.dtype | None:
    """None unless all are numbers, or arrays or dtypes of numbers."""
    counted = _count(operands)
    return None if counted is None else _common_type(counted)


def with_common_type(operands: Sequence[Any]) -> Sequence[Any]:
    """The operands of a function, such as `np.where`, that gave its result their common type."""
    dtype = result_type(operands) if any(map(is_scalar, operands)) else None
    return operands if dtype is None else _cast_scalars(operands, dtype)


def for_ufunc(ufunc: np.ufunc, operands: Sequence[Any], has_unsigned_output: bool = False) -> Sequence[Any]:
    """`operands` itself if the rules have nothing to say."""
    left, right = operands
    if _is_small_beside(right, left):
        return left, float(right)
    if _is_small_beside(left, right):
        return float(left), right
    counted = _count(operands) if is_scalar(left) or is_scalar(right) else None
    dtype = None if counted is None else _loop_type(ufunc, counted, has_unsigned_output)
    return operands if dtype is None else _cast_scalars(operands, dtype)


def can_cast_scalar(value: Any, to: np.dtype, casting: Any) -> bool:
    return np.can_cast(np.asarray(value).dtype, to, casting) or np.can_cast(_by_value(value).beside(to), to, casting)


def _cast_scalars(operands: Sequence[Any], dtype: np.dtype) -> list[Any]:
    return [_cast(each, dtype) if is_scalar(each) else each for each in operands]


def _cast(scalar: Any, dtype: np.dtype) -> Any:
    cast = np.asarray(scalar).astype(dtype)
    # Out of its array, an object would be a Python number again.
    return cast if dtype.kind == "O" else cast[()]


def _is_small_beside(scalar: Any, array: Any) -> bool:
    """Whether this is the commonest pair that the rules change: a float64 scalar and an array of floats."""
    is_pair = type(scalar) is np.float64 and type(array) is np.ndarray and array.ndim > 0
    return is_pair and array.dtype.kind == "f" and abs(scalar) < SMALL_FLOAT


def _count(operands: Sequence[Any]) -> tuple[_Counted, ...] | None:
    dtypes, scalars = [], []
    array_rank = scalar_rank = -1
    for operand in operands:
        scalars.append(scalar := is_scalar(operand))
        if scalar or isinstance(operand, list | tuple):
            try:
                operand = np.asarray(operand)
            except (ValueError, TypeError, NotImplementedError):  # a ragged list, or one of tensors
                return None
        dtype = operand if isinstance(operand, np.dtype) else getattr(operand, "dtype", None)
        if not isinstance(dtype, np.dtype) or not (dtype.kind in _RANKS or (scalar and dtype.kind == "O")):
            return None
        dtypes.append(dtype)
        if scalar:
            # An integer of more than 64 bits is an object, which outranks every number.
            scalar_rank = max(scalar_rank, _RANKS.get(dtype.kind, 3))
        else:
            array_rank = max(array_rank, _RANKS[dtype.kind])
    return tuple(
        _by_value(operand) if scalar and array_rank >= scalar_rank else _Counted(dtype)
        for operand, dtype, scalar in zip(operands, dtypes, scalars, strict=True)
    )


def _by_value(value: Any) -> _Counted:
    dtype = np.min_scalar_type(value)
    if dtype.kind == "u" and int(value) < 1 << (8 * dtype.itemsize - 1):
        return _Counted(dtype, np.dtype(dtype.char.lower()))
    return _Counted(dtype)


def _common_type(counted: Sequence[_Counted]) -> np.dtype:
    common = counted[0]
    for each in counted[1:]:
        dtype = np.promote_types(common.beside(each.dtype), each.beside(common.dtype))
        fits_signed = common.signed is not None and each.signed is not None
        common = _Counted(dtype, np.dtype(dtype.char.lower()) if fits_signed else None)
    return common.dtype


@functools.cache
def _loop_type(ufunc: np.ufunc, counted: tuple[_Counted, ...], has_unsigned_output: bool) -> np.dtype | None:
    if ufunc in _BY_COMMON_TYPE or ufunc in _COMPARISONS:
        return _common_type(counted)
    if ufunc is np.divide and all(each.dtype.kind in "biu" for each in counted):
        return np.dtype(float)
    for loop in ufunc.types:
        dtype = np.dtype(loop[0])
        is_uniform = loop[0] == loop[1] and dtype.kind not in ("imM" if has_unsigned_output else "mM")
        if is_uniform and all(np.can_cast(each.beside(dtype), dtype) for each in counted):
            return dtype
    return None
