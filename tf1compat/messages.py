"""What tf1compat says while a script runs."""

import contextlib
import sys

_MAX_KEPT = 1_000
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
