"""Statistics and groups as pandas 1.3 computed them, which left out the columns that a statistic did not suit."""

import copy
import functools
import inspect
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd
from pandas.api.types import is_extension_array_dtype, is_numeric_dtype

from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.restored import pandas_memory as memory

_UNSUITED = (TypeError, ValueError, NotImplementedError, pd.errors.DataError)
# What a group computed only for its numeric columns.
_OF_NUMBERS = {"cumprod", "cumsum", "mean", "median", "prod", "quantile", "sem", "skew", "std", "sum", "var"}
# The functions of NumPy and Python for which pandas took its own method.
_STANDING_FOR = re.compile(r"(?:nan|a)?(cumprod|cumsum|max|mean|median|min|prod|std|sum|var)")


def _has_text_and_numbers(table: Any) -> bool:
    return table.ndim == 2 and len(set(map(is_numeric_dtype, memory.types_in(table)))) == 2


def skipping_text(reduce: Function) -> Function:
    """For a frame's statistics. A column of objects counted if they were numbers."""
    is_of_pairs = reduce.__name__ in ("corr", "cov")

    @functools.wraps(reduce)
    def call(frame: Any, *arguments: Any, **keywords: Any) -> Any:
        if keywords.get("numeric_only") is not None:
            return reduce(frame, *arguments, **keywords)
        keywords.pop("numeric_only", None)
        if is_of_pairs or reduce.__name__ == "quantile":
            return reduce(frame, *arguments, **keywords, numeric_only=True)
        try:
            result = reduce(frame, *arguments, **keywords)
        except _UNSUITED:
            if (arguments[0] if arguments else keywords.get("axis")) in (1, "columns"):
                return reduce(frame, *arguments, **keywords, numeric_only=True)
            suited = [each for each in range(frame.shape[1]) if _suits(reduce, frame.iloc[:, [each]])]
            result = reduce(frame.iloc[:, suited], *arguments, **keywords)
        is_float = reduce.__name__ not in ("max", "min", "prod", "sum") and isinstance(result, pd.Series)
        return result.infer_objects() if is_float and result.dtype == object else result

    return call


def _suits(reduce: Function, column: Any) -> bool:
    try:
        reduce(column)
    except _UNSUITED:
        return False
    return True


def taking_level(reduce: Function) -> Function:
    @functools.wraps(reduce)
    def call(table: Any, *arguments: Any, level: Any = None, **keywords: Any) -> Any:
        if level is None:
            return reduce(table, *arguments, **keywords)
        is_by_column = (arguments[0] if arguments else keywords.pop("axis", 0)) in (1, "columns")
        groups = (table.T if is_by_column else table).groupby(level=level, sort=False)
        result = of_numbers(getattr(type(groups), reduce.__name__))(groups, **keywords)
        return result.T if is_by_column else result

    return call


def _grouped_data(groups: Any) -> Any:
    """What a group, window or resampler computes on, without the keys."""
    return groups._obj_with_exclusions


def of_numbers(reduce: Function) -> Function:
    """For a statistic of groups, windows or periods."""

    @functools.wraps(reduce)
    def call(groups: Any, *arguments: Any, **keywords: Any) -> Any:
        if reduce.__name__ in _OF_NUMBERS and _has_text_and_numbers(_grouped_data(groups)):
            keywords.setdefault("numeric_only", True)
        return reduce(groups, *arguments, **keywords)

    return call


def of_numbers_by_name(aggregate: Function) -> Function:
    """For `agg("mean")` and `transform("mean")`."""

    @functools.wraps(aggregate)
    def call(groups: Any, *arguments: Any, **keywords: Any) -> Any:
        name = arguments[0] if arguments else None
        is_kept = aggregate.__name__ == "transform" and name == "sum"
        if (
            isinstance(name, str)
            and name in _OF_NUMBERS
            and not is_kept
            and _has_text_and_numbers(_grouped_data(groups))
        ):
            return aggregate(groups, name, *arguments[1:], **{"numeric_only": True} | keywords)
        return aggregate(groups, *arguments, **keywords)

    return call


