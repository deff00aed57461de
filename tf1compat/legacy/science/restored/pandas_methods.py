"""pandas's removed methods and arguments."""

import functools
from typing import Any

import pandas as pd

from tf1compat.legacy.science.adapters import Function

_FILL_METHODS = {"backfill": "bfill", "bfill": "bfill", "ffill": "ffill", "pad": "ffill"}


def get_values(self: Any) -> Any:
    # A copy, since scripts write to the result and pandas 3 shares only read-only views.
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
