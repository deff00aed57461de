"""Chooses the threads that execute a run.

A run of small ops is *serial*: no op's work is split. That can change rounding, so the graph and the feeds decide it.
A run is *inline*, on the calling thread, where that cannot change its results and is measured to be faster. Handing a
run to a thread pool and waking up afterwards takes longer than a small model's whole step.
"""

import statistics
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session

from tf1compat.runtime.fast import ordering, pools, sizes, thread_state

# Counted in runs with the same fetches and feeds. After the warm-up, a trial times the calling thread against the
# thread pool. It is repeated every period, since the machine's load changes.
WARM_UP = 32
_TURN = 4
TRIAL = 8 * _TURN
_PERIOD = 4_096
# A longer run stays on the thread pool: it would gain little, and trying it on one thread could be very slow.
_MAX_SECONDS = 0.005
_REQUIRED_GAIN = 1.05


class Threads:
    """One way to execute a run, and the `RunOptions` that ask for it."""

    def __init__(self, options: tf.RunOptions, is_serial: bool, is_inline: bool) -> None:
        self.options = options
        self.buffer = pywrap_tf_session.TF_NewBufferFromString(options.SerializeToString())
        self.is_serial = is_serial
        self.is_inline = is_inline


# By whether the run is serial.
POOLED = Threads(tf.RunOptions(), False, False), Threads(pools.SERIAL_OPTIONS, True, False)
INLINE = tuple(Threads(tf.RunOptions(inter_op_thread_pool=-1), is_serial, True) for is_serial in (False, True))

Execute = Callable[[Threads], Any]


class Schedule:
    """For one kind of run: the one that needs the ops `roots` and feeds `fed`.

    `own_roots` are those that the script asked for. What an observer adds must not change the script's numbers.
    """

    def __init__(
        self, session: tf.Session, roots: Sequence[tf.Operation], own_roots: Sequence[tf.Operation], fed: Sequence[Any]
    ) -> None:
        self._roots = roots
        self._fed = fed
        self._limit = sizes.Limit(own_roots, fed) if getattr(session, "_tf1compat_has_serial_pool", False) else None
        self._is_safe: bool | None = None
        self.is_inline = False
        self._runs = 0
        self._pooled_seconds: deque[float] = deque(maxlen=TRIAL // 2)
        self._inline_seconds: deque[float] = deque(maxlen=TRIAL // 2)

    def is_serial(self, arrays: Sequence[Any]) -> bool:
        return self._limit is not None and self._limit.admits(arrays)

    def run(self, session: tf.Session, execute: Execute, is_serial: bool) -> Any:
        """For a run that may go inline: one without options, in a session that one thread uses."""
        position = self._runs % _PERIOD - WARM_UP
        self._runs += 1
        if not 0 <= position < TRIAL:
            return execute((INLINE if self.is_inline else POOLED)[is_serial])
        is_inline = position // _TURN % 2 == 1 and self._is_worth_trying(session)
        start = time.perf_counter()
        results = execute((INLINE if is_inline else POOLED)[is_serial])
        (self._inline_seconds if is_inline else self._pooled_seconds).append(time.perf_counter() - start)
        if position == TRIAL - 1:
            self.is_inline = is_inline and self._inline_won()
        return results

    def _is_worth_trying(self, session: tf.Session) -> bool:
        if min(self._pooled_seconds, default=_MAX_SECONDS) >= _MAX_SECONDS:
            return False
        if self._is_safe is None:
            fed = {tensor.name for tensor in self._fed}
            self._is_safe = _has_default_threading(session) and ordering.is_order_free(self._roots, fed)
        return self._is_safe

    def _inline_won(self) -> bool:
        return statistics.median(self._inline_seconds) * _REQUIRED_GAIN < statistics.median(self._pooled_seconds)


def _has_default_threading(session: tf.Session) -> bool:
    """True for a session on one local CPU, whose script has said nothing about threads for ops, or timeouts."""
    config = session._config
    has_own_settings = (
        pools.sets_inter_op_threads(config) or config.operation_timeout_in_ms or config.experimental.executor_type
    )
    return thread_state.CAN_SET and not has_own_settings and not session.sess_str and len(session.list_devices()) == 1
