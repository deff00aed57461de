"""What the fast path remembers of a session."""

import threading
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.recent import Recent


class Memory:
    def __init__(self) -> None:
        self.plans: Recent[Any] = Recent()
        self.calls: Recent[Any] = Recent()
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
