"""Notes about a line of the user's code, where results may part from the old ones. `--strict` ends the run there."""

import contextlib
import gc
import io
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from tf1compat import origins
from tf1compat.messages import say

_given: set[tuple[origins.Place | None, str]] = set()
# Under `--strict`, the process that the user started. A note in one of its children ends it too.
_strict_process: int | None = None
_before_stopping: list[Callable[[], None]] = []


def note(message: str, place: origins.Place | None = None) -> None:
    """Says `message` once for each line. `place` defaults to the line of the user's code that is running."""
    place = place or origins.user_place()
    if (place, message) in _given:
        return
    _given.add((place, message))
    say(f"{place}: {message}" if place else message)
    if _strict_process is not None:
        say("--strict ends the run here.")
        _stop()


def be_strict(process: int | None = None) -> None:
    """Has the next note end this process, and with it `process` if this is a child of that one."""
    global _strict_process
    _strict_process = process or os.getpid()
    if process is None and sys.platform != "win32":
        signal.signal(signal.SIGUSR2, lambda *_: _stop())


def before_stopping(finish: Callable[[], None]) -> None:
    """Calls `finish` if `--strict` ends the run, which skips the exit handlers."""
    _before_stopping.append(finish)


def _stop() -> NoReturn:
    """An exception would not do: the script may catch it, or be in a thread or a `py_func`."""
    try:
        for finish in _before_stopping:
            finish()
        _flush_open_files()
        for child in multiprocessing.active_children():
            child.terminate()
        if _strict_process and _strict_process != os.getpid() and sys.platform != "win32":
            os.kill(_strict_process, signal.SIGUSR2)
    finally:
        os._exit(1)


def _flush_open_files() -> None:
    # A forked child holds copies of its parent's buffers, which the parent writes itself.
    candidates = gc.get_objects() if _strict_process == os.getpid() else []
    for stream in (sys.stdout, *(each for each in candidates if issubclass(type(each), io.IOBase))):
        with contextlib.suppress(Exception):
            stream.flush()
