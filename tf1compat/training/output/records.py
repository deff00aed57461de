"""Writes a run's `watch.csv`, `run.json` and TensorBoard events. On resuming, cuts them back to the checkpoint."""

import contextlib
import itertools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.logs import events, file_writer, layout, marks, reading
from tf1compat.logs.description import Description
from tf1compat.logs.folder import replacing
from tf1compat.logs.rows import HEADER, Row, RowWriter

_EVENTS_SUFFIX = ".train"
# A record's length and two checksums.
_RECORD_FRAME_BYTES = 16


class Records:
    """Raises OSError when the folder cannot be written."""

    def __init__(self, folder: Path, graph: tf.Graph, description: Description, kept_steps: int) -> None:
        description.write(folder)
        self._legends = description.curves
        self.csv_path = folder / layout.CSV_FILE
        self._rows = _reopen_rows(self.csv_path, kept_steps)
        for path in folder.glob(f"{layout.EVENTS_PREFIX}*{_EVENTS_SUFFIX}"):
            _truncate_events(path, kept_steps)
        # The rest of the file's name only changes once a second.
        suffix = f".{kept_steps:09}{_EVENTS_SUFFIX}"
        self._events, self._events_file = file_writer.open_writer(folder, suffix)
        if not kept_steps:
            self._events.add_graph(graph)

    def add_scalars(self, step: int, values: Mapping[str, Any]) -> None:
        rows = [row for name, value in values.items() for row in _rows(step, name, np.asarray(value, float))]
        self._rows.write(rows)
        summary = tf.Summary()
        for row in rows:
            # TensorBoard keeps a tag's first description.
            metadata = events.metadata(row.name, self._legends) if step == 1 else None
            summary.value.add(tag=row.name, simple_value=row.value, metadata=metadata)
        self.add_summary(step, summary)

    def add_summary(self, step: int, summary: tf.Summary | bytes) -> None:
        self._events.add_summary(summary, step)

    def add_trace(self, step: int, trace: tf.RunMetadata) -> None:
        self._events.add_run_metadata(trace, f"step{step}", step)

    def flush(self) -> None:
        self._events.flush()
        self._events_file.raise_failure()

    def close(self) -> None:
        self._rows.close()
        self._events.close()
        self._events_file.raise_failure()


def _rows(step: int, name: str, value: np.ndarray) -> list[Row]:
    names = [name] if value.size == 1 else [f"{name}/{index}" for index in range(value.size)]
    rows = [Row(step, *pair) for pair in zip(names, value.ravel().tolist(), strict=True)]
    # A switch is an event: it gets one row, at its step.
    return [row for row in rows if row.value == step] if name == marks.SWITCH_STEP else rows


def _reopen_rows(path: Path, kept_steps: int) -> RowWriter:
    """Replaces the file only with a whole copy of the rows to keep."""
    # The copy is closed first, since Windows renames no file that is open.
    with replacing(path) as copy, contextlib.closing(RowWriter(copy)) as writer:
        if kept_steps:
            _drop_incomplete_row(path)
            kept = (row for row in reading.read_rows(path) if row.step <= kept_steps)
            while some := list(itertools.islice(kept, 10_000)):
                writer.write(some)
    return RowWriter(path)


def _drop_incomplete_row(path: Path) -> None:
    """A crash can cut the last row short. A file that a spreadsheet has saved is left as it is."""
    with open(path, "r+b") as file:
        if file.readline(100) == HEADER.encode():
            start = file.seek(max(0, path.stat().st_size - layout.MAX_NAME_LENGTH))
            file.truncate(start + file.read().rfind(b"\n") + 1)


def _truncate_events(path: Path, kept_steps: int) -> None:
    if not kept_steps:
        path.unlink()
        return
    size = 0
    with contextlib.suppress(tf.errors.DataLossError):  # a kill may have torn the last record
        for record in tf.io.tf_record_iterator(str(path)):
            if tf.Event.FromString(record).step > kept_steps:
                break
            size += len(record) + _RECORD_FRAME_BYTES
    os.truncate(path, size)
