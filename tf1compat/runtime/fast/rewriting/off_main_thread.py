"""Keeps the graph optimizer off the main thread, where Python runs signal handlers.

Inside our callback, Ctrl-C would be lost, and a handler that saves a checkpoint would wait for the optimizer for ever.
"""

import os
import queue
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from tf1compat.runtime.fast import process

_Result = TypeVar("_Result")
_Jobs = queue.SimpleQueue[Callable[[], None]]

# A thread is used again, since each new one slows the optimizer down. A signal's handler may need a second.
_idle_threads: list[_Jobs] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle_threads.clear)


def optimizing(call: Callable[..., _Result], *arguments: Any) -> _Result:
    """Makes a call that may optimize a graph."""
    is_main = threading.current_thread() is threading.main_thread() and not sys.is_finalizing()
    if not is_main or (jobs := _idle_thread()) is None:
        return call(*arguments)
    results: list[_Result] = []
    errors: list[BaseException] = []
    has_ended = threading.Event()

    # A `Future` would put its own frames into the traceback of the script's error.
    def keep_outcome() -> None:
        try:
            results.append(call(*arguments))
        except BaseException as error:
            errors.append(error)
        _idle_threads.append(jobs)
        has_ended.set()

    jobs.put(keep_outcome)
    try:
        has_ended.wait()
    finally:
        has_ended.wait()  # as ever, a handler's exception reaches the script only after the run
    if errors:
        raise errors.pop()
    return results.pop()


def _idle_thread() -> _Jobs | None:
    """None once Python is exiting, and starts no more threads."""
    if _idle_threads:
        return _idle_threads.pop()
    # Another thread cannot reuse what this one has freed, such as the copies made while building the graph.
    process.release_freed_memory()
    jobs = _Jobs()
    try:
        threading.Thread(target=_serve, args=[jobs], name="tf1compat-optimizing", daemon=True).start()
    except RuntimeError:
        return None
    return jobs


def _serve(jobs: _Jobs) -> None:
    while True:
        jobs.get()()
