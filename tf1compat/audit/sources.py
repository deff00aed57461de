"""Finds a project's scripts and notebooks, and reads each as Python source."""

import bisect
import codecs
import importlib.util
import os
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tf1compat.audit import notebooks
from tf1compat.errors import UsageError

MAX_SCRIPT_BYTES = 4 * 2**20
MAX_NOTEBOOK_BYTES = 256 * 2**20  # its outputs hold pictures
_SUFFIXES = (".py", ".pyw", ".ipynb")
_NOT_THE_PROJECT = {"__pycache__", "node_modules", "site-packages", "dist-packages"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


class Unreadable(Exception):
    """Carries the cause."""


@dataclass
class Source:
    path: str
    text: str
    # Why Python cannot read the file as it is saved, and on which line.
    encoding_fault: tuple[int, str] | None = None
    # For a notebook: the line at which each cell starts in `text`.
    cell_starts: list[int] = field(default_factory=list)

    def locate(self, line: int) -> tuple[int | None, int]:
        """The cell, if any, and the line within it."""
        if not self.cell_starts:
            return None, line
        cell = max(bisect.bisect_right(self.cell_starts, line), 1)
        return cell, line - self.cell_starts[cell - 1] + 1


def find(paths: Sequence[str]) -> list[str]:
    """Each file once, however many links lead to it. A folder that cannot be listed counts as a file."""
    for path in paths:
        if not os.path.lexists(path):
            raise UsageError(f"there is no file or folder {path}.")
    seen: set[str] = set()
    found = [file for path in paths for file in _walk(os.path.normpath(path), seen)]
    if not found:
        raise UsageError(f"there are no Python scripts or notebooks in {', '.join(paths)}.")
    return found


def _walk(start: str, seen: set[str]) -> Iterator[str]:
    pending = [start]
    while pending:
        path = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            entries = sorted(os.listdir(path), reverse=True)
        except OSError:
            yield path
        else:
            children = (os.path.normpath(os.path.join(path, entry)) for entry in entries if not entry.startswith("."))
            pending += filter(_belongs, children)


def _belongs(path: str) -> bool:
    if not os.path.isdir(path):
        return path.lower().endswith(_SUFFIXES)
    is_environment = any(os.path.exists(os.path.join(path, mark)) for mark in _ENVIRONMENT_MARKS)
    return not is_environment and os.path.basename(path) not in _NOT_THE_PROJECT


def read(path: str) -> Source:
    if not path.lower().endswith(".ipynb"):
        return _decoded(path, _read_bytes(path, MAX_SCRIPT_BYTES))
    try:
        cells = notebooks.code_by_cell(_read_bytes(path, MAX_NOTEBOOK_BYTES))
    except ValueError as error:
        raise Unreadable(f"it is not a Python notebook: {error}") from None
    starts = [1]
    for cell in cells[:-1]:
        starts.append(starts[-1] + cell.count("\n") + 1)
    text = "\n".join(cells)
    if len(text) > MAX_SCRIPT_BYTES:
        raise Unreadable(f"its code is over the limit of {MAX_SCRIPT_BYTES >> 20} MiB")
    return Source(path, text, cell_starts=starts)


def _read_bytes(path: str, limit: int) -> bytes:
    try:
        status = os.stat(path)
        # Opening a pipe would wait for ever. Opening a folder that could not be listed gives the reason.
        if not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode):
            raise Unreadable("it is not a regular file")
        if status.st_size > limit:
            raise Unreadable(f"it is over the limit of {limit >> 20} MiB")
        with open(path, "rb") as file:
            return file.read(limit)
    except OSError as error:
        raise Unreadable(str(error.strerror)) from None


def _decoded(path: str, data: bytes) -> Source:
    advice = "Save it as UTF-8"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace").replace("\r\n", "\n")
        return Source(path, text, (1, f"Python cannot read UTF-16. {advice}."))
    if b"\0" in data:
        raise Unreadable("it is not text")
    try:
        return Source(path, importlib.util.decode_source(data))
    except (SyntaxError, UnicodeError, LookupError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        fault = f"Python cannot decode this file. {advice}, or name its encoding in a first line such as # coding: gbk"
        text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        return Source(path, text, (line, fault))
