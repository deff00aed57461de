"""Defers Ctrl-C and SIGTERM until the current step is finished and saved."""

import contextlib
import signal
from collections.abc import Iterator
from dataclasses import dataclass

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Interrupted(KeyboardInterrupt):
    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


@dataclass
class Interruption:
    signal_number: int | None = None


@contextlib.contextmanager
def deferred() -> Iterator[Interruption]:
    """Notes the first signal. A second one ends the process at once, which a run can also be resumed from."""
    interruption = Interruption()

    def note(number: int, frame: object) -> None:
        interruption.signal_number = number
        signal.signal(number, signal.SIG_DFL)

    previous = {number: signal.signal(number, note) for number in _SIGNALS}
    try:
        yield interruption
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
