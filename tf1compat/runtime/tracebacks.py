"""Keeps tf1compat's frames out of what a script's errors show. TF1COMPAT_FRAMES=1 leaves them in."""

import contextlib
import importlib
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from types import FrameType, TracebackType

from tf1compat import origins
from tf1compat.messages import say
from tf1compat.patching import patch

_IMPORT_HOOKS = os.path.join("wrapt", "importer.py")
_FRAME_TEXT = re.compile(r'^ *File "(.+)", line \d+, in .*\n(?: {4,}(?! |File "|Node: ).*\n)*', re.MULTILINE)

# The files whose frames lie beneath the script: the console script, or `runpy`.
_launcher_files: set[str] = set()


def remember_launcher(frame: FrameType | None) -> None:
    """Counts `frame` and its callers as ours."""
    while frame is not None:
        _launcher_files.add(frame.f_code.co_filename)
        frame = frame.f_back


def hide_file(path: str) -> None:
    """Counts a library's file as ours, since it only runs the script for us."""
    _launcher_files.add(path)


def passed_through_script(error: BaseException) -> bool:
    """Whether the script was running when `error` was raised, so that its line is worth showing."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(not _is_ours(frame.f_code.co_filename) for frame in frames) and bool(_launcher_files)


def _is_hidden(path: str) -> bool:
    return _is_ours(path) and os.environ.get("TF1COMPAT_FRAMES") != "1"


def _is_ours(path: str) -> bool:
    # Python hides its import machinery too, but only when no frame of ours interrupts it.
    machinery = path.startswith("<frozen importlib.") or path == importlib.__file__ or path.endswith(_IMPORT_HOOKS)
    return machinery or path.startswith(origins.PACKAGE_FOLDER) or path in _launcher_files


def drop_own_frames(error: BaseException) -> None:
    """Takes our frames out of the traceback of `error`, and of the errors that led to it."""
    pending: list[BaseException | None] = [error]
    seen = set()
    while pending:
        current = pending.pop()
        if current is None or id(current) in seen:
            continue
        seen.add(id(current))
        pending += [current.__cause__, current.__context__]
        kept = []
        entry = current.__traceback__
        while entry is not None:
            if not _is_hidden(entry.tb_frame.f_code.co_filename):
                kept.append(entry)
            entry = entry.tb_next
        for previous in reversed(kept):
            entry = TracebackType(entry, previous.tb_frame, previous.tb_lasti, previous.tb_lineno)
        current.__traceback__ = entry


@contextlib.contextmanager
def cleaning_uncaught_errors() -> Iterator[None]:
    """The interpreter reports what the block raises, and so ends just as it would under `python script.py`."""
    try:
        yield
    except BaseException:
        _clean_uncaught_errors()
        raise


def _clean_uncaught_errors() -> None:
    """Wraps the present `sys.excepthook`, which may be the script's own, and follows it with any hint."""
    from tf1compat.runtime.hints import hint_for  # It loads the tables, which `--help` can do without.

    def wrap(show: Callable[..., None]) -> Callable[..., None]:
        def excepthook(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
            drop_own_frames(error)
            sys.last_traceback = error.__traceback__
            show(kind, error, error.__traceback__)
            if hint := hint_for(error):
                say(hint)

        return excepthook

    patch("sys:excepthook", "an uncaught error is shown without our frames", wrap)


def clean_op_errors() -> None:
    """TensorFlow's errors quote, as text, the stack that built the failing op."""

    def wrap(describe: Callable[[BaseException], str]) -> Callable[[BaseException], str]:
        return lambda error: _FRAME_TEXT.sub(lambda frame: "" if _is_hidden(frame[1]) else frame[0], describe(error))

    patch(
        "tensorflow.python.framework.errors_impl:OpError.__str__",
        "the stack that built a failing op is shown without our frames",
        wrap,
    )
