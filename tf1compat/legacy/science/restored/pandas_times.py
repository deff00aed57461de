"""Dates and durations as pandas 1.3 had them: always in nanoseconds, and each text read in its own format."""

import contextlib
import functools
import re
from typing import Any

import numpy as np
import pandas as pd

from tf1compat.legacy.science.adapters import Function, retrying
from tf1compat.legacy.science.restored import pandas_memory as memory

_UNITS = {"H": "h", "BH": "bh", "T": "min", "S": "s", "L": "ms", "U": "us", "N": "ns", "AS": "YS", "BAS": "BYS"}
_PERIOD_ENDS = {"M": "ME", "BM": "BME", "SM": "SME", "Q": "QE", "BQ": "BQE", "A": "YE", "Y": "YE", "BA": "BYE"}
_FREQUENCIES = _UNITS | _PERIOD_ENDS


def _is_coarse(dtype: Any) -> bool:
    return dtype.kind in "mM" and "[ns" not in str(dtype)


def to_nanoseconds(value: Any) -> Any:
    """Changes a frame or series in place. Dates too far off for nanoseconds stay as they are."""
    with contextlib.suppress(pd.errors.OutOfBoundsDatetime, pd.errors.OutOfBoundsTimedelta):
        if isinstance(value, pd.DatetimeIndex | pd.TimedeltaIndex | pd.Timestamp | pd.Timedelta):
            return value.as_unit("ns")
        if not isinstance(value, memory.TABLES):
            return value
        if _is_coarse(value.index.dtype):
            value.index = value.index.as_unit("ns")
        if any(map(_is_coarse, memory.types_in(value))):
            if value.ndim == 1:
                memory.replace_contents(value, value.dt.as_unit("ns"))
            else:
                for position in np.flatnonzero(list(map(_is_coarse, value.dtypes))):
                    value.isetitem(position, value.iloc[:, position].dt.as_unit("ns"))
    return value


def in_nanoseconds(function: Function) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return to_nanoseconds(function(*arguments, **keywords))

    return call


def starting_in_nanoseconds(initialize: Function) -> Function:
    @functools.wraps(initialize)
    def call(table: Any, *arguments: Any, **keywords: Any) -> None:
        initialize(table, *arguments, **keywords)
        to_nanoseconds(table)

    return call


def making_in_nanoseconds(new: Any) -> Any:
    return staticmethod(in_nanoseconds(new.__func__))


def with_wide_fields(field: Any) -> property:
    """`year` and its relatives were 64-bit, so arithmetic on them did not overflow."""

    def read(dates: Any) -> Any:
        numbers = field.__get__(dates)
        return numbers.astype("int64") if numbers.dtype == "int32" else numbers

    return property(read)


def _week(dates: Any) -> Any:
    weeks = dates.isocalendar().week
    weeks = weeks.astype("float64" if weeks.hasnans else "int64").rename(None)
    return pd.Index(weeks) if isinstance(dates, pd.Index) else weeks


week = property(_week)


def parsing_each_date(to_datetime: Function) -> Function:
    """Today the first date's format is taken for all, which can swap day and month in the others."""

    @functools.wraps(to_datetime)
    def call(arg: Any, errors: str = "raise", *arguments: Any, **options: Any) -> Any:
        is_inferred, given = options.pop("infer_datetime_format", False), options.get("format")
        if len(arguments) > 3 or options.get("unit") or isinstance(arg, pd.DataFrame | dict):
            return to_datetime(arg, errors, *arguments, **options)
        if is_inferred and not given:
            with contextlib.suppress(ValueError):
                return to_datetime(arg, "raise", *arguments, **options)
        if not given:
            options["format"] = "mixed"
        elif re.fullmatch(r"%Y-%m-%d([ T]%H(:%M(:%S(\.%f)?)?)?)?", given) and options.get("exact", True):
            options["format"] = "ISO8601"  # one format of that standard stood for all of them
        return to_datetime(arg, errors, *arguments, **options)

    return call


def taking_old_frequencies(function: Function) -> Function:
    """`H` is `h` today, `T` is `min`, and `M` is `ME`."""

    def todays(value: Any) -> Any:
        if not isinstance(value, str) or not re.fullmatch(r"(\d*\.?\d*[A-Za-z]+)+(-[A-Z]{3})?", value):
            return value
        return re.sub(r"(?<![A-Za-z-])[A-Za-z]+", lambda found: _FREQUENCIES.get(found[0].upper(), found[0]), value)

    def rewrite(*arguments: Any, **keywords: Any) -> Any:
        named = {name: todays(keywords[name]) for name in keywords.keys() & {"freq", "rule"}}
        return tuple(map(todays, arguments)), keywords | named

    return retrying(function, ValueError, "frequency", rewrite)


def casting_times(astype: Function) -> Function:
    """Any unit of dates gave nanoseconds, and a unit of durations gave the whole number of it, as a float."""

    @functools.wraps(astype)
    def call(series: Any, dtype: Any, *arguments: Any, **keywords: Any) -> Any:
        found = re.fullmatch(r"(datetime|timedelta)64(?:\[(\w+)\])?", dtype) if isinstance(dtype, str) else None
        if not found or found[2] == "ns" or (found[1] == "timedelta" and series.dtype.kind != "m"):
            return astype(series, dtype, *arguments, **keywords)
        if found[1] == "timedelta":
            counts = series.to_numpy().astype(dtype).astype("float64")
            return pd.Series(np.where(series.isna(), np.nan, counts), series.index, name=series.name)
        dates = series if series.dtype.kind in "iu" else astype(series, "datetime64[ns]")
        return pd.Series(dates.to_numpy().astype(dtype).astype("datetime64[ns]"), series.index, name=series.name)

    return call
