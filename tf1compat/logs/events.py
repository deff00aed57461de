"""Writes TensorBoard events."""

import collections
import functools
import itertools
import operator
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import tensorflow.compat.v1 as tf

from tf1compat.logs import file_writer
from tf1compat.logs.description import Legend
from tf1compat.logs.rows import PlainRow
from tf1compat.logs.stored_run import parts_of
from tf1compat.logs.summaries import Histogram

_SECONDS_BETWEEN_FLUSHES = 0.25
_SECONDS_TO_CATCH_UP = 30
_MAX_WAITING_STEPS = 2_000


class _ScalarEvent:
    """A reusable event for a fixed list of scalars. Refilling and copying it is much quicker than building one."""

    def __init__(self, names: Sequence[str], legends: Mapping[str, Legend]) -> None:
        self._event = tf.Event()
        self._entries = [self._event.summary.value.add(tag=name, metadata=metadata(name, legends)) for name in names]
        self._described = list(self._entries)

    def filled(self, wall_time: float, step: int, values: Sequence[float]) -> tf.Event:
        self._event.wall_time, self._event.step = wall_time, step
        for entry, value in zip(self._entries, values, strict=True):
            entry.simple_value = value
        event = tf.Event.FromString(self._event.SerializeToString())
        # TensorBoard keeps a tag's first description, so later events need none.
        while self._described:
            self._described.pop().ClearField("metadata")
        return event


class EventWriter:
    """Builds and flushes events on a thread of its own.

    The training thread only appends to a deque. It holds no lock, so a signal handler that
    interrupts it can still close the writer.
    """

    def __init__(self, folder: Path, legends: Mapping[str, Legend]) -> None:
        self._legends = legends
        self._waiting: collections.deque[tuple[float, Sequence[PlainRow], Sequence[Histogram]]] = collections.deque()
        self._scalar_event = functools.lru_cache(maxsize=64)(functools.partial(_ScalarEvent, legends=legends))
        self._flushes_done = 0
        self._closing = False
        self._writer, self._file = file_writer.open_writer(folder, ".watch")
        self._thread = threading.Thread(target=self._work, name="tf1compat-events", daemon=True)
        self._thread.start()

    def write(self, rows: Sequence[PlainRow], histograms: Sequence[Histogram]) -> None:
        self._file.raise_failure()
        self._waiting.append((time.time(), rows, histograms))
        while len(self._waiting) > _MAX_WAITING_STEPS and self._thread.is_alive():
            time.sleep(0.01)

    def flush(self) -> None:
        # The flush under way may have begun before the last write.
        wanted, deadline = self._flushes_done + 2, time.monotonic() + _SECONDS_TO_CATCH_UP
        while self._flushes_done < wanted and self._thread.is_alive() and time.monotonic() < deadline:
            time.sleep(0.01)
        self._file.raise_failure()

    def close(self) -> None:
        self._closing = True
        self._thread.join(_SECONDS_TO_CATCH_UP)
        self._file.raise_failure()

    def _work(self) -> None:
        try:
            is_last = False
            while not is_last:
                if len(self._waiting) < _MAX_WAITING_STEPS // 2:
                    time.sleep(_SECONDS_BETWEEN_FLUSHES)
                is_last = self._closing
                for _ in range(len(self._waiting)):
                    for event in self._events(*self._waiting.popleft()):
                        self._writer.add_event(event)
                self._writer.flush()
                self._flushes_done += 1
            self._writer.close()
        except Exception as error:  # the binding picks a type by status code
            self._file.failure = error

    def _events(
        self, wall_time: float, rows: Sequence[PlainRow], histograms: Sequence[Histogram]
    ) -> Iterator[tf.Event]:
        for step, of_step in itertools.groupby(rows, operator.itemgetter(0)):
            _, names, values = zip(*of_step, strict=True)
            yield self._scalar_event(names).filled(wall_time, step, values)
        for histogram in histograms:
            event = tf.Event(wall_time=wall_time, step=histogram.step)
            described = metadata(histogram.name, self._legends)
            event.summary.value.add(tag=histogram.name, histo=_as_proto(histogram), metadata=described)
            yield event


def metadata(name: str, legends: Mapping[str, Legend]) -> tf.SummaryMetadata | None:
    """TensorBoard shows a member's label as its display name. The tag stays the curve's name."""
    parts = parts_of(name)
    legend = legends.get(parts.tensor)
    if legend is None or not isinstance(parts.member, int) or legend.label == parts.tensor:
        return None
    # The description is Markdown.
    text = f"`{legend.label}` from `{legend.source}`"
    return tf.SummaryMetadata(display_name=f"{name} ({legend.label})", summary_description=text)


def _as_proto(histogram: Histogram) -> tf.HistogramProto:
    return tf.HistogramProto(
        min=histogram.minimum,
        max=histogram.maximum,
        num=sum(histogram.counts),
        sum=histogram.total,
        sum_squares=histogram.total_of_squares,
        bucket_limit=histogram.upper_edges,
        bucket=histogram.counts,
    )
