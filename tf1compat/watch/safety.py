"""Keeps a fault in the recording from ending the training that it records."""

from types import TracebackType

from tf1compat.messages import say


class Fuse:
    """Encloses our own work inside the script's calls. It reports the first error, and does not raise it."""

    def __init__(self) -> None:
        self.is_blown = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        if not isinstance(error, Exception):
            return False
        while traceback and traceback.tb_next:
            traceback = traceback.tb_next
        if not self.is_blown and traceback:
            place = f"{traceback.tb_frame.f_code.co_filename}:{traceback.tb_lineno}"
            say(f"recording stops here, on an unexpected {error!r} at {place}. The script goes on.")
        self.is_blown = True
        return True
