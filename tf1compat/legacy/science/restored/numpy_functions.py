"""NumPy's removed functions, and adapters for those whose arguments or results changed."""

import builtins
import functools
import operator
import sys
from types import GeneratorType
from typing import Any

import numpy as np

from tf1compat.legacy.science import lookup
from tf1compat.legacy.science.adapters import Function, call_of, rewriting
from tf1compat.legacy.science.restored.numpy_arrays import taking_ragged_lists

# Of Python's built-in names, `from numpy import *` replaced only these.
_SHADOWED_BUILTINS = {"all", "any", "divmod", "sum"}

sctypes = {
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16, np.uint32, np.uint64],
    "float": [np.float16, np.float32, np.float64, np.longdouble],
    "complex": [np.complex64, np.complex128, np.clongdouble],
    "others": [bool, object, bytes, str, np.void],
}


class _Casts:
    def __getitem__(self, dtype: Any) -> Function:
        return functools.partial(np.array, dtype=dtype)


cast = _Casts()


def alen(a: Any) -> int:
    return operator.length_hint(a, 1)


def asfarray(a: Any, dtype: Any = np.float64) -> np.ndarray:
    return np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else np.float64)


def asscalar(a: Any) -> Any:
    return a.item()


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False) -> np.ndarray:
    return np.isin(ar1, ar2, assume_unique, invert).ravel()


def issubclass_(arg1: Any, arg2: Any) -> bool:
    return isinstance(arg1, type) and issubclass(arg1, arg2)


def issubsctype(arg1: Any, arg2: Any) -> bool:
    return np.issubdtype(*(each.dtype if isinstance(each, np.ndarray) else each for each in (arg1, arg2)))


def msort(a: Any) -> np.ndarray:
    return np.sort(a, axis=0)


def builtin_bool(_: type) -> type:
    return bool


def builtin_int(_: type) -> type:
    return int


def star_names(_: list[str]) -> list[str]:
    """NumPy 2 exports `max`, `min` and `round`, under which `max(0, x)` would take x for an axis."""
    return [name for name in lookup.public_names("numpy") if name in _SHADOWED_BUILTINS or not hasattr(builtins, name)]


def fromstring(parse: Function) -> Function:
    @functools.wraps(parse)
    def read(string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> np.ndarray:
        if sep:
            return parse(string, dtype, count, sep=sep)
        return np.frombuffer(string.encode() if isinstance(string, str) else string, dtype, count).copy()

    return read


def linspace(function: Function) -> Function:
    def truncate_count(start: Any, stop: Any, num: Any = 50, *arguments: Any, **keywords: Any) -> Any:
        return call_of(start, stop, int(num), *arguments, **keywords)

    return rewriting(function, truncate_count)


def set_printoptions(function: Function) -> Function:
    def without_limit(*arguments: Any, **keywords: Any) -> Any:
        if str(keywords.get("threshold")) == "nan":
            keywords["threshold"] = sys.maxsize
        return arguments, keywords

    return rewriting(function, without_limit)


def summing_generators(function: Function) -> Function:
    total = taking_ragged_lists(function)

    @functools.wraps(function)
    def call(a: Any, *arguments: Any, **keywords: Any) -> Any:
        return sum(a) if isinstance(a, GeneratorType) else total(a, *arguments, **keywords)

    return call


def unique(function: Function) -> Function:
    """The inverse was flat, whatever the shape of the input."""
    find = taking_ragged_lists(function)

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        found = find(*arguments, **keywords)
        return (found[0], *map(np.ravel, found[1:])) if isinstance(found, tuple) else found

    return call