def _by_name(function: Any) -> Any:
    """pandas took its own statistic for NumPy's or Python's. It skips missing values, and its `std` divides by n-1."""
    if isinstance(function, dict):
        return {label: _by_name(each) for label, each in function.items()}
    if type(function) in (list, tuple):
        return type(function)(map(_by_name, function))
    if isinstance(function, pd.NamedAgg):
        return pd.NamedAgg(function.column, _by_name(function.aggfunc))
    is_standard = callable(function) and getattr(function, "__module__", None) in ("builtins", "numpy")
    found = _STANDING_FOR.fullmatch(getattr(function, "__name__", "")) if is_standard else None
    return found[1] if found else function


def taking_own_statistics(aggregate: Function) -> Function:
    """For `agg`, and for the `transform` of groups."""

    @functools.wraps(aggregate)
    def call(data: Any, func: Any = None, *arguments: Any, **keywords: Any) -> Any:
        if func is None:
            return aggregate(data, **_by_name(keywords))
        return aggregate(
            data, func if arguments or keywords.keys() - {"axis"} else _by_name(func), *arguments, **keywords
        )

    return call


def counting_from_first(count: Function) -> Function:
    """A rolling count did not wait for its window to fill."""

    @functools.wraps(count)
    def call(windows: Any, *arguments: Any, **keywords: Any) -> Any:
        if windows.min_periods is None:
            windows = copy.copy(windows)
            windows.min_periods = 0
        return count(windows, *arguments, **keywords)

    return call


