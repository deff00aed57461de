"""NumPy's removed functions, and adapters for those whose arguments or results changed."""

import builtins
import functools
import operator
import os
import sys
from types import GeneratorType
from typing import Any

import numpy as np

from tf1compat.legacy.differences.numpy import DELETE, DIRICHLET
from tf1compat.legacy.science import lookup
from tf1compat.legacy.science.adapters import Function, call_of, converting_result, retrying, rewriting
from tf1compat.legacy.science.restored.numpy_arrays import saving_ragged_lists, taking_ragged_lists
from tf1compat.legacy.science.restored.numpy_reductions import reducing

# Of Python's built-in names, `from numpy import *` replaced only these.
_SHADOWED_BUILTINS = {"all", "any", "divmod", "sum"}

# ASCII's own separator of fields, which stands in for a delimiter that NumPy refuses.
_SEPARATOR = "\x1f"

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


def delete(function: Function) -> Function:
    """A list of indices could hold floats, and those out of range were ignored."""

    def valid_indices(arr: Any, obj: Any, axis: int | None = None) -> Any:
        if np.ndim(obj):
            size = np.size(arr, axis)
            obj = [index for index in np.ravel(obj).astype(int) if -size <= index < size]
        return call_of(arr, obj, axis)

    def telling(arr: Any, obj: Any, axis: int | None = None) -> Any:
        indices = np.asarray(obj)
        if indices.size and (indices.dtype.kind == "b" or (indices.ndim and indices.min() < 0)):
            DELETE.tell()
        return call_of(arr, obj, axis)

    return rewriting(retrying(taking_ragged_lists(function), IndexError, "", valid_indices), telling)


def issubdtype(function: Function) -> Function:
    """`float`, `int` or a dtype stood for its whole kind."""

    def whole_kind(arg1: Any, arg2: Any) -> Any:
        is_class = isinstance(arg2, type) and issubclass(arg2, np.generic)
        return call_of(arg1, arg2 if is_class else np.dtype(arg2).type.__mro__[1])

    return rewriting(function, whole_kind)


def loadtxt(function: Function) -> Function:
    """A delimiter could be a newline or several characters, and a narrow integer could be written as a float."""

    @functools.wraps(function)
    def load(
        fname: Any, dtype: Any = float, comments: Any = "#", delimiter: Any = None, *rest: Any, **options: Any
    ) -> Any:
        if isinstance(delimiter, str) and (len(delimiter) > 1 or delimiter == "\n"):
            fname = [line.rstrip("\r\n").replace(delimiter, _SEPARATOR) for line in _lines(fname, options)]
            delimiter = _SEPARATOR
        if (
            np.dtype(dtype).kind in "iu"
            and np.dtype(dtype).itemsize < 8
            and not rest
            and options.get("converters") is None
        ):
            options["converters"] = _integer
        return function(fname, dtype, comments, delimiter, *rest, **options)

    return load


def _lines(source: Any, options: dict[str, Any]) -> list[str]:
    if isinstance(source, str | os.PathLike):
        encoding = options.get("encoding")
        with np.lib._datasource.open(
            os.fspath(source), "rt", encoding=None if encoding == "bytes" else encoding
        ) as file:
            return list(file)
    return [line.decode("latin-1") if isinstance(line, bytes) else line for line in source]


def _integer(text: Any) -> int:
    try:
        return int(text)
    except ValueError:
        return int(float(text))


