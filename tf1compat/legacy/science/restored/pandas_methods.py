"""pandas's removed methods and arguments, and the defaults that it has changed."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype, is_scalar

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.restored import pandas_memory as memory
from tf1compat.legacy.science.restored import pandas_order, pandas_views
from tf1compat.legacy.science.restored.pandas_assignment import are_positions

_FILL_METHODS = {"backfill": "bfill", "bfill": "bfill", "ffill": "ffill", "pad": "ffill"}


class _MixedIndexer:
    """`ix`: by label, except that integers are positions along an axis whose labels are not numbers."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __getitem__(self, keys: Any) -> Any:
        return self._table.loc[self._labels(keys)]

    def __setitem__(self, keys: Any, value: Any) -> None:
        self._table.loc[self._labels(keys)] = value

    def _labels(self, keys: Any) -> Any:
        if not isinstance(keys, tuple):
            return _as_labels(self._table.index, keys)
        return tuple(_as_labels(axis, key) for axis, key in zip(self._table.axes, keys, strict=True))


def _as_labels(axis: Any, key: Any) -> Any:
    parts = [key.start, key.stop] if isinstance(key, slice) else np.ravel(key)
    if is_numeric_dtype(axis) or infer_dtype(parts) != "integer":
        return key
    if not axis.is_unique:
        raise NotRestoredError("ix cannot take positions along an axis with repeated labels. Use iloc.")
    return axis[key]


ix = property(_MixedIndexer)


def get_values(self: Any) -> Any:
    return self.to_numpy(copy=True)


def as_matrix(self: Any, columns: Any = None) -> Any:
    return get_values(self if columns is None else self[list(columns)])


def lookup(self: Any, row_labels: Any, col_labels: Any) -> np.ndarray:
    return np.array([self.at[row, column] for row, column in zip(row_labels, col_labels, strict=True)])


def taking_positions(getitem: Function) -> Function:
    """For `series[0]` where the labels are not numbers, and `series[:, None]`, which gave an array."""

    @functools.wraps(getitem)
    def call(series: Any, key: Any) -> Any:
        if are_positions(series.index, key):
            return series.iloc[key]
        if isinstance(key, tuple) and any(part is None for part in key):
            return series.to_numpy(copy=True)[key]
        return getitem(series, key)

    return call


def iteritems(self: Any) -> Any:
    return pandas_views.items(self)


def value_counts(values: Any, sort: bool = True, ascending: bool = False, **options: Any) -> Any:
    return pandas_order.value_counts(values, sort=sort, ascending=ascending, **options)


def append(self: Any, other: Any, ignore_index: bool = False, **options: Any) -> Any:
    """For a frame, a dict or a series is one row, and a list holds rows or frames."""
    parts = list(other) if isinstance(other, list | tuple) else [other]
    if isinstance(self, pd.DataFrame) and isinstance(other, dict | pd.Series):
        # The row has one type, so a float among its numbers, or a column that it lacks, makes floats of them all.
        row = pd.Series(other)
        labels = [*self.columns, *row.index.difference(self.columns)]
        self = self.reindex(columns=labels)
        parts = [row.reindex(labels).to_frame(row.name).T.infer_objects().rename_axis(self.index.names)]
    elif isinstance(self, pd.DataFrame) and parts and not isinstance(parts[0], pd.DataFrame):
        parts = [pd.DataFrame(parts)]
    return memory.as_copy(ignoring_empty(pd.concat)([self, *parts], ignore_index=ignore_index, **options))


def ignoring_empty(concat: Function) -> Function:
    """An empty table, such as one that a loop appends to, did not turn the others' floats into objects."""

    @functools.wraps(concat)
    def call(objs: Any, *arguments: Any, **keywords: Any) -> Any:
        parts = objs if isinstance(objs, (dict, str, *memory.TABLES)) else list(objs)
        result = concat(parts, *arguments, **keywords)
        if isinstance(parts, list) and len(parts) == 1:
            return result.copy()  # pandas 2 gives a view
        if isinstance(parts, list) and all(isinstance(each, pd.Series) for each in parts):
            memory.consolidate(result)
        tables = [each for each in parts if each is not None] if isinstance(parts, list) else []
        filled = [each for each in tables if len(each)]
        if 0 < len(filled) < len(tables) and len(result) == sum(map(len, filled)):
            alone = pd.concat(filled)
            if result.ndim == 1:
                return result.astype(alone.dtype)
            if result.ndim == alone.ndim == 2 and result.columns.is_unique and alone.columns.is_unique:
                kept = {label: each for label, each in alone.dtypes.items() if each.kind in "fmM" and label in result}
                return result.astype(kept)
        return result

    return call


def empty_as_floats(initialize: Function) -> Function:
    @functools.wraps(initialize)
    def call(series: Any, data: Any = None, *arguments: Any, **keywords: Any) -> None:
        if (data is None or (isinstance(data, list | tuple | dict) and not data)) and len(arguments) < 2:
            keywords["dtype"] = keywords.get("dtype") or "float64"
        initialize(series, data, *arguments, **keywords)

    return call


