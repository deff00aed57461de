"""CSV files: one example a row, with inputs in some columns and the target in another."""

import array
import codecs
import difflib
import itertools
import math
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tf1compat.errors import DataError, UsageError
from tf1compat.logs import spreadsheet
from tf1compat.messages import say
from tf1compat.training.data import table_layout
from tf1compat.training.data.files import File, check_size
from tf1compat.training.data.parts import Part
from tf1compat.training.data.table_layout import Layout

MAX_FILE_BYTES = 256 << 20
MAX_LABEL_LENGTH = 100
# Room for the most values that a model takes, each with all of its digits.
MAX_LINE_LENGTH = 8 << 20
_SAMPLE_CHARACTERS = 1 << 20
_MIN_SAMPLE_LINES = 8
_TARGET_NAMES = ("label", "target", "class", "y")
_ROW_NUMBER_NAMES = ("", "id", "index", "unnamed: 0")
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class Columns:
    """The user's choice, by name or by position from 1."""

    target: str | None = None
    features: Sequence[str] = ()
    allows_text_target: bool = True


def is_text(head: bytes) -> bool:
    """Binary data has control characters. So has UTF-16, which its byte order mark gives away."""
    return head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or not _CONTROL_CHARACTER.search(head)


def read(file: File, columns: Columns) -> Part:
    check_size(file.size or 0, file.source, MAX_FILE_BYTES)
    lines = _lines(file)
    try:
        sample = _sample(lines)
        layout = table_layout.detect(sample, file.source)
        target = _target(layout, columns, file.source)
        features = _features(layout, columns.features, target, file.source)
        all_lines = itertools.chain(sample, lines)
        if columns.allows_text_target and target not in layout.numeric_columns:
            inputs, targets = _read_rows(all_lines, layout, features, target, file.source)
        else:
            numbers, _ = _read_rows(all_lines, layout, [*features, target], None, file.source)
            inputs, targets = numbers[:, :-1], numbers[:, -1]
    except spreadsheet.LongLineError as error:
        raise DataError(file.source, f"it is not a table: {error}") from None
    _note_columns(layout, features, target, file.source)
    return Part(file, inputs, targets, column_names=tuple(map(layout.name, features)), target_name=layout.name(target))


def _lines(file: File) -> Iterator[str]:
    total = 0
    for line in spreadsheet.lines(file.stream, MAX_LINE_LENGTH):
        total += len(line)
        check_size(total, file.source, MAX_FILE_BYTES)
        yield line


def _sample(lines: Iterator[str]) -> list[str]:
    sample, characters = [], 0
    for line in itertools.islice(lines, spreadsheet.SAMPLE_LINES):
        sample.append(line)
        characters += len(line)
        if characters > _SAMPLE_CHARACTERS and len(sample) >= _MIN_SAMPLE_LINES:
            break
    return sample


def _target(layout: Layout, columns: Columns, source: str) -> int:
    if columns.target:
        return _find(layout, columns.target, source)
    by_name = {layout.name(column).lower(): column for column in layout.filled_columns}
    can_skip_text = not columns.allows_text_target and len(layout.numeric_columns) > 1
    last = (layout.numeric_columns if can_skip_text else layout.filled_columns)[-1]
    return next((by_name[name] for name in _TARGET_NAMES if name in by_name), last)


def _features(layout: Layout, wanted: Sequence[str], target: int, source: str) -> list[int]:
    if wanted:
        features = [_find(layout, name, source) for name in wanted]
        if target in features:
            raise UsageError(f"the column {layout.name(target)!r} is the target, so it cannot be in --features.")
        return features
    features = [column for column in layout.numeric_columns if column != target]
    if features[1:] and features[0] == 0 and layout.header and layout.header[0].lower() in _ROW_NUMBER_NAMES:
        del features[0]
    if not features:
        raise DataError(source, f"it has no column of numbers besides the target, {layout.name(target)!r}")
    return features


def _note_columns(layout: Layout, features: list[int], target: int, source: str) -> None:
    def listed(columns: list[int]) -> str:
        more = f" and {len(columns) - 8} more" if columns[8:] else ""
        return ", ".join(repr(layout.name(column)) for column in columns[:8]) + more

    unused = sorted(set(layout.filled_columns) - {target, *features})
    left_out = f", leaving out {listed(unused)}" if unused else ""
    say(f"{source}: predicting the column {listed([target])} from {listed(features)}{left_out}")


def _find(layout: Layout, wanted: str, source: str) -> int:
    by_name = {layout.name(column): column for column in layout.filled_columns}
    by_lower_name = {name.lower(): column for name, column in by_name.items()}
    by_position = {str(column + 1): column for column in layout.filled_columns}
    column = by_name.get(wanted, (by_position | by_lower_name).get(wanted.lower()))
    if column is None:
        close = difflib.get_close_matches(wanted, by_name) or list(by_name)[:10]
        raise UsageError(f"{source} has no column {wanted!r}. It has: {', '.join(map(repr, close))}.")
    return column


def _read_rows(
    lines: Iterator[str], layout: Layout, numeric: list[int], label_column: int | None, source: str
) -> tuple[np.ndarray, np.ndarray]:
    width = len(layout.header) or layout.filled_columns[-1] + 1
    numbers, labels = array.array("d"), []
    rows = table_layout.numbered_rows(lines, layout.delimiter, source)
    for line, cells in itertools.islice(rows, layout.rows_above_data, None):
        if not any(map(str.strip, cells)):
            continue
        try:
            if any(map(str.strip, cells[width:])):
                raise ValueError(f"it has more than {width} cells, as from a decimal comma without quotes")
            numbers.extend(_numbers(cells, numeric, layout))
            if label_column is not None:
                labels.append(_label(cells, label_column, layout))
        except ValueError as error:
            raise DataError(f"{source}, line {line}", str(error)) from None
    # NumPy's usual type for text would pad every label to the longest.
    return np.frombuffer(numbers).reshape(-1, len(numeric)), np.array(labels, np.dtypes.StringDType())


def _numbers(cells: list[str], columns: list[int], layout: Layout) -> list[float]:
    values = []
    for column in columns:
        try:
            value = layout.read_number(cells[column])
        except (ValueError, IndexError) as error:
            _filled(cells, column, layout)
            raise ValueError(f"in the column {layout.name(column)!r}, {error}") from None
        if not math.isfinite(value):
            raise ValueError(f"in the column {layout.name(column)!r}, the value {cells[column]!r} is not finite")
        values.append(value)
    return values


def _label(cells: list[str], column: int, layout: Layout) -> str:
    label = _filled(cells, column, layout)
    if len(label) > MAX_LABEL_LENGTH:
        raise ValueError(f"the label in the column {layout.name(column)!r} has over {MAX_LABEL_LENGTH} characters")
    return sys.intern(unicodedata.normalize("NFKC", label))


def _filled(cells: list[str], column: int, layout: Layout) -> str:
    if column >= len(cells) or not cells[column].strip():
        raise ValueError(f"it has no value in the column {layout.name(column)!r}")
    return cells[column].strip()
