"""Finds a project's scripts and notebooks, and reads each as Python source."""

import bisect
import codecs
import importlib.util
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tf1compat.audit import notebooks
from tf1compat.errors import UsageError
from tf1compat.source import files
from tf1compat.source.files import MAX_SCRIPT_BYTES, Unreadable

_SUFFIXES = (".py", ".pyw", ".ipynb", ".sh", ".bash")
_INTERPRETER = re.compile(r"#!.*\b(python[\d.]*|bash|sh)\b")
_REQUIREMENTS = re.compile(r"(?i).*requirements.*\.(txt|in|pip)|(conda|env).*\.ya?ml")
_NOT_THE_PROJECT = {"__pycache__", "node_modules", "site-packages", "dist-packages"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_UTF16_FAULT = "Python cannot read UTF-16. Save it as UTF-8."
_DECODING_FAULT = (
    "Python cannot decode this file. Save it as UTF-8, or name its encoding in a first line such as # coding: gbk"
)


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
            pending += filter(_is_project_path, children)


def _is_project_path(path: str) -> bool:
    if not os.path.isdir(path):
        return path.lower().endswith(_SUFFIXES) or bool(_INTERPRETER.match(files.first_line_of_program(path)))
    is_environment = any(os.path.exists(os.path.join(path, mark)) for mark in _ENVIRONMENT_MARKS)
    return not is_environment and os.path.basename(path) not in _NOT_THE_PROJECT


def lists_requirements(path: str) -> bool:
    return bool(_REQUIREMENTS.fullmatch(os.path.basename(path)))


def read(path: str) -> Source:
    if not files.is_notebook(path):
        return _script(path, files.read_bytes(path))
    cells = [notebooks.python_of(cell) for cell in files.read_cells(path)]
    starts = [1]
    for cell in cells[:-1]:
        starts.append(starts[-1] + cell.count("\n") + 1)
    text = "\n".join(cells)
    if len(text) > MAX_SCRIPT_BYTES:
        raise Unreadable(f"its code is over the limit of {MAX_SCRIPT_BYTES >> 20} MiB")
    return Source(path, text, cell_starts=starts)


def _script(path: str, data: bytes) -> Source:
    try:
        source = Source(path, importlib.util.decode_source(data))
    except (SyntaxError, UnicodeError, LookupError) as error:
        source = _undecodable_script(path, data, _line_of(error, data))
    if "\0" in source.text:
        raise Unreadable("it is not text")
    return source


def _undecodable_script(path: str, data: bytes, line: int) -> Source:
    """The file is a blocker. Its code is still checked, so that one report lists everything to fix."""
    text, encoding = files.decode(data.removeprefix(codecs.BOM_UTF8))
    return Source(path, text, (line, _UTF16_FAULT if encoding == "utf-16" else _DECODING_FAULT))


def _line_of(error: Exception, data: bytes) -> int:
    """The line of the first byte that Python cannot decode, or 1 if the fault is the declared encoding."""
    # A bad byte in the first two lines arrives as a SyntaxError, raised while the UnicodeDecodeError is handled.
    cause = error.__context__ if isinstance(error, SyntaxError) else error
    if not isinstance(cause, UnicodeDecodeError):
        return 1
    return len(data[: data.find(cause.object) + cause.start + 1].splitlines())
