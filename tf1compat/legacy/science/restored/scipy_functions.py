"""SciPy's removed functions, apart from those for images. Each imports only the part of SciPy that it needs."""

import functools
import inspect
import math
from typing import Any

import numpy as np
import scipy

from tf1compat.legacy.differences import science
from tf1compat.legacy.science import lookup
from tf1compat.legacy.science.adapters import Function, call_of, converting, converting_named, retrying, rewriting

dense = property(lambda matrix: matrix.toarray())
conjugate_transpose = property(lambda matrix: matrix.conjugate().transpose())


def star_names(todays: list[str]) -> list[str]:
    """`from scipy import *` gave NumPy's names, and imported no subpackage."""
    return [name for name in lookup.public_names("scipy") if name not in todays]


def binom_test(x: Any, n: int | None = None, p: float = 0.5, alternative: str = "two-sided") -> float:
    """`x` is the number of successes, or the numbers of successes and failures."""
    counts = np.atleast_1d(x).astype(int)
    return scipy.stats.binomtest(counts[0], counts.sum() if len(counts) == 2 else n, p, alternative).pvalue


def itemfreq(a: Any) -> np.ndarray:
    return np.column_stack(np.unique(a, return_counts=True))


def simps(y: Any, x: Any = None, dx: float = 1, axis: int = -1, even: str = "avg") -> Any:
    """An even number of samples leaves one interval to the trapezoid rule: the last, the first, or each by half."""
    y = np.moveaxis(np.asarray(y), axis, -1)
    count = y.shape[-1]
    x = np.arange(count) * dx if x is None else np.asarray(x) if np.ndim(x) == 1 else np.moveaxis(x, axis, -1)
    if count % 2:
        return scipy.integrate.simpson(y, x=x)
    splits: dict[str, list[Any]] = {
        "first": [(np.s_[..., :-1], np.s_[..., -2:])],
        "last": [(np.s_[..., 1:], np.s_[..., :2])],
    }
    splits["avg"] = splits["first"] + splits["last"]
    if even not in splits:
        raise ValueError(f"even must be 'avg', 'first' or 'last', not {even!r}.")
    areas = [simps(y[most], x[most]) + scipy.integrate.trapezoid(y[rest], x[rest]) for most, rest in splits[even]]
    return sum(areas) / len(areas)


def spline(xk: Any, yk: Any, xnew: Any, order: int = 3) -> np.ndarray:
    if order > 1:
        science.SPLINE_ENDS.tell()
    return scipy.interpolate.make_interp_spline(xk, yk, k=order)(xnew)


def mode_of_anything(mode: Function) -> Function:
    """`mode` took text and objects, and kept one axis where it was asked for none."""

    @functools.wraps(mode)
    def call(a: Any, axis: int | None = 0, *arguments: Any, **keywords: Any) -> Any:
        array = np.asanyarray(a)
        if axis is None and "keepdims" not in keywords:
            array, axis = array.ravel(), 0
        keywords.setdefault("keepdims", True)
        if array.dtype.kind not in "OSUb":
            return mode(array, axis, *arguments, **keywords)
        values, codes = np.unique(array, return_inverse=True)
        found = mode(codes.reshape(array.shape), axis, *arguments, **keywords)
        return found._replace(mode=values[found.mode])

    return call


def flattening_vectors(toeplitz: Function) -> Function:
    """A column was a vector, where it is a batch today."""
    return rewriting(toeplitz, converting(lambda value: value if value is None else np.ravel(value)))


