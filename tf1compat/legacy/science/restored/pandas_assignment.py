"""Writes to frames and series as pandas 1.3 made them: in place where the type stays, and widening it where needed."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_float, is_hashable, is_integer, is_list_like, is_scalar

from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.restored import pandas_memory as memory
from tf1compat.legacy.science.restored.pandas_memory import COPIES_ON_WRITE, TABLES
from tf1compat.legacy.science.restored.pandas_times import to_nanoseconds
from tf1compat.legacy.science.restored.pandas_views import frame_of, is_everything, rows_and_columns

_DOES_NOT_FIT = "Invalid value"
_NUMBERS = {"integer", "floating", "mixed-integer-float", "integer-na", "empty"}


def _set_column(frame: Any, label: Any, value: Any) -> None:
    position: Any = frame.columns.get_loc(label) if label in frame.columns else slice(0)
    if is_integer(position) and len(frame) and not isinstance(value, pd.DataFrame):
        stored = memory.memory_to_overwrite(frame, position)
        if stored is not None and (column := memory.as_column(frame, value)).dtype == stored.dtype and column.ndim == 1:
            stored[:] = column
            return
    frame[label] = value.copy() if COPIES_ON_WRITE and isinstance(value, TABLES) else value
    to_nanoseconds(frame)


def _set_columns(frame: Any, labels: Any, value: Any) -> bool:
    """Returns False, having done nothing, unless `value` is a scalar or has a column for each label."""
    if is_scalar(value):
        columns = [value] * len(labels)
    elif isinstance(value, pd.DataFrame | np.ndarray) and value.shape[1:] == (len(labels),):
        columns = list(value.T) if isinstance(value, np.ndarray) else [column for _, column in value.items()]
    else:
        return False
    # A column may be a view of one that is overwritten before its turn.
    for label, column in zip(labels, [each if is_scalar(each) else each.copy() for each in columns], strict=True):
        _set_column(frame, label, column)
    return True


@contextlib.contextmanager
def _reaching_frame(table: Any) -> Iterator[None]:
    """A write that gives a column new memory, as a change of type does, gave it to the column's frame too."""
    place = frame_of(table) if table.ndim == 1 else None
    before = memory.memory_of(table) if place else None
    yield
    if place and memory.memory_of(table) is not before and table.index.equals(place[0].index):
        frame, label = place
        _set_column(frame, label, table)
        memory.replace_contents(table, memory.view_of(frame, lambda: frame[label]))


def _widening(table: Any, assign: Callable[[Any, Any], None], value: Any, columns: Callable[[], Any]) -> None:
    """Calls `assign(table, value)`, and widens the columns at the positions `columns()` if it does not fit them."""
    if type(value) is np.float64 and np.dtype("float32") in memory.types_in(table):
        value = float(value)  # pandas 2 would widen the column for NumPy's scalar
    try:
        return assign(table, value)
    except TypeError as error:
        if _DOES_NOT_FIT not in str(error):
            raise
    if is_float(value) and {each for each in memory.types_in(table) if each.kind == "f"} == {np.dtype("float32")}:
        # The same result as below, without a pass over the column for each number.
        with contextlib.suppress(TypeError):
            return assign(table, np.float32(value))
    if table.ndim == 1:
        assign(wide := table.astype(object), value)
        return memory.replace_contents(table, _narrowed(wide, table.dtype))
    wide, positions = table.copy(deep=False), np.atleast_1d(columns())
    for position in positions:
        wide.isetitem(position, table.iloc[:, position].astype(object))
    assign(wide, value)
    for position, dtype in zip(positions, table.dtypes.iloc[positions], strict=True):
        wide.isetitem(position, _narrowed(wide.iloc[:, position], dtype))
    memory.replace_contents(table, wide)


def _narrowed(objects: Any, earlier: Any) -> Any:
    """A column of objects in its earlier type if that is of the right kind, else as floats, else as it is."""
    if not isinstance(earlier, np.dtype) or earlier.kind not in "iuf":
        return inferred if (inferred := objects.infer_objects()).dtype == earlier else objects
    if infer_dtype(objects) not in _NUMBERS:
        return objects
    numbers = pd.to_numeric(objects)
    return numbers.astype(earlier) if earlier.kind == "f" or numbers.dtype.kind != "f" else numbers


def _as_stored(dtype: Any, value: Any) -> Any:
    """A float that was given to a single place of an integer column lost its fraction."""
    return int(value) if isinstance(dtype, np.dtype) and dtype.kind in "iu" and np.isfinite(value) else value


def are_positions(index: Any, key: Any) -> bool:
    """Integers were positions in a series whose labels are not numbers."""
    if not is_integer(key) and not (isinstance(key, list | range | np.ndarray) and infer_dtype(key) == "integer"):
        return False
    labels = index.levels[0] if isinstance(index, pd.MultiIndex) else getattr(index, "categories", index)
    return len(index) > 0 and labels.inferred_type in ("string", "bytes", "datetime64", "date", "period", "boolean")


