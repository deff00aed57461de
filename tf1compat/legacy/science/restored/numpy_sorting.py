"""Restores the order in which sorts and partitions leave equal or unsorted values.

Today's NumPy has routines of its own for 16-, 32- and 64-bit numbers on each kind of processor. For long doubles it
still runs the algorithms that it ran for every type, and these depend only on how the values compare.
"""

import functools
from typing import Any

import numpy as np

from tf1compat.legacy.differences.numpy import HEAPSORT
from tf1compat.legacy.science.adapters import Function

# A larger array is converted a row at a time, since a long double takes up to 16 bytes.
_LARGE = 1 << 20
_EXACT_BITS = np.finfo(np.longdouble).nmant + 1


def _converts_exactly(values: Any) -> bool:
    dtype = getattr(values, "dtype", None)
    if not isinstance(dtype, np.dtype) or dtype.char not in "hHiIlLqQefd" or not np.ndim(values):
        return False
    return dtype.kind == "f" or 8 * dtype.itemsize <= _EXACT_BITS or bool(np.all(abs(values) < 2**_EXACT_BITS))


def _in_old_order(function: Function, a: Any, axis: int | None, dtype: Any) -> Any:
    """`function(values, axis)`, as long doubles would give it."""

    def of_rows(rows: Any, axis: int | None = -1) -> Any:
        return function(rows.astype(np.longdouble), axis).astype(dtype, copy=False)

    by_row = type(a) is np.ndarray and a.size > _LARGE and axis is not None and 1000 < a.shape[axis] < a.size
    return np.apply_along_axis(of_rows, axis, a) if by_row and axis is not None else of_rows(a, axis)


def _as_array(a: Any) -> Any:
    return np.asarray(a) if isinstance(a, list | tuple) else a


def argsort(function: Function) -> Function:
    @functools.wraps(function)
    def sort(a: Any, *arguments: Any, **keywords: Any) -> Any:
        options = dict(zip(("axis", "kind", "order"), arguments, strict=False)) | keywords
        a, axis = _as_array(a), options.pop("axis", -1)
        is_stable = options.get("stable") or str(options.get("kind"))[0] in "sm"
        if str(options.get("kind"))[0] == "h" and np.unique(a).size < np.size(a):
            HEAPSORT.tell()
        if is_stable or not _converts_exactly(a):
            return function(a, *arguments, **keywords)
        return _in_old_order(lambda rows, axis: function(rows, axis, **options), a, axis, np.intp)

    return sort


def argpartition(function: Function) -> Function:
    return _partitioning(function, gives_values=False)


def partition(function: Function) -> Function:
    return _partitioning(function, gives_values=True)


def _partitioning(function: Function, gives_values: bool) -> Function:
    @functools.wraps(function)
    def split(a: Any, kth: Any, axis: int | None = -1, *arguments: Any, **keywords: Any) -> Any:
        if not _converts_exactly(a := _as_array(a)):
            return function(a, kth, axis, *arguments, **keywords)
        dtype = a.dtype if gives_values else np.intp
        return _in_old_order(lambda rows, axis: function(rows, kth, axis, *arguments, **keywords), a, axis, dtype)

    return split


def partition_in_place(method: Function) -> Function:
    @functools.wraps(method)
    def split(self: np.ndarray, *arguments: Any, **keywords: Any) -> None:
        values = self.astype(np.longdouble) if _converts_exactly(self) else self
        method(values, *arguments, **keywords)
        self[...] = values

    return split
