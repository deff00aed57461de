"""The print statement, and the twelve digits with which a float became text."""

import atexit
import contextlib
import re
import sys
from typing import Any

from tf1compat.legacy.python2.runtime import files, text


class _Float(float):
    def __str__(self) -> str:
        short = f"{float(self):.12g}"
        if not short.lstrip("-").isdigit():
            return short
        # A whole number keeps its point, unless that would make a thirteenth digit.
        return f"{short}.0" if len(short.lstrip("-")) < 12 else re.sub(r"\.?0*e", "e", f"{float(short):.11e}")

    def __repr__(self) -> str:
        return float.__repr__(self)

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        names_digits = "." in spec or spec[-1] in "eEfFgGn%"
        return float.__format__(self if names_digits else float(str(self)), spec)


def _shown(value: Any) -> Any:
    kind = type(value)
    return _Float(value) if kind is float else text.Bytes(value) if kind is bytes else value


def to_string(value: Any = "", *how: str, **named: str) -> Any:
    if isinstance(value, bytes | bytearray):
        # With an encoding, it is the call of Python 3, in code that ran on both.
        return text.decode(value, *how, **named) if how or named else text.as_string(bytes(value))
    if how or named:
        return text.encode(value, *how, **named)
    return value if isinstance(value, text.Encoded) else str(_shown(value))


def percent(template: str, values: Any) -> str:
    if isinstance(values, tuple):
        return template % tuple(map(_shown, values))
    if type(values) is dict and "%(" in template:
        return template % {name: _shown(value) for name, value in values.items()}
    return template % _shown(values)


def format(template: str, /, *values: Any, **named: Any) -> str:
    return template.format(*map(_shown, values), **{name: _shown(value) for name, value in named.items()})


def print_statement(ends_line: bool, file: Any, *values: Any) -> None:
    file = sys.stdout if file is None else file
    # A space is owed after the last value of a statement that ended in a comma.
    is_owed = getattr(file, "softspace", False)
    parts = []
    for value in values:
        shown = str(to_string(value))
        parts.append(f" {shown}" if is_owed else shown)
        is_owed = not (isinstance(value, text.STRINGS) and shown[-1:].isspace() and shown[-1] != " ")
    files.write(file.write, "".join(parts) + "\n" * ends_line)
    with contextlib.suppress(AttributeError):
        file.softspace = is_owed and not ends_line


@atexit.register
def _finish_output() -> None:
    if getattr(sys.stdout, "softspace", False):
        with contextlib.suppress(OSError, ValueError):
            print_statement(True, None)
    # Python 3 ends with an error if it cannot flush what a script has put in the place of standard output.
    if not hasattr(sys.stdout, "flush"):
        sys.stdout = sys.__stdout__
