"""What the fast path remembers of a session, and the bound on it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import tensorflow.compat.v1 as tf

# How many combinations of fetches and feeds a session remembers. Past that, the least recently used is forgotten.
MAX_KINDS = 256

_Value = TypeVar("_Value")


class Recent:
    """A bounded cache without a lock. Two threads that race for a key each make a value, and either will do."""

    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, make: Callable[..., _Value], *arguments: Any) -> _Value:
        value = self._values.pop(key, None) or make(*arguments)
        self._values[key] = value
        if len(self._values) > MAX_KINDS:
            self._values.popitem(last=False)
        return value


class Memory:
    def __init__(self) -> None:
        self.plans = Recent()
        self.calls = Recent()
        self.callable_count = 0
        self._only_thread: int | None = threading.get_ident()

    def has_one_user(self) -> bool:
        """Whether every call so far, this one included, came from the same thread."""
        if self._only_thread != threading.get_ident():
            self._only_thread = None
        return self._only_thread is not None


def of(session: tf.Session) -> Memory:
    # Kept on the session. A table of ours, even with weak keys, would keep a session alive if its graph refers to it.
    try:
        return session._tf1compat_memory
    except AttributeError:
        return vars(session).setdefault("_tf1compat_memory", Memory())
