"""Python 2's order of values, in which None is least and any two can be compared."""

import builtins
import functools
import numbers
import operator
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.differences.python2 import ORDER_OF_OBJECTS
from tf1compat.legacy.python2.runtime import text

_Key = Callable[[Any], Any] | None


def _rank(value: Any) -> tuple[int, str]:
    """None, then numbers, then the rest by the names of their types."""
    if value is None or isinstance(value, numbers.Number):
        return int(value is not None), ""
    return 2, "str" if isinstance(value, text.STRINGS) else type(value).__name__


def cmp(left: Any, right: Any) -> int:
    try:
        return int(left > right) - int(left < right)
    except TypeError:
        if any(getattr(each, "ndim", 0) or hasattr(each, "graph") for each in (left, right)):
            raise  # arrays and tensors had rules of their own
    if _rank(left) != _rank(right):
        return cmp(_rank(left), _rank(right))
    if isinstance(left, text.STRINGS):
        return cmp(text.raw(left), text.raw(right))
    if isinstance(left, list | tuple):
        pairs = ((a, b) for a, b in builtins.zip(left, right, strict=False) if a is not b)
        return next(builtins.filter(None, (cmp(*pair) for pair in pairs)), cmp(len(left), len(right)))
    if left == right:
        return 0
    if isinstance(left, dict):
        return cmp(len(left), len(right)) or cmp(_first_difference(left, right), _first_difference(right, left))
    ORDER_OF_OBJECTS.tell()
    return cmp(id(left), id(right))


def _first_difference(one: dict[Any, Any], other: dict[Any, Any]) -> tuple[Any, Any]:
    key = min(key for key in one if key not in other or one[key] != other[key])
    return key, one[key]


def compare(name: str, left: Any, right: Any) -> Any:
    """`name` is that of a function of `operator`."""
    test = getattr(operator, name)
    try:
        return test(left, right)
    except TypeError:
        return test(cmp(left, right), 0)


def _key_for(comparison: Callable[[Any, Any], Any], key: _Key) -> Callable[[Any], Any]:
    comparable = functools.cmp_to_key(comparison)
    return (lambda value: comparable(key(value))) if key else comparable


def _is_about_order(error: TypeError) -> bool:
    return "not supported between instances" in str(error)


def sorted(iterable: Any, cmp: Any = None, key: _Key = None, reverse: Any = False) -> list[Any]:
    values, reverse = list(iterable), bool(reverse)
    try:
        return builtins.sorted(values, key=_key_for(cmp, key) if cmp else key, reverse=reverse)
    except TypeError as error:
        if cmp or not _is_about_order(error):
            raise
    return builtins.sorted(values, key=_key_for(_CMP, key), reverse=reverse)


def sort(values: list[Any], *arguments: Any, **keywords: Any) -> None:
    list.__setitem__(values, slice(None), sorted(values, *arguments, **keywords))


def _extreme(todays: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(todays)
    def extreme(*values: Any, **options: Any) -> Any:
        if len(values) == 1 and hasattr(values[0], "__next__"):
            values = (list(values[0]),)
        try:
            return todays(*values, **options)
        except TypeError as error:
            if not _is_about_order(error):
                raise
        return todays(*values, **options | {"key": _key_for(cmp, options.get("key"))})

    return extreme


_CMP = cmp
max, min = _extreme(builtins.max), _extreme(builtins.min)
