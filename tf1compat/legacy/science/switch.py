"""Whether legacy code gets the old behaviour of NumPy and its neighbours. Their removed names do not depend on it."""

from collections.abc import Callable

is_on = True
_undoings: list[Callable[[], None]] = []


def turn_off() -> None:
    """For the rest of the process: a script's own `activate()` must not undo `--noold_behaviour`."""
    global is_on
    is_on = False
    while _undoings:
        _undoings.pop()()


def while_on(change: Callable[[], Callable[[], None]]) -> None:
    """Makes a change that all code in the process feels. `change` returns the function that undoes it."""
    if is_on:
        _undoings.append(change())
