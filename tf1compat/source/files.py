"""Reads a file of the user's project, within a limit on its size."""

import io
import json
import os
import re
import stat
from typing import Any

from tf1compat import decoding

MAX_SCRIPT_BYTES = 4 * 2**20
MAX_NOTEBOOK_BYTES = 256 * 2**20  # its outputs hold pictures
_SHEBANG = re.compile(r"#!\s*(?:\S*/env\s+)?(?:\S*/)?((?:ba|da|k|z)?sh)\b(.*)")


class Unreadable(Exception):
    """A file that cannot be used. The message says why."""


def read_bytes(path: str, limit: int = MAX_SCRIPT_BYTES) -> bytes:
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


def read_text(path: str) -> str:
    """For a file that is not Python, such as a shell script. Its lines end in `\\n`, however it was saved."""
    return decode(read_bytes(path))[0]


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    with decoding.open_text(io.BufferedReader(io.BytesIO(data), decoding.SAMPLE_BYTES)) as file:
        return file.read(), file.encoding


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def read_cells(path: str) -> list[str]:
    """One entry for every cell of a Jupyter notebook, empty unless it is code."""
    try:
        notebook = json.loads(read_bytes(path, MAX_NOTEBOOK_BYTES))
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        sheets = notebook.get("worksheets", [notebook])  # the format of IPython 2
        cells = [_code(cell) for sheet in sheets for cell in sheet["cells"]]
    except ValueError as error:
        raise Unreadable(f"it is not a Python notebook: {error}") from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise Unreadable("it is not a Python notebook: it has no list of cells") from None
    if "python" not in str(language).lower():
        raise Unreadable(f"it is not a Python notebook: its language is {language}")
    return cells


def _code(cell: dict[str, Any]) -> str:
    is_code = cell.get("cell_type") == "code"
    return "".join(cell.get("source", cell.get("input", ""))).replace("\r\n", "\n") if is_code else ""


def is_shell_script(path: str) -> bool:
    return path.lower().endswith((".sh", ".bash")) or shell_of(first_line_of_program(path)) is not None


def first_line_of_program(path: str) -> str:
    """Of a file with no suffix, where that line tells its language. Otherwise it is empty."""
    # Reading from a pipe would take the script's first line away from whoever runs it.
    if os.path.splitext(path)[1] or not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            return file.readline(256).decode("utf-8-sig", "replace")
    except OSError:
        return ""


def shell_of(text: str) -> list[str] | None:
    """The shell that a script's first line names, with its options."""
    found = _SHEBANG.match(text)
    return [found[1], *found[2].split()] if found else None
