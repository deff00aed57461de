"""Gives a view where pandas 1.3 gave one, and a copy where it gave a copy. `pandas_memory` has the means."""

import contextlib
import functools
import weakref
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable, is_scalar

from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.restored import pandas_memory as memory
from tf1compat.legacy.science.restored.pandas_memory import COPIES_ON_WRITE, TABLES

# The attribute in which a column holds its frame and its label there.
_PLACE = "_tf1compat_place"
EVERYTHING = slice(None)


def is_everything(key: Any) -> bool:
    return isinstance(key, slice) and key.start is None and key.stop is None and key.step is None


def rows_and_columns(table: Any, key: Any) -> tuple[Any, Any]:
    return key if table.ndim == 2 and isinstance(key, tuple) and len(key) == 2 else (key, EVERYTHING)


def copying(function: Function) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        result = function(*arguments, **keywords)
        return result if arguments and result is arguments[0] else memory.as_copy(result)

    return call if COPIES_ON_WRITE else function


def copying_outright(method: Function) -> Function:
    """For what gives a view in pandas 2."""

    @functools.wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return method(*arguments, **keywords).copy()

    return call


def copying_index(set_index: Function) -> Function:
    """An index that is made from a column must not see later writes to that column."""

    @functools.wraps(set_index)
    def call(frame: Any, *arguments: Any, **keywords: Any) -> Any:
        result = set_index(frame, *arguments, **keywords)
        changed = frame if result is None else result
        changed.index = changed.index.copy(deep=True)
        return result

    return call if COPIES_ON_WRITE else set_index


def consolidating(method: Function) -> Function:
    @functools.wraps(method)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        memory.consolidate(table)
        result = method(table, *arguments, **keywords)
        memory.consolidate(result)
        return result

    return call


def viewing(method: Function) -> Function:
    @functools.wraps(method)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        return memory.view_of(table, lambda: method(table, *arguments, **keywords))

    return call


def viewing_head(_: Function) -> Function:
    """pandas 3 copies the first and last rows outright."""

    def head(table: Any, n: int = 5) -> Any:
        return memory.view_of(table, lambda: table.iloc[:n])

    return head


def viewing_tail(_: Function) -> Function:
    def tail(table: Any, n: int = 5) -> Any:
        return memory.view_of(table, lambda: table.iloc[-n:] if n else table.iloc[:0])

    return tail


def sharing_index(method: Function) -> Function:
    """The result had the very same index as the frame, by which `groupby().apply` knew that the rows had stayed."""

    @functools.wraps(method)
    def call(frame: Any, *arguments: Any, **keywords: Any) -> Any:
        return _with_index_of(frame, method(frame, *arguments, **keywords))

    return call if COPIES_ON_WRITE else method


def _with_index_of(frame: Any, result: Any) -> Any:
    if isinstance(result, pd.DataFrame) and result.index is not frame.index and result.index.is_(frame.index):
        result.index = frame.index
    return result


def viewing_transposed(transposed: property) -> property:
    return property(consolidating(viewing(transposed.__get__)))


def writable(method: Function) -> Function:
    """For the methods that give an array, which pandas 3 marks read-only if it is a view."""

    @functools.wraps(method)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        memory.consolidate(table)
        if not COPIES_ON_WRITE or not memory.is_one_array(table) or not memory.is_writable(table):
            return method(table, *arguments, **keywords)
        memory.expose(table)
        return _unlocked(method(table, *arguments, **keywords))

    return call


def writable_values(values: property) -> property:
    return property(writable(values.__get__))


def writable_labels(values: property) -> property:
    """Scripts rename a column through `columns.values`, and shuffle `index.values`."""
    return property(lambda index: _unlocked(values.__get__(index)))


def _unlocked(array: Any) -> Any:
    if isinstance(array, np.ndarray):
        with contextlib.suppress(ValueError):  # memory that is read-only in itself
            array.flags.writeable = True
    return array


def _column(frame: Any, select: Function) -> Any:
    column = memory.view_of(frame, select)
    if COPIES_ON_WRITE and isinstance(column, pd.Series):
        vars(column)[_PLACE] = weakref.ref(frame), column.name
    return column


