"""The Python in a Jupyter notebook."""

import re

# The cell magics whose body is still Python.
_PYTHON_CELL = re.compile(r"%%(capture|prun|time|timeit)\b")
# `%magic`, `!command`, `name = !command`, `?name` and `name?`, with any continued lines.
_IPYTHON_LINE = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?(?:%%?[A-Za-z]|!(?!=))(?:.*\\\n)*.*|\?.*|[\w.]+\?\??[ \t]*)$", re.MULTILINE
)
_BARE_MAGIC = re.compile(r"(cd|ls|pwd|cat|mkdir|pip|conda)( +[^\s=(].*)?\s*")


def python_of(cell: str) -> str:
    """The cell, or nothing if it is written in another language, such as under `%%bash`."""
    start = cell.lstrip()
    is_other = (start.startswith("%%") and not _PYTHON_CELL.match(start)) or _BARE_MAGIC.fullmatch(start)
    return "" if is_other else cell


def without_magics(cell: str) -> str:
    """The cell with `pass` for each line that only IPython understands."""
    return _IPYTHON_LINE.sub(lambda match: f"{match[1]}pass" + "\n" * match[0].count("\n"), cell)
