"""Has a warning name the line that caused it, where Python would name the wrapper of ours that stands in between."""

import os
import sys
import warnings
from collections.abc import Callable
from types import FrameType

from tf1compat.patching import patch

_OUR_FOLDER = os.path.join(os.path.dirname(__file__), "")


def install() -> Callable[[], None]:
    return patch("warnings:_showwarnmsg", "a warning from NumPy names the caller's line", _at_callers_line)


def _at_callers_line(show: Callable[[warnings.WarningMessage], None]) -> Callable[[warnings.WarningMessage], None]:
    def show_at_caller(warning: warnings.WarningMessage) -> None:
        frame: FrameType | None = sys._getframe(1)
        if not warning.filename.startswith(_OUR_FOLDER):
            return show(warning)
        while frame is not None and frame.f_code.co_filename != warning.filename:
            frame = frame.f_back
        while frame is not None and frame.f_code.co_filename.startswith(_OUR_FOLDER):
            # Python would take the next caller's warning for a repeat of this one.
            frame.f_globals.get("__warningregistry__", {}).clear()
            frame = frame.f_back
        if frame is None:
            return show(warning)
        module, shown = frame.f_globals.get("__name__"), frame.f_globals.setdefault("__warningregistry__", {})
        path, line = frame.f_code.co_filename, frame.f_lineno
        return warnings.warn_explicit(warning.message, warning.category, path, line, str(module), shown)

    return show_at_caller