def frame_of(column: Any) -> tuple[Any, Any] | None:
    """The frame of which a series is still a column, and its label there."""
    reference, label = vars(column).get(_PLACE, (lambda: None, None))
    frame = reference()
    if frame is None or label not in frame.columns or not isinstance(stored := frame[label], pd.Series):
        return None
    ours, theirs = memory.memory_of(column), memory.memory_of(stored)
    are_arrays = isinstance(ours, np.ndarray) and isinstance(theirs, np.ndarray)
    return (frame, label) if (np.may_share_memory(ours, theirs) if are_arrays else ours is theirs) else None


def selecting(getitem: Function) -> Function:
    """For `table[key]`."""

    @functools.wraps(getitem)
    def call(table: Any, key: Any) -> Any:
        if isinstance(key, slice):
            return memory.view_of(table, lambda: getitem(table, key))
        if table.ndim == 2 and is_hashable(key) and not callable(key):
            return _column(table, lambda: getitem(table, key))
        memory.consolidate(table)
        result = memory.as_copy(getitem(table, key))
        memory.consolidate(result)
        return _with_index_of(table, result) if table.ndim == 2 and isinstance(key, list) else result

    return call


def selecting_by_attribute(get_attribute: Function) -> Function:
    return lambda frame, name: _column(frame, lambda: get_attribute(frame, name))


def locating(getitem: Function) -> Function:
    """For `table.loc[key]` and `table.iloc[key]`."""

    @functools.wraps(getitem)
    def call(indexer: Any, key: Any) -> Any:
        table = indexer.obj
        rows, columns = rows_and_columns(table, key)
        select = functools.partial(getitem, indexer, key)
        if is_scalar(columns):
            if is_everything(rows):
                return _column(table, select)
            is_view = is_scalar(rows) or isinstance(rows, slice)
        elif not isinstance(columns, slice) or not (is_scalar(rows) or isinstance(rows, slice)):
            memory.consolidate(table)
            is_view = False
        else:
            if is_scalar(rows) and indexer.name == "loc":
                memory.consolidate(table)
            is_view = is_everything(columns) or memory.is_one_array(table)
        return memory.view_of(table, select) if is_view else memory.as_copy(select())

    return call


def viewing_rows(iterrows: Function) -> Function:
    """A write to a row reached the frame, if that has only one type."""

    @functools.wraps(iterrows)
    def call(frame: Any) -> Iterator[tuple[Any, Any]]:
        memory.consolidate(frame)
        if not COPIES_ON_WRITE or not memory.is_one_array(frame):
            return iterrows(frame)
        return (
            (label, memory.view_of(frame, functools.partial(frame.iloc.__getitem__, position)))
            for position, label in enumerate(frame.index)
        )

    return call


def items(table: Any) -> Iterator[tuple[Any, Any]]:
    if table.ndim == 1:
        return table.items()
    return (
        (label, _column(table, functools.partial(table.iloc.__getitem__, (EVERYTHING, position))))
        for position, label in enumerate(table.columns)
    )


def viewing_columns(_: Function) -> Function:
    return items


def wrapping_data(initialize: Function) -> Function:
    """A frame or series that is made from an array, or from another of its kind, was a view of that."""

    @functools.wraps(initialize)
    def call(table: Any, data: Any = None, *arguments: Any, **keywords: Any) -> None:
        is_asked_to_copy = keywords.get("copy") or len(arguments) > 3
        if is_asked_to_copy or not isinstance(data, (np.ndarray, *TABLES)):
            initialize(table, data, *arguments, **keywords)
            memory.as_copy(table)
        elif isinstance(data, np.ndarray):
            initialize(table, data, *arguments, **keywords | {"copy": False})
            memory.expose(table)
        else:
            kind = pd.DataFrame if isinstance(table, pd.DataFrame) else pd.Series
            view = memory.view_of(data, lambda: kind(data, *arguments, **keywords))
            initialize(table, data, *arguments, **keywords)
            memory.replace_contents(table, view)

    return call if COPIES_ON_WRITE else initialize
