"""Keeps what is worked out about a kind of run. It is bounded, since a script may make a new op at every step."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

# How many combinations of fetches and feeds are remembered. Past that, the least recently used is forgotten.
MAX_KINDS = 256

_Value = TypeVar("_Value")


class Recent(Generic[_Value]):
    """It has no lock. Two threads that race for a key each make a value, and either will do."""

    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, _Value] = OrderedDict()

    def get(self, key: Hashable, make: Callable[..., _Value], *arguments: Any) -> _Value:
        try:
            value = self._values.pop(key)
        except KeyError:
            pass
        else:
            self._values[key] = value
            return value
        # Outside the handler, so that an error in it does not seem to follow from the KeyError.
        value = self._values[key] = make(*arguments)
        if len(self._values) > MAX_KINDS:
            self._values.popitem(last=False)
        return value

    def clear(self) -> None:
        self._values = OrderedDict()
