"""Writes `watch.csv`."""

import contextlib
import csv
import os
import types
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tf1compat.logs import layout


class Row(NamedTuple):
    step: int
    name: str
    value: float


# A `Row`, or its fields in a bare tuple, which is several times quicker to make.
PlainRow = tuple[int, str, float]

# `writerow` returns what the file's `write` returns, so with `str` as that, it returns the line.
_csv_line = csv.writer(types.SimpleNamespace(write=str), lineterminator="\n").writerow
HEADER: str = _csv_line(layout.COLUMNS)


class RowWriter:
    """Writes each step's rows in one unbuffered write, so they survive even if the process is killed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.row_count = 0
        self._file = open(path, "ab", buffering=0)  # noqa: SIM115
        if not self._file.tell():
            self._append(HEADER)

    def write(self, rows: Iterable[PlainRow]) -> None:
        lines = list(map(_csv_line, rows))
        self._append("".join(lines))
        self.row_count += len(lines)

    def close(self) -> None:
        self._file.close()

    def _append(self, text: str) -> None:
        remaining = data = text.encode()
        try:
            while remaining:
                remaining = remaining[self._file.write(remaining) :]
        except OSError:
            # Half a row would read as a wrong number.
            with contextlib.suppress(OSError):
                os.truncate(self.path, os.path.getsize(self.path) - (len(data) - len(remaining)))
            raise