def grouping(groupby: Function) -> Function:
    """Categories with no rows were groups too, and a list of one key was the same as that key."""

    @functools.wraps(groupby)
    def call(table: Any, by: Any = None, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(by, list) and len(by) == 1 and len(table) != 1:
            (by,) = by
        if keywords.get("axis") in (0, "index"):
            del keywords["axis"]
        return groupby(table, by, *arguments, **{"observed": False} | keywords)

    return call


def selecting_several(getitem: Function) -> Function:
    """`groups["a", "b"]` stood for `groups[["a", "b"]]`."""
    return lambda groups, key: getitem(groups, list(key) if isinstance(key, tuple) and key not in groups.obj else key)


def applying_to_groups(apply: Function) -> Function:
    """The function saw the keys' columns too. Results that kept their group's rows did not get the keys as labels."""

    @functools.wraps(apply)
    def call(groups: Any, func: Any, *arguments: Any, **keywords: Any) -> Any:
        if not callable(func) or "include_groups" in keywords:
            return apply(groups, func, *arguments, **keywords)
        if _by_name(func) in ("max", "mean", "min", "prod", "std", "sum", "var") and not arguments and not keywords:
            func = functools.partial(_by_column, _by_name(func))
        is_whole_frame = groups.obj.ndim == 2 and groups._selection is None
        chosen = groups[list(groups.obj.columns)] if is_whole_frame else copy.copy(groups)
        chosen.group_keys = False
        # A quicker way, which old pandas took for plain frames, asked for the very same index.
        index, is_plain = groups.obj.index, not any(map(is_extension_array_dtype, memory.types_in(groups.obj)))
        is_by_identity = chosen.ndim == 2 and is_plain and type(index) in (pd.Index, pd.RangeIndex)

        @functools.wraps(func)
        def on_group(group: Any, *arguments: Any, **keywords: Any) -> Any:
            rows = group.index
            result = func(group, *arguments, **keywords)
            # pandas reads the setting only once all the groups are done.
            has_rows = isinstance(result, memory.TABLES) and result.ndim >= group.ndim
            if not has_rows or not (result.index is rows if is_by_identity else result.index.equals(rows)):
                chosen.group_keys = groups.group_keys
            return result

        return apply(chosen, on_group, *arguments, **keywords)

    return call


def _by_column(name: str, group: Any) -> Any:
    """What NumPy's function of that name gave for a group."""
    method = getattr(type(group), name)
    options = {"ddof": 0} if name in ("std", "var") else {}
    return (skipping_text(method) if group.ndim == 2 else method)(group, **options)


def nth_by_key(nth: property) -> property:
    """`nth` labelled its rows with their keys, as a statistic does."""

    def select(groups: Any, n: Any, dropna: str | None = None) -> Any:
        data = _grouped_data(groups)
        if not groups.as_index:
            return nth.__get__(groups)(n, dropna)
        numbers = pd.Series(groups.ngroup().to_numpy())
        if dropna:
            numbers = numbers.loc[pd.DataFrame(data).reset_index(drop=True).dropna(how=dropna).index]
        numbers = numbers.groupby(numbers).nth(n).astype(int)
        sizes = groups.size()
        rows = data.iloc[numbers.index].set_axis(sizes.index[sizes > 0][numbers])
        return rows.sort_index(kind="stable") if groups.sort else rows

    return property(lambda groups: functools.partial(select, groups))


def fill_groups(groups: Any, value: Any = None, method: str | None = None, limit: int | None = None) -> Any:
    if method is None:
        return _grouped_data(groups).fillna(value)
    return groups.ffill(limit) if method in ("ffill", "pad") else groups.bfill(limit)


def filling_before_change(pct_change: Function) -> Function:
    """Missing values were filled from the row before."""

    @functools.wraps(pct_change)
    def call(data: Any, periods: int = 1, fill_method: Any = "pad", limit: Any = None, **keywords: Any) -> Any:
        if fill_method is not None:
            fill = data.ffill if fill_method in ("pad", "ffill") else data.bfill
            filled = fill(limit=limit, **{name: keywords[name] for name in keywords.keys() & {"axis"}})
            data = filled if isinstance(data, memory.TABLES) else filled.groupby(data.ngroup().to_numpy())
        return pct_change(data, periods, fill_method=None, **keywords)

    return call


def pivoting(pivot_table: Function) -> Function:
    """Text was left out of a mean. Whole results were integers if the data were, or if there was a `fill_value`."""

    @functools.wraps(pivot_table)
    def call(data: Any, *arguments: Any, **keywords: Any) -> Any:
        given = inspect.signature(pd.pivot_table).bind(data, *arguments, **keywords).arguments
        given |= given.pop("kwargs", {})
        del given["data"]
        values, function = given.get("values"), given.setdefault("aggfunc", "mean")
        function = given["aggfunc"] = _by_name(function)
        if values is None and isinstance(function, str) and function in _OF_NUMBERS:
            keys = [*_as_labels(given.get("index")), *_as_labels(given.get("columns"))]
            data = data[[label for label, dtype in data.dtypes.items() if is_numeric_dtype(dtype) or label in keys]]
        table = pivot_table(data, **{"observed": False} | given)
        sources = [values] * table.shape[1] if isinstance(values, str) else table.columns.get_level_values(0)
        for position, source in enumerate(sources):
            is_of_integers = source in data.columns and data[source].dtype.kind in "iu"
            if given.get("fill_value") is not None:
                alike = table.iloc[:, [position]]
            elif is_of_integers:
                alike = table.loc[:, [each == source for each in sources]]
            else:
                continue
            if table.dtypes.iloc[position].kind == "f" and (alike % 1 == 0).all(axis=None):
                table.isetitem(position, table.iloc[:, position].astype("int64"))
        return table

    return call


def _as_labels(keys: Any) -> Iterator[Any]:
    for key in keys if isinstance(keys, list) else [keys]:
        if isinstance(label := getattr(key, "key", key), str | int):
            yield label


def mad(table: Any, axis: Any = 0) -> Any:
    """The mean absolute deviation."""
    if table.ndim == 1:
        return (table - table.mean()).abs().mean()
    numbers = table.select_dtypes(["number", "bool"])
    return numbers.apply(mad, axis=axis)
