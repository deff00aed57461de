"""What tf1compat says while a script runs."""

import contextlib
import sys


def say(message: str) -> None:
    """Writes one note to standard error. Standard output and `logging` belong to the script."""
    # The script may have closed or removed the stream, and a note is not worth its training.
    with contextlib.suppress(AttributeError, OSError, RuntimeError, ValueError):
        sys.stderr.write(f"tf1compat: {message}\n")
        sys.stderr.flush()
