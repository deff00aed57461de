"""Reads `watch.csv`, as we wrote it or as it comes back from a spreadsheet."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from tf1compat import decoding
from tf1compat.errors import LogFolderError
from tf1compat.logs import layout, spreadsheet
from tf1compat.logs.rows import Row

_MAX_LINES_ABOVE_HEADER = 20
_GROUPED_STEP = re.compile(r"[1-9]\d{0,2}[,.]\d{3}")


def read_rows(path: Path) -> Iterator[Row]:
    """Streams the rows. Raises LogFolderError, with the line, for any that cannot be read."""
    try:
        with io.BufferedReader(io.FileIO(path), decoding.SAMPLE_BYTES) as binary:
            yield from _parse(spreadsheet.lines(binary), path)
    except OSError as error:
        raise LogFolderError(f"cannot read {path}: {error.strerror}.") from None
    except spreadsheet.LongLineError as error:
        raise LogFolderError(f"{path} is not a watch.csv: {error}.") from None


def _find_header(lines: Iterator[str], path: Path) -> tuple[int, str, list[str]]:
    """The header's line number, the delimiter, and the columns."""
    for number, line in enumerate(itertools.islice(lines, _MAX_LINES_ABOVE_HEADER), start=1):
        for delimiter in spreadsheet.DELIMITERS:
            cells = [cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)]
            if set(layout.COLUMNS) <= set(cells):
                return number, delimiter, cells
    raise LogFolderError(f"{path} is not a watch.csv: it has no header {','.join(layout.COLUMNS)}.")


def _parse(lines: Iterator[str], path: Path) -> Iterator[Row]:
    header_line, delimiter, columns = _find_header(lines, path)
    step_at, name_at, value_at = map(columns.index, layout.COLUMNS)
    sample = list(itertools.islice(lines, spreadsheet.SAMPLE_LINES))
    reader = csv.reader(itertools.chain(sample, lines), delimiter=delimiter, skipinitialspace=True)
    cells: list[str] = []
    try:
        sampled_rows = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        number = spreadsheet.number_reader((row[value_at] for row in sampled_rows if row[value_at:]), delimiter)
        for cells in reader:
            if len(cells) > len(columns) and any(map(str.strip, cells[len(columns) :])):
                raise ValueError("it has more cells than the header, as from a decimal comma without quotes")
            try:
                yield Row(int(cells[step_at]), cells[name_at].strip(), number(cells[value_at]))
            except (ValueError, IndexError):
                if any(map(str.strip, cells)):
                    yield Row(_step(cells[step_at]), cells[name_at].strip(), number(cells[value_at]))
    except (ValueError, IndexError, csv.Error) as error:
        cause = "it lacks a column" if isinstance(error, IndexError) else error
        row = delimiter.join(cells)[:80]
        raise LogFolderError(f"{path}, line {header_line + reader.line_num}: cannot read {row!r}: {cause}.") from None


def _step(cell: str) -> int:
    text = spreadsheet.plain(cell)
    with contextlib.suppress(ValueError):
        step = float(re.sub(r"\D", "", text) if _GROUPED_STEP.fullmatch(text) else text.replace(",", "."))
        if step.is_integer():
            return int(step)
    raise ValueError(f"the step {cell!r} is not a whole number")