def central_diff_weights(Np: int, ndiv: int = 1) -> np.ndarray:
    """The weights on `Np` points, one apart, that give derivative `ndiv` of every polynomial below degree `Np`."""
    if Np % 2 == 0 or Np <= ndiv:
        raise ValueError(f"Derivative {ndiv} needs an odd number of points above {ndiv}, not {Np}.")
    powers = np.vander(np.arange(Np) - Np // 2, increasing=True).T
    return np.linalg.solve(powers, math.factorial(ndiv) * (np.arange(Np) == ndiv))


def derivative(func: Function, x0: Any, dx: float = 1.0, n: int = 1, args: Any = (), order: int = 3) -> Any:
    weights = enumerate(central_diff_weights(order, n), start=-(order // 2))
    return sum(weight * func(x0 + step * dx, *args) for step, weight in weights) / dx**n


def update_entries(matrix: Any, data: Any) -> None:
    for index, value in dict(data).items():
        matrix[index] = value


def taking_rows_and_columns(distance: Function) -> Function:
    """Lets a distance function take row or column vectors as well as 1-D arrays."""

    def as_vector(value: Any) -> Any:
        return np.atleast_1d(np.asarray(value).squeeze()) if np.ndim(value) > 1 else value

    # SciPy 1.18 would take a column for a batch of vectors, and raise no error.
    return converting_named(distance, as_vector, "u", "v")


def flattening_start(minimize: Function) -> Function:
    """Flattens the starting point `x0`, as SciPy's minimizers used to."""

    def flat(fun: Function, x0: Any, *arguments: Any, **keywords: Any) -> Any:
        return call_of(fun, np.asarray(x0).ravel(), *arguments, **keywords)

    return retrying(minimize, ValueError, "only have one dimension", flat)


def solve(function: Function) -> Function:
    def by_kind(*arguments: Any, sym_pos: bool = False, **keywords: Any) -> Any:
        return arguments, keywords | ({"assume_a": "pos"} if sym_pos else {})

    return rewriting(function, by_kind)


def _with_error(function: Function, error_of: Function) -> Function:
    """With `disp=False`, a function of a matrix also returned how far off its result is. FID scripts unpack that."""

    @functools.wraps(function)
    def call(A: Any, disp: bool = True, blocksize: Any = None) -> Any:
        result = function(A)
        if disp:
            return result
        return result, error_of(np.asarray(A), result) if np.isfinite(result).all() else np.inf

    return call


def sqrtm(function: Function) -> Function:
    return _with_error(function, lambda A, root: np.linalg.norm(root @ root - A) ** 2 / np.linalg.norm(A))


def logm(function: Function) -> Function:
    return _with_error(function, lambda A, log: np.linalg.norm(scipy.linalg.expm(log) - A, 1) / np.linalg.norm(A, 1))


def signm(function: Function) -> Function:
    """It returned the pair only where its first method failed."""
    return rewriting(function, lambda A, disp=True: call_of(A))


def lstsq(function: Function) -> Function:
    """A matrix of too low a rank gave no residuals."""

    @functools.wraps(function)
    def call(a: Any, *arguments: Any, **keywords: Any) -> Any:
        x, residuals, rank, values = function(a, *arguments, **keywords)
        is_deficient = np.ndim(a) == 2 and rank < np.shape(a)[1]
        return x, np.empty(0, x.dtype) if is_deficient else residuals[()], rank, values

    return call


def rankdata(function: Function) -> Function:
    """Ranks were integers, and so could be indices, except for the float64 of `average`."""

    @functools.wraps(function)
    def call(a: Any, method: str = "average", **keywords: Any) -> Any:
        ranks = function(a, method, **keywords)
        return ranks.astype(np.float64 if method == "average" or np.isnan(ranks).any() else np.intp)

    return call


def completing_chances(method: Function) -> Function:
    """A multinomial's last chance was whatever the others left."""
    signature = inspect.signature(method)

    def completed(*arguments: Any, **keywords: Any) -> Any:
        call = signature.bind(*arguments, **keywords)
        chances = call.arguments["p"] = np.array(call.arguments["p"], np.float64)
        chances[..., -1] = 1 - chances[..., :-1].sum(-1)
        return call.args, call.kwargs

    return rewriting(method, completed)


def taking_nyquist(design: Function) -> Function:
    """Converts the removed `nyq` argument of filter design to `fs`."""

    def as_rate(*arguments: Any, nyq: float | None = None, **keywords: Any) -> Any:
        return arguments, keywords | ({} if nyq is None else {"fs": 2 * nyq})

    return rewriting(design, as_rate)


def taking_hanning(get_window: Function) -> Function:
    def renamed(value: Any) -> Any:
        return "hann" if isinstance(value, str) and value == "hanning" else value

    return rewriting(get_window, converting(renamed))
