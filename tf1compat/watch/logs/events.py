"""Writes TensorBoard events, through `tf.summary.FileWriter`."""

import collections
import functools
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.watch.logs.rows import Row
from tf1compat.watch.logs.summaries import Histogram

_SECONDS_BETWEEN_FLUSHES = 0.25
_SECONDS_TO_CATCH_UP = 30
_MAX_WAITING_STEPS = 2_000


class _FailureKeeper:
    """Stands in for the file on FileWriter's own thread, which would print a traceback when the disk is full."""

    def __init__(self, file: Any) -> None:
        self.failure: Exception | None = None
        self.WriteEvent = functools.partial(self._attempt, file.WriteEvent)
        self.Flush = functools.partial(self._attempt, file.Flush)

    def _attempt(self, call: Callable[..., object], *arguments: object) -> None:
        try:
            call(*arguments)
        except Exception as error:  # the binding picks a built-in type by status code, even IndexError
            self.failure = self.failure or error


class EventWriter:
    """Builds and flushes events on a thread of its own.

    The training thread only appends to a deque. It holds no lock, so a signal handler that
    interrupts it can still close the writer.
    """

    def __init__(self, folder: Path) -> None:
        self._waiting: collections.deque[tuple[float, Sequence[Row], Sequence[Histogram]]] = collections.deque()
        self._flushes_done = 0
        self._closing = False
        try:
            with tf.Graph().as_default():  # FileWriter refuses to be made under eager execution
                self._writer = tf.summary.FileWriter(str(folder), max_queue=1_000, filename_suffix=".watch")
        except Exception as error:
            raise _as_os_error(error) from None
        worker = self._writer.event_writer._worker
        self._file = worker._ev_writer = _FailureKeeper(worker._ev_writer)
        self._thread = threading.Thread(target=self._work, name="tf1compat-events", daemon=True)
        self._thread.start()

    def write(self, rows: Sequence[Row], histograms: Sequence[Histogram]) -> None:
        self._raise_failure()
        self._waiting.append((time.time(), rows, histograms))
        while len(self._waiting) > _MAX_WAITING_STEPS and self._thread.is_alive():
            time.sleep(0.01)

    def flush(self) -> None:
        # The flush under way may have begun before the last write.
        wanted, deadline = self._flushes_done + 2, time.monotonic() + _SECONDS_TO_CATCH_UP
        while self._flushes_done < wanted and self._thread.is_alive() and time.monotonic() < deadline:
            time.sleep(0.01)
        self._raise_failure()

    def close(self) -> None:
        self._closing = True
        self._thread.join(_SECONDS_TO_CATCH_UP)
        self._raise_failure()

    def _raise_failure(self) -> None:
        if self._file.failure:
            raise _as_os_error(self._file.failure)

    def _work(self) -> None:
        try:
            is_last = False
            while not is_last:
                if len(self._waiting) < _MAX_WAITING_STEPS // 2:
                    time.sleep(_SECONDS_BETWEEN_FLUSHES)
                is_last = self._closing
                for _ in range(len(self._waiting)):
                    self._add_events(*self._waiting.popleft())
                self._writer.flush()
                self._flushes_done += 1
            self._writer.close()
        except Exception as error:
            self._file.failure = error

    def _add_events(self, wall_time: float, rows: Sequence[Row], histograms: Sequence[Histogram]) -> None:
        events = {step: tf.Event(wall_time=wall_time, step=step) for step in {row.step for row in rows}}
        for step, name, value in rows:
            events[step].summary.value.add(tag=name, simple_value=value)
        for each in histograms:
            proto = tf.HistogramProto(
                min=each.minimum,
                max=each.maximum,
                num=sum(each.counts),
                sum=each.total,
                sum_squares=each.total_of_squares,
                bucket_limit=each.upper_edges,
                bucket=each.counts,
            )
            events[each.step].summary.value.add(tag=each.name, histo=proto)
        for step in sorted(events):
            self._writer.add_event(events[step])


def _as_os_error(error: Exception) -> OSError:
    return OSError(0, str(error).partition("\n")[0].rpartition("; ")[2])
