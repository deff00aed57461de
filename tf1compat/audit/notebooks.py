"""The Python in a Jupyter notebook."""

import json
import re
from typing import Any

# The cell magics whose body is still Python.
_PYTHON_CELL = re.compile(r"%%(capture|prun|time|timeit)\b")
# `%magic`, `!command`, `name = !command`, `?name` and `name?`, with any continued lines.
_IPYTHON_LINE = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?(?:%%?[A-Za-z]|!(?!=))(?:.*\\\n)*.*|\?.*|[\w.]+\?\??[ \t]*)$", re.MULTILINE
)
_BARE_MAGIC = re.compile(r"(cd|ls|pwd|cat|mkdir|pip|conda)( +[^\s=(].*)?\s*")


def code_by_cell(data: bytes) -> list[str]:
    """One entry for every cell, empty unless it is Python. Raises ValueError with the cause."""
    try:
        notebook = json.loads(data)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        sheets = notebook.get("worksheets", [notebook])  # the format of IPython 2
        cells = [_code(cell) for sheet in sheets for cell in sheet["cells"]]
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError("it has no list of cells") from None
    if "python" not in str(language).lower():
        raise ValueError(f"its language is {language}")
    return cells


def _code(cell: dict[str, Any]) -> str:
    if cell.get("cell_type") != "code":
        return ""
    text = "".join(cell.get("source", cell.get("input", ""))).replace("\r\n", "\n")
    start = text.lstrip()
    if (start.startswith("%%") and not _PYTHON_CELL.match(start)) or _BARE_MAGIC.fullmatch(start):
        return ""
    return text


def without_magics(cell: str) -> str:
    """The cell with `pass` for each line that only IPython understands."""
    return _IPYTHON_LINE.sub(lambda match: f"{match[1]}pass" + "\n" * match[0].count("\n"), cell)
