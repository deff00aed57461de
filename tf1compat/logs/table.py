"""Writes curves as a table: one row a step, and one column a curve."""

import contextlib
import csv
import itertools
import math
import operator
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tf1compat.errors import LogFolderError, UsageError
from tf1compat.logs import folder, layout
from tf1compat.logs.curves import is_wanted
from tf1compat.logs.stored_run import StoredRun

FORMATS = (".csv", ".xlsx")
_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384

_Cells = list[int | float | None]


def write(runs: Sequence[StoredRun], run_names: Sequence[str], patterns: Sequence[str], output: Path) -> None:
    headings: list[str] = []

    def values() -> Iterator[tuple[int, int, str]]:
        for run, run_name in zip(runs, run_names, strict=True):
            columns: dict[str, int | None] = {}
            for step, name, value in run.rows():
                if name not in columns:
                    columns[name] = len(headings) if is_wanted(name, patterns) else None
                    if columns[name] is not None:
                        headings.append(_heading(name, run.label(name), run_name if len(runs) > 1 else None))
                if (column := columns[name]) is not None:
                    yield step, column, repr(value)  # as text, since SQLite has no NaN

    # Each curve counts its own steps, so the rows need sorting. SQLite does that on disk.
    try:
        with contextlib.closing(sqlite3.connect("")) as database, folder.replacing(output) as partial:
            database.execute("CREATE TABLE cells (step INTEGER, position INTEGER, value TEXT)")
            database.executemany("INSERT INTO cells VALUES (?, ?, ?)", values())
            is_excel = output.suffix.lower() == ".xlsx"
            if is_excel:
                _check_size(database.execute("SELECT COUNT(DISTINCT step) FROM cells").fetchone()[0], len(headings))
            rows = _rows(database.execute("SELECT * FROM cells ORDER BY step, rowid"), len(headings))
            (_write_xlsx if is_excel else _write_csv)(partial, ["step", *headings], rows)
    except (sqlite3.Error, OverflowError) as error:
        raise LogFolderError(f"cannot sort the rows for {output}: {error}.") from None


def _heading(name: str, label: str | None, run_name: str | None) -> str:
    heading = f"{name} ({label})" if label and not name.endswith(f"/{label}") else name
    heading = f"{run_name}: {heading}" if run_name else heading
    return "".join(character if character.isprintable() else " " for character in heading).strip()


def _check_size(steps: int, curves: int) -> None:
    if steps >= _EXCEL_ROWS or curves >= _EXCEL_COLUMNS:
        raise UsageError(
            f"a sheet holds {_EXCEL_ROWS - 1:,} steps of {_EXCEL_COLUMNS - 1:,} curves, not {steps:,} of {curves:,}. "
            "Write a .csv file."
        )


def _rows(cells: Iterable[tuple[int, int, str]], width: int) -> Iterator[_Cells]:
    for step, of_step in itertools.groupby(cells, operator.itemgetter(0)):
        row: _Cells = [step, *[None] * width]
        for _, column, value in of_step:
            row[column + 1] = float(value)
        yield row


def _write_csv(path: Path, headings: list[str], rows: Iterable[_Cells]) -> None:
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(f"'{heading}" if heading.startswith(layout.FORMULA_STARTS) else heading for heading in headings)
        writer.writerows(rows)


def _write_xlsx(path: Path, headings: list[str], rows: Iterable[_Cells]) -> None:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("curves")
    sheet.freeze_panes = "B2"

    def text(value: str) -> Any:
        cell = openpyxl.cell.WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # never a formula, whatever it starts with
        return cell

    for number, heading in enumerate(headings, start=1):
        sheet.column_dimensions[openpyxl.utils.get_column_letter(number)].width = min(max(len(heading) + 2, 12), 60)
    sheet.append(list(map(text, headings)))
    for row in rows:
        sheet.append([value if value is None or math.isfinite(value) else text(str(value)) for value in row])
    book.save(path)
