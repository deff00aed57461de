"""What tf1compat says while a script runs."""

import contextlib
import re
import sys

_MAX_KEPT = 1_000
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_said: list[str] = []


def say(message: str) -> None:
    """Writes one note to standard error. Standard output and `logging` belong to the script."""
    if len(_said) < _MAX_KEPT:
        _said.append(message)
    # The script may have closed or removed the stream, and a note is not worth its training.
    with contextlib.suppress(AttributeError, OSError, RuntimeError, ValueError):
        sys.stderr.write(f"tf1compat: {message}\n")
        sys.stderr.flush()


def said() -> list[str]:
    """The first notes of this process, for the record of a run."""
    return list(_said)


def printable(line: str) -> str:
    """A file's name or text may hold a line break, or characters that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    escaped = _CONTROL_CHARACTER.sub(lambda match: repr(match[0])[1:-1], line)
    return escaped.encode(encoding, "backslashreplace").decode(encoding)
