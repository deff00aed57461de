"""Writes `watch.csv`."""

import contextlib
import functools
import os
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


class RowWriter:
    """Hands each step's rows to the operating system at once, so that no way of ending the process loses them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.row_count = 0
        self._file = open(path, "ab", buffering=0)  # noqa: SIM115
        self._append(",".join(layout.COLUMNS) + "\n")

    def write(self, rows: Iterable[PlainRow]) -> None:
        lines = [f"{step},{_quoted(name)},{value!r}\n" for step, name, value in rows]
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


@functools.lru_cache(maxsize=16_384)
def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if "," in name or '"' in name else name
