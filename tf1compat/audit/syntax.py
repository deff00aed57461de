"""Parses a source as Python 3, or failing that as Python 2, and says what keeps it from running."""

import ast
import itertools
import textwrap
from typing import NamedTuple

from tf1compat.audit import notebooks
from tf1compat.audit.sources import Source, Unreadable
from tf1compat.source import parsing, python2_syntax


class Fault(NamedTuple):
    line: int
    # Whether it is only Python 3 that cannot read it. The message is then the name of the construct.
    is_python_2: bool
    message: str


def parse(source: Source) -> tuple[list[ast.stmt], list[Fault]]:
    """The statements, as far as they can be made out, and the faults. A notebook's cells fail one by one."""
    lines = source.text.split("\n")
    statements: list[ast.stmt] = []
    faults: list[Fault] = []
    for start, end in itertools.pairwise([*(source.cell_starts or [1]), len(lines) + 1]):
        text = "\n".join(lines[start - 1 : end - 1])
        try:
            if source.cell_starts:
                text = _as_ipython_runs_it(text)
            statements += _parse_either("\n" * (start - 1) + text, faults) if text.strip() else []
        except (RecursionError, MemoryError):
            raise Unreadable("it is nested too deeply to parse") from None
        except ValueError as error:
            raise Unreadable(str(error)) from None
    return statements, faults


def _as_ipython_runs_it(cell: str) -> str:
    faults: list[Fault] = []
    _parse_either(cell, faults)  # where this works, a line that starts with % is a continued expression
    return cell if all(each.is_python_2 for each in faults) else textwrap.dedent(notebooks.without_magics(cell))


def _parse_either(text: str, faults: list[Fault]) -> list[ast.stmt]:
    try:
        return parsing.parse(text).body
    except SyntaxError as error:
        as_python_3 = error
    try:
        parsed = python2_syntax.parse(text)
    except SyntaxError as as_python_2:
        # The one that read further is the one that it was written for.
        cause = max(as_python_3, as_python_2, key=lambda each: each.lineno or 1)
        if cause is as_python_2:
            faults.append(Fault(as_python_3.lineno or 1, True, "its syntax"))
        faults.append(Fault(cause.lineno or 1, False, f"syntax error: {cause.msg}. No names were checked here."))
        return []
    what = "tabs mixed with spaces" if isinstance(as_python_3, TabError | IndentationError) else "an old literal"
    line, what = next(iter(parsed.constructs), (as_python_3.lineno or 1, what))
    faults.append(Fault(line, True, what))
    return parsed.tree.body
