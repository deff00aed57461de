"""Reads `watch.csv`, as we wrote it or as it comes back from a spreadsheet."""

import codecs
import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from tf1compat.errors import LogFolderError
from tf1compat.watch.logs import layout
from tf1compat.watch.logs.rows import Row

MAX_LINE_LENGTH = 100_000
_MAX_LINES_ABOVE_HEADER = 20
_DELIMITERS = ",;\t|"
_TYPOGRAPHY = str.maketrans({"\u2212": "-", "\u00a0": None, "\u202f": None, " ": None})
# Digit groups with a decimal mark of the other kind, so that the grouping is certain.
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:([,.'])\d{3})+(?!\1)[,.]\d+")
_GROUPED_STEP = re.compile(r"[1-9]\d{0,2}(?:[,.']\d{3})+")
# Reads as 1.234 and as 1234.
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def read_rows(path: Path) -> Iterator[Row]:
    """Streams the rows. Raises LogFolderError, with the line, for any that cannot be read."""
    try:
        with open(path, "rb") as binary:
            text = io.TextIOWrapper(binary, _encoding(binary.peek(1 << 16)), errors="replace", newline="")
            yield from _parse(_lines(text, path), path)
    except OSError as error:
        raise LogFolderError(f"cannot read {path}: {error.strerror}.") from None


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


def _lines(text: io.TextIOWrapper, path: Path) -> Iterator[str]:
    while line := text.readline(MAX_LINE_LENGTH):
        if len(line) == MAX_LINE_LENGTH:
            raise LogFolderError(f"{path} is not a watch.csv: it has a line of over {MAX_LINE_LENGTH} characters.")
        yield line


def _find_header(lines: Iterator[str], path: Path) -> tuple[int, str, list[str]]:
    """The header's line number, the delimiter, and the columns."""
    for number, line in enumerate(itertools.islice(lines, _MAX_LINES_ABOVE_HEADER), start=1):
        for delimiter in _DELIMITERS:
            cells = [cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)]
            if set(layout.COLUMNS) <= set(cells):
                return number, delimiter, cells
    raise LogFolderError(f"{path} is not a watch.csv: it has no header {','.join(layout.COLUMNS)}.")


def _parse(lines: Iterator[str], path: Path) -> Iterator[Row]:
    header_line, delimiter, columns = _find_header(lines, path)
    step_at, name_at, value_at = map(columns.index, layout.COLUMNS)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    cells: list[str] = []
    try:
        for cells in reader:
            if len(cells) > len(columns) and any(map(str.strip, cells[len(columns) :])):
                raise ValueError("it has more cells than the header, as from a decimal comma without quotes")
            try:
                yield Row(int(cells[step_at]), cells[name_at].strip(), float(cells[value_at]))
            except (ValueError, IndexError):
                if any(map(str.strip, cells)):
                    yield Row(_step(cells[step_at]), cells[name_at].strip(), _value(cells[value_at], delimiter))
    except (ValueError, IndexError, csv.Error) as error:
        cause = "it lacks a column" if isinstance(error, IndexError) else error
        row = delimiter.join(cells)[:80]
        raise LogFolderError(f"{path}, line {header_line + reader.line_num}: cannot read {row!r}: {cause}.") from None


def _step(cell: str) -> int:
    text = cell.translate(_TYPOGRAPHY)
    with contextlib.suppress(ValueError):
        step = float(re.sub(r"\D", "", text) if _GROUPED_STEP.fullmatch(text) else text.replace(",", "."))
        if step.is_integer():
            return int(step)
    raise ValueError(f"the step {cell!r} is not a whole number")


def _value(cell: str, delimiter: str) -> float:
    text = cell.translate(_TYPOGRAPHY)
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    elif delimiter != ";" and _AMBIGUOUS.fullmatch(text):
        raise ValueError(f"the comma in {cell!r} may group digits or mark decimals; save numbers with a point")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise ValueError(f"the value {cell!r} is not a number") from None
