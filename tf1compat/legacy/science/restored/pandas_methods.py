"""pandas's removed methods and arguments."""

import contextlib
import functools
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.science.adapters import Function, retrying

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


def writable_values(values: property) -> property:
    """pandas 3 marks the view read-only, and scripts shuffle or scale it in place."""

    def read(self: Any) -> Any:
        array = values.__get__(self)
        if isinstance(array, np.ndarray):
            # Memory that is read-only in itself stays so.
            with contextlib.suppress(ValueError):
                array.flags.writeable = True
        return array

    return property(read)


def get_values(self: Any) -> Any:
    return self.to_numpy(copy=True)


def as_matrix(self: Any, columns: Any = None) -> Any:
    return get_values(self if columns is None else self[list(columns)])


def iteritems(self: Any) -> Any:
    return self.items()


def value_counts(values: Any, **options: Any) -> Any:
    return pd.Series(values).value_counts(**options)


def append(self: Any, other: Any, ignore_index: bool = False, **options: Any) -> Any:
    """For a frame, a dict or a series is one row, and a list holds rows or frames."""
    parts = list(other) if isinstance(other, list | tuple) else [other]
    if isinstance(self, pd.DataFrame) and parts and not isinstance(parts[0], pd.DataFrame):
        parts = [pd.DataFrame(parts)]
    return pd.concat([self, *parts], ignore_index=ignore_index, **options)


def filling_by_method(fillna: Function) -> Function:
    @functools.wraps(fillna)
    def call(self: Any, value: Any = None, method: str | None = None, **options: Any) -> Any:
        if method is None:
            return fillna(self, value, **options)
        if method not in _FILL_METHODS or value is not None:
            raise ValueError(f"fillna takes a value, or else one of the methods {', '.join(_FILL_METHODS)}.")
        return getattr(self, _FILL_METHODS[method])(**options)

    return call


def reading_text(read: Function) -> Function:
    """Restores `squeeze`, `delim_whitespace`, `error_bad_lines` and a positional separator to `read_csv`."""

    @functools.wraps(read)
    def call(filepath_or_buffer: Any, *separator: str, squeeze: bool = False, **options: Any) -> Any:
        if options.pop("delim_whitespace", False):
            options["sep"] = r"\s+"
        elif separator:
            (options["sep"],) = separator
        warn = options.pop("warn_bad_lines", True)
        if not options.pop("error_bad_lines", True):
            options["on_bad_lines"] = "warn" if warn else "skip"
        table = read(filepath_or_buffer, **options)
        return table.squeeze("columns") if squeeze else table

    return call


def skipping_text(reduce: Function) -> Function:
    """A statistic of a frame left out the columns that are not numbers."""

    def numeric(*arguments: Any, **keywords: Any) -> Any:
        return arguments, keywords | {"numeric_only": True}

    return retrying(retrying(reduce, TypeError, "", numeric), ValueError, "could not convert", numeric)
