"""Works out from the first lines of a CSV file its delimiter, its header and which columns hold numbers."""

import collections
import csv
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tf1compat.errors import DataError
from tf1compat.logs import spreadsheet
from tf1compat.messages import say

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


def numbered_rows(lines: Iterable[str], delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, after the number of its first line. A cell in quotes may span lines, but not hold other rows."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    stray_quote = "a quote opens a cell that takes in the rows below. Remove it, or close it"
    try:
        for cells in reader:
            if reader.line_num > line and any(_holds_rows(cell, delimiter, len(cells)) for cell in cells):
                raise DataError(f"{source}, line {line}", stray_quote)
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = stray_quote if reader.line_num > line else f"it is not a row of a table: {error}"
        raise DataError(f"{source}, line {line}", cause) from None


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    later_lines = [line.split(delimiter) for line in cell.splitlines()[1:]]
    return cell.count(delimiter) >= width - 1 and any(_is_number(part) for line in later_lines for part in line)


def detect(sample: Sequence[str], source: str) -> Layout:
    delimiter = _delimiter(sample, source)
    # NumPy starts its header with "# ".
    lines = (line.removeprefix("# ") for line in sample)
    rows = [[cell.strip() for cell in row] for _, row in numbered_rows(lines, delimiter, source)]
    records = list(filter(_is_record, rows))
    numbers = collections.Counter(at for row in records for at, cell in enumerate(row) if _is_number(cell))
    numeric = sorted(column for column, count in numbers.items() if 2 * count >= len(records))
    if not numeric:
        raise DataError(source, "none of its columns holds mostly numbers")
    start, header = _find_start(rows, numeric)
    if not header and _numbers_the_columns(rows[start], rows[start + 1 :]):
        start, header = start + 1, rows[start]
        say(f"{source}: its first row counts up from 0, and is taken for the header that pandas writes.")
    data = rows[start:]
    cells = collections.Counter(at for row in data if _is_record(row) for at, cell in enumerate(row) if cell)
    filled = sorted(at for at, count in cells.items() if 2 * count >= len(records) or any(header[at : at + 1]))
    read_number = spreadsheet.number_reader(itertools.chain.from_iterable(data), delimiter)
    return Layout(delimiter, start, header, filled, numeric, read_number)


def _delimiter(sample: Sequence[str], source: str) -> str:
    def is_record(line: str, delimiter: str) -> bool:
        try:
            return any(map(_is_record, csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        except csv.Error:  # with the wrong delimiter, a long line is one cell that is over the reader's limit
            return False

    scores = {each: sum(is_record(line, each) for line in sample) for each in f"{spreadsheet.DELIMITERS} "}
    if not any(scores.values()):
        raise DataError(source, "it is text, but has no rows of two or more columns with numbers")
    return next(delimiter for delimiter, score in scores.items() if 2 * score > max(scores.values()))


def _is_record(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) >= 2 and any(map(_is_number, row))


def _numbers_the_columns(row: list[str], later_rows: Sequence[list[str]]) -> bool:
    """pandas names columns 0, 1, 2 and so on. A name beside them, unlike a class, does not turn up again below."""
    numbers = list(filter(_is_number, row))
    names = [(at, cell) for at, cell in enumerate(row) if cell and not _is_number(cell)]
    if numbers != list(map(str, range(len(numbers)))) or len(numbers) < (1 if names else 3) or not later_rows:
        return False
    return not any(later[at : at + 1] == [name] for at, name in names for later in later_rows)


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