def setting_in_series(setitem: Function) -> Function:
    @functools.wraps(setitem)
    def call(series: Any, key: Any, value: Any) -> None:
        is_by_position = are_positions(series.index, key)
        if is_float(value) and is_scalar(key) and (is_by_position or key in series.index):
            value = _as_stored(series.dtype, value)

        def assign(target: Any, value: Any) -> None:
            return target.iloc.__setitem__(key, value) if is_by_position else setitem(target, key, value)

        with _reaching_frame(series):
            _widening(series, assign, value, list)

    return call


def setting_in_frame(setitem: Function) -> Function:
    @functools.wraps(setitem)
    def call(frame: Any, key: Any, value: Any) -> None:
        if is_everything(key):
            if _replace_columns(frame, frame.columns, value):
                return
        elif not isinstance(key, slice) and is_hashable(key) and not callable(key):
            return _set_column(frame, key, value)
        elif _are_labels(key) and frame.columns.is_unique and _set_columns(frame, key, value):
            return
        _widening(frame, lambda target, value: setitem(target, key, value), value, lambda: range(frame.shape[1]))

    return call


def _are_labels(key: Any) -> bool:
    return isinstance(key, list | pd.Index) and infer_dtype(key) in ("string", "integer")


def _replace_columns(frame: Any, labels: Any, value: Any) -> bool:
    """Setting all rows of some columns gave them the value's type, unless the frame was a single array."""
    is_aligned = not isinstance(value, pd.DataFrame) or list(value.columns) == list(labels)
    can_replace = is_aligned and frame.columns.is_unique and not memory.is_one_array(frame)
    return can_replace and _set_columns(frame, labels, value)


def setting_by_attribute(set_attribute: Function) -> Function:
    def call(frame: Any, name: str, value: Any) -> None:
        is_attribute = name.startswith("_") or name in vars(frame) or hasattr(type(frame), name)
        if not is_attribute and "_mgr" in vars(frame) and name in frame.columns:
            return _set_column(frame, name, value)
        return set_attribute(frame, name, value)

    return call


def setting_by_indexer(setitem: Function) -> Function:
    """For `loc`, `iloc`, `at` and `iat`."""

    @functools.wraps(setitem)
    def call(indexer: Any, key: Any, value: Any) -> None:
        table, name = indexer.obj, indexer.name
        rows, columns = rows_and_columns(table, key)

        def positions() -> Any:
            numbers = pd.Series(range(table.shape[1]), table.columns)
            return (numbers.iloc if name.startswith("i") else numbers.loc)[columns]

        if table.ndim == 2 and is_everything(rows) and len(table) and not isinstance(value, dict):
            labels = None
            with contextlib.suppress(KeyError, IndexError, pd.errors.IndexingError):  # a new column, or a bad key
                labels = table.columns[positions()]
            if is_list_like(labels) and not isinstance(labels, tuple):
                if _replace_columns(table, labels, value):
                    return
            elif labels is not None and table.columns.is_unique and not isinstance(value, pd.DataFrame):
                return _set_column(table, labels, value)
        loses_fraction = name == "at" or (name == "iat" and table.ndim == 1)
        if loses_fraction and is_float(value) and any(each.kind in "iu" for each in memory.types_in(table)):
            with contextlib.suppress(KeyError, IndexError):  # a new row or column
                value = _as_stored(getattr(getattr(table, name)[key], "dtype", None), value)
        if COPIES_ON_WRITE and isinstance(value, TABLES):
            value = value.copy()
        with _reaching_frame(table):
            _widening(table, lambda target, value: setitem(getattr(target, name), key, value), value, positions)

    return call


def changing_in_place(method: Function) -> Function:
    """For the methods that take `inplace`."""

    @functools.wraps(method)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        if not keywords.get("inplace"):
            return method(table, *arguments, **keywords)
        with _reaching_frame(table):
            try:
                method(table, *arguments, **keywords)
            except TypeError as error:
                if _DOES_NOT_FIT not in str(error):
                    raise
                memory.replace_contents(table, method(table, *arguments, **keywords | {"inplace": False}))
        return None  # pandas 3 returns the table

    return call if COPIES_ON_WRITE else method


def operating_in_place(operator: Function) -> Function:
    """For a series's `*=` and its relatives, which wrote into the series's memory if the type stayed."""

    @functools.wraps(operator)
    def call(series: Any, other: Any) -> Any:
        result = operator(series.copy(deep=False), other).copy()
        stored = memory.memory_to_overwrite(series)
        if stored is not None and stored.dtype == result.dtype:
            stored[:] = result.to_numpy()
        else:
            memory.replace_contents(series, result)
        return series

    return call if COPIES_ON_WRITE else operator


def inserting_copy(insert: Function) -> Function:
    @functools.wraps(insert)
    def call(frame: Any, loc: int, column: Any, value: Any, *arguments: Any, **keywords: Any) -> None:
        insert(frame, loc, column, value.copy() if isinstance(value, TABLES) else value, *arguments, **keywords)

    return call
