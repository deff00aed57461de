"""Reads CSV text as spreadsheets save it, where numbers may have decimal commas or grouped digits."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tf1compat import decoding

MAX_LINE_LENGTH = 100_000
# How many lines are looked at to tell the layout and the decimal mark.
SAMPLE_LINES = 1_000
# The comma is last, since it also turns up inside the numbers of files that use the others.
DELIMITERS = "\t;|,"

_CURRENCY_SIGNS = "$€£¥"
_TYPOGRAPHY = str.maketrans({"\u2212": "-", "\u2019": "'", "\u00a0": "'", "\u202f": "'", " ": "'"})
# Groups of three digits: parted by apostrophes or spaces, repeated, or followed by a decimal mark of the other kind.
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:('|[,.](?=\d{3}[,.]))\d{3})(?:\1\d{3})*(?:(?!\1)[,.]\d+)?")
# Reads as 1.234 and as 1234.
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}([,.])\d{3}")
_DECIMAL = re.compile(r"[-+]?[\d,.']*([,.])\d+(?:[eE][-+]?\d+)?")


class LongLineError(Exception):
    """The file is not made of lines that a table could have."""


def lines(binary: "io.BufferedReader[Any]", max_length: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """Streams the decoded lines, with their line endings."""
    with decoding.open_text(binary, newline="") as text:
        while line := text.readline(max_length):
            if len(line) == max_length:
                raise LongLineError(f"it has a line of over {max_length} characters")
            yield line


def plain(cell: str) -> str:
    """Normalizes a number's text: an ASCII minus, no currency sign, and no unambiguous thousands separators."""
    text = cell.strip().strip(_CURRENCY_SIGNS).strip().translate(_TYPOGRAPHY)
    grouped = _GROUPED.fullmatch(text)
    return text.replace(grouped[1], "") if grouped else text


def is_number(cell: str) -> bool:
    try:
        float(plain(cell).replace(",", "."))
    except ValueError:
        return False
    return True


def number_reader(sample: Iterable[str], delimiter: str) -> Callable[[str], float]:
    """A parser for one file's numbers, which raises ValueError. The `sample` of cells decides what 1,234 means."""
    texts = {plain(cell) for cell in set(sample)}
    marks = {found[1] for text in texts if (found := _DECIMAL.fullmatch(text)) and not _AMBIGUOUS.fullmatch(text)}
    is_comma_unclear = len(marks) != 1 and delimiter != ";"
    if not marks:
        # Spreadsheets separate cells with semicolons in locales that use a decimal comma.
        marks = {",", "."} if delimiter == ";" else {"."}

    def read(cell: str) -> float:
        text = plain(cell)
        if ambiguous := _AMBIGUOUS.fullmatch(text):
            if ambiguous[1] == "," and is_comma_unclear:
                raise ValueError(f"the comma in {cell!r} may group digits or mark decimals; save numbers with a point")
            if ambiguous[1] not in marks:
                text = text.replace(ambiguous[1], "")
        try:
            return float(text.replace(",", "."))
        except ValueError:
            raise ValueError(f"the value {cell!r} is not a number") from None

    def read_quickly(cell: str) -> float:
        try:
            if "." in marks:
                return float(cell)
            return read(cell) if "." in cell else float(cell.replace(",", "."))
        except ValueError:
            return read(cell)

    return read_quickly