def filling_by_method(fillna: Function) -> Function:
    @functools.wraps(fillna)
    def call(self: Any, value: Any = None, method: str | None = None, **options: Any) -> Any:
        if method is None:
            return fillna(self, value, **options)
        if method not in _FILL_METHODS or value is not None:
            raise ValueError(f"fillna takes a value, or else one of the methods {', '.join(_FILL_METHODS)}.")
        return getattr(self, _FILL_METHODS[method])(**options)

    return call


def replacing_none_by_previous(replace: Function) -> Function:
    """`replace(x, None)` was `replace(x)`, which took the value from the row before."""

    @functools.wraps(replace)
    def call(table: Any, to_replace: Any = None, value: Any = None, *arguments: Any, **keywords: Any) -> Any:
        if value is not None or arguments:
            return replace(table, to_replace, value, *arguments, **keywords)
        is_plain = to_replace is not None and (is_scalar(to_replace) or isinstance(to_replace, list | tuple))
        if not is_plain or keywords.keys() - {"inplace"}:
            return replace(table, to_replace, **keywords)

        def padded(column: Any) -> Any:
            is_kept = ~column.isin([to_replace] if is_scalar(to_replace) else to_replace).to_numpy()
            sources = np.maximum.accumulate(np.where(is_kept, np.arange(len(column)), -1))
            return column.iloc[np.where(sources < 0, np.arange(len(column)), sources)].set_axis(column.index)

        result = padded(table) if table.ndim == 1 else table.apply(padded)
        return memory.replace_contents(table, result) if keywords.get("inplace") else result

    return call


def inferring_types(method: Function) -> Function:
    """After `replace` or `fillna`, a column of objects that held only numbers became a column of numbers."""

    @functools.wraps(method)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        has_objects = np.dtype(object) in memory.types_in(table)
        positions = np.flatnonzero(table.dtypes == "object") if has_objects else ()
        result = method(table, *arguments, **keywords)
        changed = table if keywords.get("inplace") else result
        for position in positions:
            inferred = (changed if changed.ndim == 1 else changed.iloc[:, position]).infer_objects()
            if inferred.dtype != object and changed.ndim == 1:
                memory.replace_contents(changed, inferred)
            elif inferred.dtype != object:
                changed.isetitem(position, inferred)
        return result

    return call


def replacing_patterns(replace: Function) -> Function:
    """For `str.replace`, whose text was a regular expression unless it was one character."""

    @functools.wraps(replace)
    def call(texts: Any, pat: Any, repl: Any, n: int = -1, case: Any = None, flags: int = 0, regex: Any = None) -> Any:
        is_one_character = isinstance(pat, str) and len(pat) == 1 and not callable(repl)
        return replace(texts, pat, repl, n, case, flags, regex is not False and not is_one_character)

    return call


def stacking_present(stack: Function) -> Function:
    """`stack` dropped missing values."""

    @functools.wraps(stack)
    def call(frame: Any, level: Any = -1, dropna: bool = True) -> Any:
        return stack(frame, level, dropna=dropna, future_stack=False)

    return call


def shifting_in_nan(shift: Function) -> Function:
    """The gap in a column of objects was NaN, where it is None today."""

    @functools.wraps(shift)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        if len(arguments) < 2 and keywords.get("freq") is None and np.dtype(object) in memory.types_in(table):
            keywords.setdefault("fill_value", np.nan)
        return shift(table, *arguments, **keywords)

    return call


def between(method: Function) -> Function:
    @functools.wraps(method)
    def call(series: Any, left: Any, right: Any, inclusive: Any = "both") -> Any:
        return method(series, left, right, {True: "both", False: "neither"}.get(inclusive, inclusive))

    return call


def interpolating_numbers(interpolate: Function) -> Function:
    """Columns of text passed as they were."""

    @functools.wraps(interpolate)
    def call(frame: Any, *arguments: Any, inplace: bool = False, **keywords: Any) -> Any:
        positions = np.flatnonzero(frame.dtypes != "object")
        if len(positions) in (0, frame.shape[1]):
            return interpolate(frame, *arguments, inplace=inplace, **keywords)
        filled = frame if inplace else frame.copy()
        filled.isetitem(positions, interpolate(frame.iloc[:, positions], *arguments, **keywords))
        return None if inplace else filled

    return call


def to_float(series: Any) -> float:
    return float(_only_value(series))


def to_int(series: Any) -> int:
    return int(_only_value(series))


def _only_value(series: Any) -> Any:
    if len(series) != 1:
        raise TypeError(f"A series of {len(series)} values cannot be converted to one number.")
    return series.iloc[0]


def taking_lists(function: Function) -> Function:
    @functools.wraps(function)
    def call(values: Any, *arguments: Any, **keywords: Any) -> Any:
        array = pd.Series(values).to_numpy(copy=True) if isinstance(values, list | tuple) else values
        return function(array, *arguments, **keywords)

    return call


def ignoring_errors(convert: Function) -> Function:
    """With `errors="ignore"`, what could not be converted came back as it was."""

    @functools.wraps(convert)
    def call(arg: Any, errors: str = "raise", *arguments: Any, **keywords: Any) -> Any:
        if errors != "ignore":
            return convert(arg, errors, *arguments, **keywords)
        try:
            return convert(arg, "raise", *arguments, **keywords)
        except (TypeError, ValueError):
            return arg

    return call
