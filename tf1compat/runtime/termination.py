"""Lets the log be finished when a signal arrives, and the signal still end the process as it would have."""

import atexit
import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator

# Python runs a handler only between bytecodes, so never while a run is blocked on an empty queue.
_SECONDS_FOR_HANDLER_TO_START = 2

_handlers: list[object] = []


def keep_interrupt_status() -> None:
    """Python ends by SIGINT after an uncaught Ctrl-C, which is what stops a shell's loop over runs.

    It forgets to if an exit handler evaluates a string, as drawing the plot does. Raising the
    interrupt from a string reminds it.
    """

    @atexit.register
    def remind() -> None:
        if getattr(sys, "last_type", None) is KeyboardInterrupt:
            with contextlib.suppress(KeyboardInterrupt):
                exec("raise KeyboardInterrupt")


def before_sigterm(finish: Callable[[], None]) -> None:
    """Does nothing if the script handles SIGTERM itself. A handler that it sets later replaces ours."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        return

    def handle(number: int, frame: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a second one kills at once
        try:
            finish()
        finally:
            signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGTERM, handle)
    _handlers.append(handle)
    if sys.platform != "win32":
        _start_watchdog(handle, finish)


@contextlib.contextmanager
def sigterm_put_off() -> Iterator[None]:
    """A pool ends its workers with SIGTERM, which may find one already finishing its log."""
    handler = signal.getsignal(signal.SIGTERM)
    if threading.current_thread() is not threading.main_thread() or handler not in _handlers:
        yield
        return
    received = []
    signal.signal(signal.SIGTERM, lambda *_: received.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)
        if received:
            signal.raise_signal(signal.SIGTERM)


def _start_watchdog(handler: Callable[..., None], finish: Callable[[], None]) -> None:
    receiver, sender = os.pipe()
    os.set_blocking(sender, False)
    if (previous := signal.set_wakeup_fd(sender, warn_on_full_buffer=False)) != -1:
        signal.set_wakeup_fd(previous)  # an event loop needs it more
        return

    def watch() -> None:
        with contextlib.suppress(OSError):
            while received := os.read(receiver, 64):
                if signal.SIGTERM in received and signal.getsignal(signal.SIGTERM) is handler:
                    time.sleep(_SECONDS_FOR_HANDLER_TO_START)
                    if signal.getsignal(signal.SIGTERM) is handler:
                        try:
                            finish()
                        finally:
                            os._exit(128 + signal.SIGTERM)

    def leave_child_alone() -> None:
        # A pool ends its workers with SIGTERM, which must neither wait for a handler nor reach our pipe.
        if (current := signal.set_wakeup_fd(-1)) not in (sender, -1):
            signal.set_wakeup_fd(current)
        if signal.getsignal(signal.SIGTERM) is handler:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)

    os.register_at_fork(after_in_child=leave_child_alone)
    threading.Thread(target=watch, name="tf1compat-sigterm", daemon=True).start()
