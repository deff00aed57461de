"""Executes a small run on the calling thread, where that cannot change its results and is measured to be faster.

Handing a run to the thread pool and waking up afterwards takes longer than a small model's whole step.
"""

import os
import statistics
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session

from tf1compat.runtime.fast import denormals, ordering

# Counted in runs with the same fetches and feeds. After the warm-up, a trial times the calling thread against the
# thread pool. It is repeated every period, since the machine's load changes.
WARM_UP = 32
_TURN = 4
TRIAL = 8 * _TURN
_PERIOD = 4_096
# A longer run stays on the thread pool: it would gain little, and trying it on one thread could be very slow.
_MAX_SECONDS = 0.005
_REQUIRED_GAIN = 1.05

INLINE_OPTIONS = tf.RunOptions(inter_op_thread_pool=-1)
INLINE = pywrap_tf_session.TF_NewBufferFromString(INLINE_OPTIONS.SerializeToString())

# Does the run, given its serialized `RunOptions` or None.
Execute = Callable[[Any], Any]


class Schedule:
    """Where one kind of run executes: the one that needs the ops `roots` and feeds `fed`."""

    def __init__(self, roots: Sequence[tf.Operation], fed: Sequence[tf.Tensor]) -> None:
        self._roots = roots
        self._fed = fed
        self._is_safe: bool | None = None
        self.is_inline = False
        self._runs = 0
        self._pooled_seconds: deque[float] = deque(maxlen=TRIAL // 2)
        self._inline_seconds: deque[float] = deque(maxlen=TRIAL // 2)

    def run(self, session: tf.Session, execute: Execute) -> Any:
        position = self._runs % _PERIOD - WARM_UP
        self._runs += 1
        if 0 <= position < TRIAL:
            return self._try(session, execute, position)
        return execute(INLINE if self.is_inline else None)

    def _try(self, session: tf.Session, execute: Execute, position: int) -> Any:
        is_inline = position // _TURN % 2 == 1 and self._is_worth_trying(session)
        start = time.perf_counter()
        results = execute(INLINE if is_inline else None)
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
        config.inter_op_parallelism_threads
        or config.session_inter_op_thread_pool
        or config.use_per_session_threads
        or config.operation_timeout_in_ms
        or config.experimental.executor_type
        or "TF_NUM_INTEROP_THREADS" in os.environ
    )
    return denormals.CAN_FLUSH and not has_own_settings and not session.sess_str and len(session.list_devices()) == 1
