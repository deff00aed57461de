"""Python 2's files, for which the modes `w` and `wb` were the same.

Each is one of today's binary files, so that libraries such as pickle get bytes. It also takes text, and its lines are
text. What translated code gets from `read` becomes a string at the call.
"""

import builtins
import io
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.python2.runtime import text


def as_line(data: bytes) -> str:
    line = text.as_text(data)
    if type(line) is not str:
        text.note_undecoded()
    return line


class File:
    encoding = None
    # Whether each write goes out at once.
    is_unbuffered = False

    def write(self: Any, data: Any) -> int:
        count = super().write(text.raw(data))  # type: ignore[misc]
        if self.is_unbuffered:
            self.flush()
        return count

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def __next__(self: Any) -> Any:
        if line := self.readline():
            return as_line(line)
        raise StopIteration


class _Reader(File, io.BufferedReader):
    pass


class _Writer(File, io.BufferedWriter):
    pass


class _ReaderAndWriter(File, io.BufferedRandom):
    pass


class StringIO(File, io.BytesIO):
    def __init__(self, buf: Any = b"") -> None:
        super().__init__(text.raw(buf))

    def reset(self) -> None:
        self.seek(0)


def open(name: Any, mode: str = "r", buffering: int = -1, **options: Any) -> Any:
    if options or "U" in mode:
        # The call of Python 3, in code that ran on both; or one that asks for all kinds of line ends.
        options = options or {"encoding": "utf-8", "errors": "surrogateescape"}
        return builtins.open(name, mode.replace("U", "") or "r", buffering, **options)
    # C's library went by the first letter, so that "rw" meant "r".
    stream: Any = builtins.open(name, mode[:1] + "b" + "+" * ("+" in mode), buffering=0)  # noqa: SIM115
    file = (_ReaderAndWriter if "+" in mode else _Reader if mode[0] == "r" else _Writer)(stream)
    file.is_unbuffered = buffering in (0, 1)
    return file


def in_memory(kind: type) -> Any:
    """`io.BytesIO`, which may also be a base class, or the second argument of `isinstance`."""

    class TakingText(type):
        def __instancecheck__(cls, value: Any) -> bool:
            return isinstance(value, kind)

    return TakingText(kind.__name__, (StringIO,), {"__reduce__": lambda self: (kind, (self.getvalue(),))})


def write(method: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """Calls the `write` of any object, with the other kind of string if it refuses the one."""
    owner = getattr(method, "__self__", None)
    if getattr(owner, "softspace", False):
        owner.softspace = False  # type: ignore[union-attr]
    try:
        return method(*arguments, **keywords)
    except (TypeError, UnicodeEncodeError):
        if keywords or len(arguments) != 1 or not isinstance(arguments[0], text.STRINGS):
            raise
    data = text.raw(arguments[0])
    if isinstance(owner, io.TextIOWrapper):
        owner.flush()
        return owner.buffer.write(data)
    return method(data if isinstance(arguments[0], str) else text.as_text(data))


def write_lines(file: Any, lines: Any) -> None:
    for line in lines:
        write(file.write, line)
