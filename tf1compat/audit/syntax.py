"""Parses a source, and says what keeps Python 3 from doing so."""

import ast
import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from tf1compat.audit import notebooks
from tf1compat.audit.sources import Source, Unreadable
from tf1compat.source import parsing

# After this many faults in one file the picture is clear, and each costs another parse.
_MAX_REPAIRS = 20
_PRINT = re.compile(r"((?:^|[:;])\s*)print(?:\s*>>\s*|\s+(?![\s(=#])|(?=['\"]))")

# What Python 2 allowed, how to find it, and a stand-in of the same meaning for this scan.
_PYTHON_2 = (
    ("a print statement", _PRINT, r"\1_ = "),
    ("an exec statement", re.compile(r"^(\s*)exec\s+(?!\()"), r"\1_ = "),
    ("`except Error, name`", re.compile(r"^(\s*except\b.*),\s*(\w+\s*:)"), r"\1 as \2"),
    ("`raise Error, message`", re.compile(r"^(\s*)raise(\s+[\w.]+\s*,)"), r"\1_ =\2"),
    ("the operator <>", re.compile(r"<>"), "!="),
    ("backticks", re.compile(r"`([^`]+)`"), r"repr(\1)"),
    ("a ur string", re.compile(r"\bur(?=['\"])", re.IGNORECASE), "r"),
    ("a long literal", re.compile(r"\b(\d+|0x[\da-f]+)L\b", re.IGNORECASE), r"\1"),
    ("an octal literal", re.compile(r"(?<![\w.])0+([1-9]\d*)\b"), r"\1"),
    ("a tuple as a parameter", re.compile(r"(\blambda\s*)\(([\w\s,]*)\)"), r"\1\2"),
    ("a tuple as a parameter", re.compile(r"(\bdef \w+\((?:[^()]*,)?\s*)\(([\w\s,]*)\)"), r"\1\2"),
    ("`async` as a name", re.compile(r"\basync\b(?=\s*[=,.)])"), "async_"),
)


class Fault(NamedTuple):
    line: int
    is_python_2: bool
    message: str


def parse(source: Source) -> tuple[list[ast.stmt], list[Fault]]:
    """The statements, as far as they can be made out, and the faults. A notebook's cells fail one by one."""
    lines = source.text.split("\n")
    statements: list[ast.stmt] = []
    faults: list[Fault] = []
    for start, end in itertools.pairwise([*(source.cell_starts or [1]), len(lines) + 1]):
        text = "\n".join(lines[start - 1 : end - 1])
        if source.cell_starts:
            text = _as_ipython_runs_it(text)
        statements += _parse_repairing("\n" * (start - 1) + text, faults) if text.strip() else []
    if re.search(r"\bprint\s*>>", source.text):
        faults += [_python_2(line, "a print statement") for line in _prints_to_a_file(statements)]
    return statements, faults


def _python_2(line: int, what: str) -> Fault:
    return Fault(line, True, f"Python 2 syntax: {what}. Convert the file to Python 3 first.")


def _prints_to_a_file(statements: list[ast.stmt]) -> Iterator[int]:
    """Python 3 parses `print >>file, text` as a shift, and fails only when it runs."""
    for node in ast.walk(ast.Module(statements, [])):
        if isinstance(node, ast.BinOp) and getattr(node.left, "id", None) == "print":
            yield node.lineno


def _as_ipython_runs_it(cell: str) -> str:
    try:
        _parse(cell)  # where this works, a line that starts with % is a continued expression
    except SyntaxError:
        return textwrap.dedent(notebooks.without_magics(cell))
    return cell


def _parse(text: str) -> list[ast.stmt]:
    try:
        return parsing.parse(text).body
    except (RecursionError, MemoryError):
        raise Unreadable("it is nested too deeply to parse") from None
    except ValueError as error:
        raise Unreadable(str(error)) from None


def _parse_repairing(text: str, faults: list[Fault]) -> list[ast.stmt]:
    for _ in range(_MAX_REPAIRS):
        try:
            return _parse(text)
        except SyntaxError as error:
            line = error.lineno or 1
            what, repaired = next(_repairs(text, line, error), (None, text))
            if what is None:
                faults.append(Fault(line, False, f"syntax error: {error.msg}. No names were checked here."))
                break
            faults.append(_python_2(line, what))
            text = repaired
    return []


def _repairs(text: str, line: int, error: SyntaxError) -> Iterator[tuple[str, str]]:
    """Each piece of Python 2 on the failing line, with the text in which all of its kind are replaced."""
    if isinstance(error, TabError):
        yield "tabs mixed with spaces", text.expandtabs()
    lines = text.split("\n")
    for what, pattern, stand_in in _PYTHON_2:
        if any(map(pattern.search, lines[line - 1 : line])):
            yield what, "\n".join(pattern.sub(stand_in, each) for each in lines)
