"""Gives a class of Python 2 the special methods that Python 3 looks for."""

import operator
from collections.abc import Callable
from typing import Any

_RENAMED = {
    "__div__": "__truediv__",
    "__idiv__": "__itruediv__",
    "__nonzero__": "__bool__",
    "__rdiv__": "__rtruediv__",
    "next": "__next__",
}
# A class that defines none of these needs nothing.
SPECIAL_METHODS = {*_RENAMED, "__cmp__", "__eq__", "__getslice__"}


def old_class(kind: Any) -> Any:
    own = vars(kind)
    for old, new in _RENAMED.items():
        if callable(own.get(old)) and new not in own:
            setattr(kind, new, _calling(old))
    if "__cmp__" in own:
        for name in ("eq", "ge", "gt", "le", "lt", "ne"):
            if f"__{name}__" not in own:
                setattr(kind, f"__{name}__", _comparing(getattr(operator, name)))
    if "__getslice__" in own:
        kind.__getitem__ = _slicing(getattr(kind, "__getitem__", None))
    if own.get("__hash__", True) is None:
        # Defining equality did not take the inherited hash away.
        kind.__hash__ = next(vars(base)["__hash__"] for base in kind.__mro__[1:] if "__hash__" in vars(base))
    return kind


def _calling(name: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any) -> Any:
        result = getattr(self, name)(*arguments)
        return bool(result) if name == "__nonzero__" else result

    return method


def _comparing(test: Callable[[int, int], bool]) -> Callable[[Any, Any], Any]:
    return lambda self, other: order if (order := self.__cmp__(other)) is NotImplemented else test(order, 0)


def _slicing(get_item: Any) -> Callable[[Any, Any], Any]:
    def __getitem__(self: Any, index: Any) -> Any:
        if not isinstance(index, slice) or index.step is not None:
            return get_item(self, index)
        bounds = index.start or 0, 2**63 - 1 if index.stop is None else index.stop
        return self.__getslice__(*(each + len(self) if each < 0 else each for each in bounds))

    return __getitem__
