"""The options and defaults with which pandas 1.3 read tables."""

import contextlib
import functools
import io
import os
from typing import Any

import pandas as pd
from pandas._libs.parsers import STR_NA_VALUES
from pandas.api.types import is_list_like

from tf1compat.errors import NotRestoredError
from tf1compat.legacy import names
from tf1compat.legacy.differences import science
from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.restored import pandas_memory as memory

_MISSING = sorted(STR_NA_VALUES - {"None"})


def reading_text(read: Function) -> Function:
    """Restores a positional separator and the removed options of `read_csv`, and reads each date in its own format."""

    @functools.wraps(read)
    def call(filepath_or_buffer: Any, *separator: str, squeeze: bool = False, **options: Any) -> Any:
        if options.pop("delim_whitespace", False):
            options["sep"] = r"\s+"
        elif separator:
            (options["sep"],) = separator
        warn = options.pop("warn_bad_lines", True)
        if not options.pop("error_bad_lines", True):
            options["on_bad_lines"] = "warn" if warn else "skip"
        is_inferred, prefix = options.pop("infer_datetime_format", False), options.pop("prefix", None)
        dates, parser = options.get("parse_dates"), options.pop("date_parser", None)
        is_joined = isinstance(dates, dict) or (isinstance(dates, list) and any(map(is_list_like, dates)))
        if dates and (parser or is_joined):
            table = _with_dates(functools.partial(read, filepath_or_buffer), parser, **options)
        else:
            mixed = {"date_format": "mixed"} if dates and not is_inferred else {}
            table = read(filepath_or_buffer, **mixed | options)
        if not isinstance(table, pd.DataFrame):
            return table
        memory.consolidate(table)
        if prefix and options.get("header", 0) is None and options.get("names") is None:
            table = table.add_prefix(prefix)
        return table.squeeze("columns") if squeeze else table

    return call


def _with_dates(
    read: Function, parser: Any, parse_dates: Any, index_col: Any = None, keep_date_col: bool = False, **options: Any
) -> Any:
    """Reads dates with the script's own parser, or from several columns. A joined column comes first."""
    if options.get("chunksize") or options.get("iterator"):
        raise NotRestoredError("In chunks, read_csv cannot join date columns or use date_parser. Use to_datetime.")
    is_day_first = options.pop("dayfirst", False)
    indexes = [] if index_col is None or index_col is False else _as_list(index_col)
    wanted = indexes if parse_dates is True else parse_dates
    groups = list(wanted.items()) if isinstance(wanted, dict) else [(None, each) for each in wanted]
    # A converter keeps the text as it is in the file, with its leading zeros.
    as_text = {key: str for _, keys in groups for key in _as_list(keys)}
    table = read(**options | {"converters": as_text | (options.get("converters") or {})})
    joined, used = {}, []
    for name, keys in groups:
        labels = [_label_in(table, key) for key in _as_list(keys)]
        texts = table[labels].astype(str).agg(" ".join, axis=1) if len(labels) > 1 else table[labels[0]]
        dates = _parsed(table[labels], texts, parser) if parser else texts
        with contextlib.suppress(TypeError, ValueError):  # text that is no date stayed text
            dates = pd.to_datetime(dates, format="mixed", dayfirst=is_day_first)
        if is_list_like(keys):
            joined[name or "_".join(map(str, labels))] = dates
            used += labels
        else:
            table[labels[0]] = dates
    table = pd.concat([pd.DataFrame(joined, table.index), table if keep_date_col else table.drop(columns=used)], axis=1)
    return table.set_index([_label_in(table, key) for key in indexes]) if indexes else table


def _parsed(columns: Any, texts: Any, parser: Function) -> Any:
    """A parser was tried on whole columns, and failing that on the text of each row."""
    try:
        return pd.Series(list(parser(*columns.to_numpy().T)), texts.index)
    except (AttributeError, TypeError, ValueError):
        try:
            return texts.map(parser)
        except TypeError:
            return pd.Series([parser(*row) for row in columns.to_numpy()], texts.index)


def _as_list(keys: Any) -> list[Any]:
    return list(keys) if is_list_like(keys) else [keys]


def _label_in(table: Any, key: Any) -> Any:
    return table.columns[key] if isinstance(key, int) and key not in table.columns else key


def reading_json_text(read: Function) -> Function:
    @functools.wraps(read)
    def call(path_or_buf: Any, *arguments: Any, **options: Any) -> Any:
        is_text = isinstance(path_or_buf, str) and path_or_buf.lstrip()[:1] in "[{" and not os.path.exists(path_or_buf)
        return read(io.StringIO(path_or_buf) if is_text else path_or_buf, *arguments, **options)

    return call


def keeping_none(read: Function) -> Function:
    """The text `None` was not a missing value."""

    @functools.wraps(read)
    def call(*arguments: Any, **options: Any) -> Any:
        if not options.get("keep_default_na", True):
            return read(*arguments, **options)
        extra = options.get("na_values")
        if isinstance(extra, dict):
            # The columns that it leaves out cannot be given a list of their own.
            table = read(*arguments, **options)
            if not isinstance(table, pd.DataFrame) or table.isna().any(axis=None):
                science.NONE_IS_MISSING.tell()
            return table
        extra = [] if extra is None else _as_list(extra)
        return read(*arguments, **options | {"keep_default_na": False, "na_values": _MISSING + extra})

    return call


def _from_csv(
    path: Any,
    header: Any = 0,
    sep: str = ",",
    index_col: Any = 0,
    parse_dates: Any = True,
    encoding: Any = None,
    **options: Any,
) -> Any:
    options.pop("tupleize_cols", None)
    read = names.old_form("pandas", "read_csv", pd.read_csv)
    return read(
        path, header=header, sep=sep, index_col=index_col, parse_dates=parse_dates, encoding=encoding, **options
    )


from_csv = staticmethod(_from_csv)
