"""Answers for the attributes that Python 2's objects and modules had, or had otherwise."""

import collections
import contextlib
import functools
import io
import random
from collections.abc import Callable
from types import ModuleType
from typing import Any

from tf1compat.legacy.python2 import names
from tf1compat.legacy.python2.runtime import containers, files, modules, ordering, random_streams, text

_OF_STRINGS: dict[str, Any] = {
    "decode": text.decode,
    "encode": text.encode,
    "join": text.join,
    "translate": text.translate,
}
_TAKING_BYTES = frozenset(["BytesList", "FromString", "MergeFromString", "ParseFromString"])


def attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, text.STRINGS):
        return functools.partial(_OF_STRINGS[name], owner) if name in _OF_STRINGS else getattr(owner, name)
    if name in names.RANDOM_METHODS and (generator := _generator_behind(owner, name)):
        return functools.partial(getattr(random_streams, name), generator)
    if isinstance(owner, ModuleType) and modules.has_row(owner.__name__, name):
        return modules.old_member(owner.__name__, name, owner)
    try:
        todays = getattr(owner, name)
    except AttributeError:
        with contextlib.suppress(AttributeError):
            return _removed(owner, name)
        raise
    return _CHANGED[name](owner, todays) if name in _CHANGED else todays


def _generator_behind(owner: Any, name: str) -> random.Random | None:
    if owner is random:
        return vars(random)["_inst"]
    is_stock = isinstance(owner, random.Random) and getattr(type(owner), name).__module__.startswith(
        ("random", "tf1compat")
    )
    return owner if is_stock else None


def _removed(owner: Any, name: str) -> Any:
    if name in names.RENAMED_ATTRIBUTES:
        return getattr(owner, names.RENAMED_ATTRIBUTES[name])
    if name in names.REMOVED_DICT_METHODS:
        return functools.partial(_iterate, owner, getattr(owner, name.removeprefix("iter")))
    if name == "message" and isinstance(owner, BaseException):
        return owner.args[0] if len(owner.args) == 1 else ""
    raise AttributeError(name)


def _iterate(mapping: Any, view: Callable[[], Any]) -> Any:
    containers.iterated(mapping)
    return iter(view())


def _most_common(counter: Any, todays: Any) -> Any:
    def most_common(*arguments: Any, **keywords: Any) -> Any:
        if len(set(counter.values())) < len(counter):  # ties stood in the dict's order
            containers.note_order(counter)
        return todays(*arguments, **keywords)

    return most_common if isinstance(counter, collections.Counter) else todays


def _py_func(_: Any, todays: Any) -> Any:
    def py_func(func: Any, *arguments: Any, **keywords: Any) -> Any:
        return todays(lambda *inputs: func(*text.fetched(inputs)), *arguments, **keywords)

    return py_func


class _Strings:
    """Stands for a `BytesList` and for its `value`."""

    def __init__(self, field: Any) -> None:
        self._field = field

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._field, name)
        return _Strings(member) if name == "value" else text.taking_bytes(member) if callable(member) else member

    def __getitem__(self, index: Any) -> Any:
        return text.fetched(self._field[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        self._field[index] = text.raw(value)

    def __len__(self) -> int:
        return len(self._field)

    def __eq__(self, other: object) -> bool:
        return self[:] == other

    def __repr__(self) -> str:
        return repr(self._field)


# An attribute -> what makes the old one from its owner and today's.
_CHANGED: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(_TAKING_BYTES, lambda _, todays: text.taking_bytes(todays)),
    **dict.fromkeys(
        ("send", "sendall"), lambda owner, todays: text.taking_bytes(todays) if hasattr(owner, "recv_into") else todays
    ),
    "bytes_list": lambda _, todays: _Strings(todays) if hasattr(todays, "DESCRIPTOR") else todays,
    "most_common": _most_common,
    "py_func": _py_func,
    "sort": lambda owner, todays: functools.partial(ordering.sort, owner) if type(owner) is list else todays,
    "update": lambda owner, todays: text.taking_bytes(todays) if hasattr(type(owner), "hexdigest") else todays,
    "write": lambda _, todays: functools.partial(files.write, todays) if callable(todays) else todays,
    "writelines": lambda owner, todays: (
        functools.partial(files.write_lines, owner) if isinstance(owner, io.IOBase) else todays
    ),
}