def fromstring(parse: Function) -> Function:
    @functools.wraps(parse)
    def read(string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> np.ndarray:
        if sep:
            return parse(string, dtype, count, sep=sep)
        return np.frombuffer(string.encode() if isinstance(string, str) else string, dtype, count).copy()

    return read


def array_equal(function: Function) -> Function:
    """Today it says False for any ragged list."""
    compare = saving_ragged_lists(function)

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> bool:
        try:
            return compare(*arguments, **keywords)
        except ValueError:  # the parts are arrays, which did not compare then either
            return function(*arguments, **keywords)

    return call


def dirichlet(method: Function) -> Function:
    def telling(self: Any, alpha: Any, *arguments: Any, **keywords: Any) -> Any:
        if np.size(alpha) and np.max(alpha) < 0.1:
            DIRICHLET.tell()
        return call_of(self, alpha, *arguments, **keywords)

    return rewriting(method, telling)


def histogram(function: Function) -> Function:
    """Also for `histogram_bin_edges`. A rule could choose narrower bins, and the edges were worked out in 64 bits."""

    def with_old_bins(a: Any, bins: Any = 10, range: Any = None, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(bins, str) and keywords.get("weights") is None:
            values = np.asarray(a, float if np.asarray(a).dtype.kind in "biu" else None)
            rules = ("fd", "sturges") if bins == "auto" else (bins,)
            bins = max(len(np.histogram_bin_edges(values, rule, range)) - 1 for rule in rules)
        if isinstance(a, np.ndarray) and a.dtype.char in "ef" and a.size and not np.ndim(bins):
            ends = np.array([a.min(), a.max()] if range is None else range, float)
            bins, range = (
                np.histogram_bin_edges(ends, bins, None if range is None else tuple(ends)).astype(a.dtype),
                None,
            )
        return call_of(a, bins, range, *arguments, **keywords)

    return rewriting(function, with_old_bins)


def sign(function: Function) -> Function:
    """A complex number had the sign of its real part, or failing that of its imaginary part."""

    def of_first_part(result: Any) -> Any:
        if isinstance(result, np.ndarray | np.generic) and result.dtype.kind == "c":
            return np.sign(np.where(result.real, result.real, result.imag)).astype(result.dtype)
        return result

    return converting_result(function, of_first_part)


def solve(function: Function) -> Function:
    """`b` was a stack of vectors whenever it had one axis fewer than `a`."""

    @functools.wraps(function)
    def call(a: Any, b: Any) -> Any:
        are_vectors = 1 < np.ndim(b) == np.ndim(a) - 1
        return function(a, np.asarray(b)[..., None])[..., 0] if are_vectors else function(a, b)

    return call


def eig(function: Function) -> Function:
    """A real matrix with real eigenvalues gave real arrays. NumPy 2.5 always gives complex ones."""

    @functools.wraps(function)
    def call(a: Any) -> Any:
        result = function(a)
        return type(result)(*(part.real for part in result)) if _are_real(a, result[0]) else result

    return call


def eigvals(function: Function) -> Function:
    @functools.wraps(function)
    def call(a: Any) -> Any:
        values = function(a)
        return values.real if _are_real(a, values) else values

    return call


def _are_real(matrix: Any, eigenvalues: np.ndarray) -> bool:
    return not np.iscomplexobj(matrix) and not eigenvalues.imag.any()


def cross(function: Function) -> Function:
    """A vector of two numbers lay in the plane z = 0. Two of them gave only the z of their product."""

    @functools.wraps(function)
    def call(a: Any, b: Any, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: int | None = None) -> Any:
        if axis is not None:
            axisa = axisb = axisc = axis
        left, right = np.moveaxis(np.asarray(a), axisa, -1), np.moveaxis(np.asarray(b), axisb, -1)
        if left.shape[-1] == right.shape[-1] == 2:
            return np.asarray(left[..., 0] * right[..., 1] - left[..., 1] * right[..., 0])
        return function(_in_space(left), _in_space(right), axisc=axisc)

    return call


def _in_space(vectors: np.ndarray) -> np.ndarray:
    return np.concatenate([vectors, np.zeros_like(vectors[..., :1])], -1) if vectors.shape[-1] == 2 else vectors


def bincount(function: Function) -> Function:
    """A list could hold floats, which were cut to whole numbers. An array could not."""

    def of_integers(x: Any, *arguments: Any, **keywords: Any) -> Any:
        return call_of(np.array(x, np.intp) if isinstance(x, list | tuple) else x, *arguments, **keywords)

    return retrying(function, TypeError, "Cannot cast array data", of_integers)


def union1d(_: Function) -> Function:
    return lambda ar1, ar2: np.unique(np.concatenate((ar1, ar2), axis=None), equal_nan=False)


def setdiff1d(function: Function) -> Function:
    def keeping_each_nan(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
        if assume_unique or np.asarray(ar1).dtype.kind != "f":
            return call_of(ar1, ar2, assume_unique)
        return call_of(np.unique(ar1, equal_nan=False), np.unique(ar2), True)

    return rewriting(function, keeping_each_nan)


def set_printoptions(function: Function) -> Function:
    def without_limit(*arguments: Any, **keywords: Any) -> Any:
        if str(keywords.get("threshold")) == "nan":
            keywords["threshold"] = sys.maxsize
        return arguments, keywords

    return rewriting(function, without_limit)


def summing_generators(function: Function) -> Function:
    total = reducing(function)

    @functools.wraps(function)
    def call(a: Any, *arguments: Any, **keywords: Any) -> Any:
        return sum(a) if isinstance(a, GeneratorType) else total(a, *arguments, **keywords)

    return call


def unique(function: Function) -> Function:
    """Each NaN counted, and the inverse was flat whatever the shape of the input."""
    find = taking_ragged_lists(function)

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        found = find(*arguments, **{"equal_nan": False} | keywords)
        return (found[0], *map(np.ravel, found[1:])) if isinstance(found, tuple) else found

    return call
