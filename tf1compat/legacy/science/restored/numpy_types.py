"""Adapters for the NumPy functions whose results had another type, mostly since they counted a scalar by its value."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tf1compat.legacy.differences.numpy import PERCENTILE
from tf1compat.legacy.science.adapters import (
    Function,
    call_of,
    converting_named,
    converting_result,
    retrying,
    rewriting,
)
from tf1compat.legacy.science.restored import numpy_promotion as promotion
from tf1compat.legacy.science.restored.numpy_arrays import taking_ragged_lists

_NORMS_WITHOUT_ROOT = (None, 0, 1, 2, np.inf, -np.inf)


def scalars_by_value(function: Function) -> Function:
    """For a function or an operator whose result has the common type of its first two arguments."""
    return rewriting(
        function, lambda *given, **options: ((*promotion.with_common_type(given[:2]), *given[2:]), options)
    )


def clip(function: Function) -> Function:
    """For the function and the method. A bound of NaN was taken for no bound."""

    def cast_bounds(a: Any, *arguments: Any, **keywords: Any) -> Any:
        lower, upper = (
            arguments[position] if position < len(arguments) else keywords.pop(name, keywords.pop(f"a_{name}", None))
            for position, name in enumerate(("min", "max"))
        )
        operands = [a, *(each for each in (lower, upper) if each is not None)]
        cast, *bounds = promotion.with_common_type(operands)
        lower = None if lower is None else _unless_nan(bounds[0], -np.inf)
        upper = None if upper is None else _unless_nan(bounds[-1], np.inf)
        return call_of(
            np.asanyarray(cast) if isinstance(a, np.ndarray) else cast, lower, upper, *arguments[2:], **keywords
        )

    return taking_ragged_lists(rewriting(function, cast_bounds))


def _unless_nan(bound: Any, no_bound: float) -> Any:
    return type(bound)(no_bound) if isinstance(bound, np.floating) and np.isnan(bound) else bound


def where(function: Function) -> Function:
    def cast_choices(condition: Any, /, *choices: Any) -> Any:
        return call_of(condition, *promotion.with_common_type(choices))

    return taking_scalars(rewriting(function, cast_choices))


def taking_scalars(function: Function) -> Function:
    """For the functions that find the true elements, of which a scalar counted as one."""
    return retrying(function, ValueError, "nonzero on 0d arrays", lambda a: call_of(np.atleast_1d(a)))


def choose(function: Function) -> Function:
    def cast_choices(a: Any, choices: Any, *arguments: Any, **keywords: Any) -> Any:
        choices = _yielding_to_arrays(choices, by_sign=True) if isinstance(choices, list | tuple) else choices
        return call_of(a, choices, *arguments, **keywords)

    return rewriting(function, cast_choices)


def _yielding_to_arrays(parts: Sequence[Any], by_sign: bool = False) -> tuple[Any, ...]:
    """A scalar of at most the arrays' kind took their type, even if it did not fit. Any other counted in full.

    With `by_sign`, an integer that is not negative counted as unsigned.
    """
    arrays = [each for each in parts if not promotion.is_scalar(each) and not isinstance(each, str)]
    dtype = promotion.result_type(arrays) if arrays else None

    def cast(scalar: np.ndarray) -> Any:
        is_unsigned = by_sign and scalar.dtype.kind == "i" and scalar >= 0
        yields = dtype is not None and np.can_cast(np.uint64 if is_unsigned else scalar.dtype, dtype, "same_kind")
        return scalar.astype(dtype)[()] if yields else scalar[()]

    return tuple(cast(np.asarray(each)) if promotion.is_scalar(each) else each for each in parts)


def select(function: Function) -> Function:
    def cast_choices(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
        *choices, default = promotion.with_common_type([*choicelist, default])
        return call_of(condlist, choices, default)

    return rewriting(function, cast_choices)


def einsum(function: Function) -> Function:
    def cast_operands(*operands: Any, **options: Any) -> Any:
        if operands and isinstance(operands[0], str):
            operands = operands[0], *promotion.with_common_type(operands[1:])
        return operands, options

    return rewriting(function, cast_operands)


def polyval(function: Function) -> Function:
    """The coefficients came in one by one, as scalars."""

    def cast_coefficients(p: Any, x: Any) -> Any:
        is_narrow = isinstance(x, np.ndarray) and x.ndim and x.dtype.char in "efF"
        dtype = promotion.result_type([x, *np.asarray(p)]) if is_narrow else None
        return call_of(p if dtype is None else np.asarray(p, dtype), x)

    return rewriting(function, cast_coefficients)


def trapezoid(function: Function) -> Function:
    def cast_step(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
        step = promotion.for_ufunc(np.multiply, (dx, y))[0]
        # In an array it keeps its type when `trapz` hands it on to `trapezoid`.
        return call_of(y, x, np.array([step]) if isinstance(step, np.floating) and step is not dx else step, axis)

    return rewriting(function, cast_step)


def joining_scalars(get: Function) -> Function:
    """For `np.r_` and `np.c_`."""

    def cast_scalars(self: Any, parts: Any) -> Any:
        is_plain = isinstance(parts, tuple) and not any(isinstance(each, slice) for each in parts)
        return call_of(self, _yielding_to_arrays(parts) if is_plain else parts)

    return rewriting(get, cast_scalars)


def result_type(function: Function) -> Function:
    @functools.wraps(function)
    def find(*operands: Any) -> np.dtype:
        values = [np.dtype(each) if isinstance(each, type | str) else each for each in operands]
        dtype = promotion.result_type(values) if any(map(promotion.is_scalar, values)) else None
        return function(*operands) if dtype is None else dtype

    return find


def can_cast(function: Function) -> Function:
    @functools.wraps(function)
    def can(from_: Any, to: Any, casting: Any = "safe") -> bool:
        if promotion.is_scalar(from_):
            return promotion.can_cast_scalar(from_, np.dtype(to), casting)
        return function(from_, to, casting)

    return can


def _in_double(value: Any) -> Any:
    """Booleans, integers and narrow floats as 64-bit floats. Anything else stays as it is."""
    if isinstance(value, int | float):
        return value
    array = np.asanyarray(value)
    return array.astype(np.result_type(array.dtype, np.float64)) if array.dtype.char in "?bBhHiIlLqQefF" else value


def _scalar_in_double(value: Any) -> Any:
    return _in_double(value) if promotion.is_scalar(value) else value


def in_double(function: Function) -> Function:
    """For the Fourier transforms, which computed in 64 bits whatever they were given."""
    return converting_named(function, _in_double, "a")


def giving_double(function: Function) -> Function:
    return converting_result(function, _in_double)


def interpolating_in_double(function: Function) -> Function:
    """For percentiles and quantiles."""

    @functools.wraps(function)
    def find(a: Any, q: Any, *arguments: Any, **keywords: Any) -> Any:
        method = arguments[3] if len(arguments) > 3 else keywords.get("method", keywords.get("interpolation"))
        picks_an_element = method in ("lower", "higher", "nearest")
        values = a if picks_an_element else _in_double(a)
        result = function(values, _in_double(q), *arguments, **keywords)
        is_plain = isinstance(values, np.ndarray | list | tuple)
        if is_plain and np.asarray(result).dtype.kind == "f" and np.isnan(result).any():
            if np.isnan(values).any():
                # A lone NaN had the type of the input.
                return np.asarray(a).dtype.type(result) if isinstance(result, np.floating) else result
            if np.isinf(values).any():
                PERCENTILE.tell()
        return result

    return find


def ends_in_double(function: Function) -> Function:
    return converting_named(function, _scalar_in_double, "start", "stop")


def linspace(function: Function) -> Function:
    """The count could be a float, and integers were rounded towards zero."""

    @functools.wraps(function)
    def space(
        start: Any,
        stop: Any,
        num: Any = 50,
        endpoint: Any = True,
        retstep: Any = False,
        dtype: Any = None,
        axis: int = 0,
    ) -> Any:
        start, stop = promotion.with_common_type([_scalar_in_double(start), _scalar_in_double(stop)])
        result = function(start, stop, int(num), endpoint, retstep, None, axis)
        if dtype is None:
            return result
        return (result[0].astype(dtype), result[1]) if retstep else result.astype(dtype)

    return space


def grid(get: Function) -> Function:
    """For `np.mgrid` and `np.ogrid`."""

    def as_python_numbers(self: Any, key: Any) -> Any:
        def convert(span: slice) -> slice:
            parts = span.start, span.stop, span.step
            return slice(*(each.item() if isinstance(each, np.number) else each for each in parts))

        return call_of(self, convert(key) if isinstance(key, slice) else tuple(map(convert, key)))

    return giving_list(rewriting(get, as_python_numbers))


def norm(function: Function) -> Function:
    @functools.wraps(function)
    def measure(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
        result = function(x, ord, axis, keepdims)
        if isinstance(result, np.float32 | np.float16) and np.ndim(x) == 1 and ord not in _NORMS_WITHOUT_ROOT:
            # The root was an operation between scalars.
            return np.float64(np.sum(np.abs(x) ** float(ord))) ** (1 / ord)
        return result

    return measure


def rounding_to_floats(function: Function) -> Function:
    """For `floor` and its relatives, which gave an integer the smallest float type that holds it."""

    def as_floats(result: Any) -> Any:
        if hasattr(result, "columns"):
            return result.apply(as_floats)
        dtype: Any = getattr(result, "dtype", None)
        is_integer = isinstance(dtype, np.dtype) and dtype.kind in "biu"
        return result.astype(np.promote_types(dtype, np.float16)) if is_integer else result

    return converting_result(function, as_floats)


def giving_list(function: Function) -> Function:
    return converting_result(function, lambda result: list(result) if type(result) is tuple else result)


def giving_list_of_any(function: Function) -> Function:
    return giving_list(taking_ragged_lists(function))


def giving_int(function: Function) -> Function:
    return converting_result(function, lambda result: int(result) if isinstance(result, np.integer) else result)
