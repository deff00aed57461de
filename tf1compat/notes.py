"""Notes about a line of the user's code, where results may part from the old ones. `--strict` ends the run there."""

import contextlib
import gc
import io
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import NoReturn

from tf1compat import origins
from tf1compat.messages import say

_SECONDS_FOR_SUPERVISOR = 2

_given: set[tuple[origins.Place | None, str]] = set()
_is_strict = False
# The process that the user started, if the run may be stopped. A stop in one of its children ends it too.
_first_process: int | None = None
# The process that allowed it, as opposed to a fork of that one.
_own_process: int | None = None
_supervisor: int | None = None
_before_stopping: list[Callable[[], None]] = []


def note(message: str, place: origins.Place | None = None) -> None:
    """Says `message` once for each line. `place` defaults to the line of the user's code that is running."""
    place = place or origins.user_place()
    if (place, message) in _given:
        return
    _given.add((place, message))
    say(f"{place}: {message}" if place else message)
    if _is_strict:
        say("--strict ends the run here.")
        stop()


def be_strict(process: int | None = None) -> None:
    """Has the next note end this process, and with it `process` if this is a child of that one."""
    global _is_strict
    _is_strict = True
    allow_stopping(process)


def allow_stopping(process: int | None = None) -> None:
    """Has `stop` also end `process`, if this is a child of that one."""
    global _first_process, _own_process
    _first_process, _own_process = process or os.getpid(), os.getpid()
    if process is None and sys.platform != "win32":
        signal.signal(signal.SIGUSR2, lambda *_: stop())


def report_stops_to(supervisor: int | None) -> None:
    """Has `stop` tell `supervisor`, which then ends the whole command that this process is a part of."""
    global _supervisor
    _supervisor = supervisor


def before_stopping(finish: Callable[[], None]) -> None:
    """Calls `finish` if `stop` ends the run, which skips the exit handlers."""
    _before_stopping.append(finish)


def stop() -> NoReturn:
    """Ends the run with status 1. The script could catch an exception, or be in a thread or a `py_func`."""
    try:
        for finish in _before_stopping:
            finish()
        _flush_open_files()
        for child in multiprocessing.active_children():
            child.terminate()
        if _first_process and _first_process != os.getpid() and sys.platform != "win32":
            os.kill(_first_process, signal.SIGUSR2)
        elif _supervisor:
            os.kill(_supervisor, signal.SIGUSR2)
            # If we ended first, a shell would start its next line.
            time.sleep(_SECONDS_FOR_SUPERVISOR)
    finally:
        os._exit(1)


def _flush_open_files() -> None:
    # A forked child holds copies of its parent's buffers, which the parent writes itself.
    candidates = gc.get_objects() if _own_process == os.getpid() else []
    for stream in (sys.stdout, *(each for each in candidates if issubclass(type(each), io.IOBase))):
        with contextlib.suppress(Exception):
            stream.flush()
