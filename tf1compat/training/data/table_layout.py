"""Works out from the first lines of a CSV file its delimiter, its header and which columns hold numbers."""

import collections
import csv
import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tf1compat.errors import DataError
from tf1compat.logs import spreadsheet

_is_number = functools.lru_cache(maxsize=4_096)(spreadsheet.is_number)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    rows_above_data: int
    header: list[str]  # empty if there is none
    filled_columns: list[int]
    numeric_columns: list[int]
    read_number: Callable[[str], float]

    def name(self, column: int) -> str:
        """A column without a name goes by its position, counted from 1."""
        return (self.header[column] if column < len(self.header) else "") or str(column + 1)


def split_rows(lines: Iterable[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def detect(sample: Sequence[str], source: str) -> Layout:
    delimiter = _delimiter(sample, source)
    # NumPy starts its header with "# ".
    rows = [
        [cell.strip() for cell in row] for row in split_rows((line.removeprefix("# ") for line in sample), delimiter)
    ]
    records = list(filter(_is_record, rows))
    numbers = collections.Counter(at for row in records for at, cell in enumerate(row) if _is_number(cell))
    numeric = sorted(column for column, count in numbers.items() if 2 * count >= len(records))
    if not numeric:
        raise DataError(source, "none of its columns holds mostly numbers")
    start, header = _find_start(rows, numeric)
    data = rows[start:]
    cells = collections.Counter(at for row in data if _is_record(row) for at, cell in enumerate(row) if cell)
    filled = sorted(at for at, count in cells.items() if 2 * count >= len(records) or any(header[at : at + 1]))
    read_number = spreadsheet.number_reader(itertools.chain.from_iterable(data), delimiter)
    return Layout(delimiter, start, header, filled, numeric, read_number)


def _delimiter(sample: Sequence[str], source: str) -> str:
    scores = {each: sum(map(_is_record, split_rows(sample, each))) for each in f"{spreadsheet.DELIMITERS} "}
    if not any(scores.values()):
        raise DataError(source, "it is text, but has no rows of two or more columns with numbers")
    return next(delimiter for delimiter, score in scores.items() if 2 * score > max(scores.values()))


def _is_record(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) >= 2 and any(map(_is_number, row))


def _find_start(rows: Sequence[list[str]], numeric: Sequence[int]) -> tuple[int, list[str]]:
    """The row where the data starts, and the header. A faulty first record is kept, so that it is reported."""

    def cells(row: list[str]) -> list[str]:
        return [row[column] if column < len(row) else "" for column in numeric]

    first_complete = next(
        (at for at, row in enumerate(rows) if _is_record(row) and all(map(_is_number, cells(row)))), 0
    )
    for at in reversed(range(first_complete)):
        # The first name may be missing: pandas and R give none to their column of row numbers.
        if sum(map(bool, rows[at])) >= 2 and all(cells(rows[at])[1:]) and not any(map(_is_number, cells(rows[at]))):
            return at + 1, rows[at]
    return next(at for at, row in enumerate(rows) if _is_record(row)), []
