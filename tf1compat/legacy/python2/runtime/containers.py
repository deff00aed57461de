"""The functions that gave lists, and what a loop got from a dict or a file."""

import builtins
import collections
import io
import itertools
from collections.abc import ItemsView, Iterable, KeysView, ValuesView
from typing import Any

from tf1compat.legacy.differences.python2 import ORDER_OF_DICT
from tf1compat.legacy.python2.runtime import files, printing, text

_DICT_VIEWS: Any = (type({}.keys()), type({}.values()), type({}.items()))
# A larger table is judged by its first keys, since a loop may ask at every turn.
_KEYS_LOOKED_AT = 64


def note_order(collection: Any) -> None:
    """Tells the user if Python 2 may have gone through a dict or set in another order."""
    if isinstance(collection, collections.OrderedDict) or len(collection) < 2:
        return
    keys = list(itertools.islice(collection, _KEYS_LOOKED_AT))
    # Whole numbers lay in their own order, as far as the table reached. That was at least 8, and 1.5 times its size.
    reach = builtins.max(8, len(collection) * 3 // 2)
    if not (all(hasattr(key, "__index__") and 0 <= key < reach for key in keys) and keys == sorted(keys)):
        ORDER_OF_DICT.tell()


def iterated(iterable: Any) -> Any:
    if isinstance(iterable, dict | set | frozenset):
        note_order(iterable)
    elif hasattr(type(iterable), "readline") and not isinstance(iterable, files.File | io.TextIOBase):
        return (files.as_line(line) if type(line) is bytes else line for line in iterable)
    return iterable


def listed(view: Any) -> Any:
    """For what `keys`, `values` or `items` gave."""
    if type(view) in _DICT_VIEWS:
        note_order(view.mapping)
    return listed_in_any_order(view)


def listed_in_any_order(view: Any) -> Any:
    return list(view) if isinstance(view, ItemsView | KeysView | ValuesView) else view


def range(*bounds: Any) -> list[int]:
    return list(builtins.range(*bounds))


def zip(*iterables: Iterable[Any]) -> list[Any]:
    return list(builtins.zip(*builtins.map(iterated, iterables), strict=False))


def map(function: Any, *iterables: Iterable[Any]) -> list[Any]:
    """The shorter iterables are padded with None, and None for the function gives the values themselves."""
    first, *others = builtins.map(iterated, iterables)
    function = printing.to_string if function is str else function
    if not others:
        return list(builtins.map(function, first) if function is not None else first)
    rows = itertools.zip_longest(first, *others)
    return list(rows if function is None else itertools.starmap(function, rows))


def filter(function: Any, iterable: Iterable[Any]) -> Any:
    kept = list(builtins.filter(function, iterated(iterable)))
    if isinstance(iterable, text.STRINGS):
        return text.join("", kept)
    return tuple(kept) if isinstance(iterable, tuple) else kept
