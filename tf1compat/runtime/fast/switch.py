"""Whether the fast path is on. It imports no TensorFlow, so it can be set before that loads."""

is_on = True


def turn_off() -> None:
    """For the rest of the process: a script's own `activate()` must not undo `--nofast`."""
    global is_on
    is_on = False
