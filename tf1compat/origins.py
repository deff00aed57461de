"""Tells legacy code from native code, which is written for TensorFlow 2 and left alone."""

import contextlib
import csv
import functools
import glob
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from types import FrameType
from typing import Any, NamedTuple

from tf1compat.errors import UsageError

PACKAGE_FOLDER = os.path.join(os.path.dirname(__file__), "")
_STANDARD_LIBRARY = os.path.join(sysconfig.get_path("stdlib"), "")
_native_packages = {"keras", "tensorboard", "tensorflow", "tensorflow_estimator", "tf1compat", "tf_keras"}
# Package -> its folder. These are libraries, wherever they lie, but their imports give the old API.
_old_libraries: dict[str, str] = {}


class Place(NamedTuple):
    """A line of source. It prints as `FILE:LINE`, with a path from the working folder if the file lies below it."""

    file: str
    line: int

    @property
    def brief(self) -> str:
        """Without the file's folder."""
        return f"{os.path.basename(self.file)}:{self.line}"

    def __str__(self) -> str:
        try:
            return f"{self.file.removeprefix(os.path.join(os.getcwd(), ''))}:{self.line}"
        except OSError:  # the script has removed its working folder
            return f"{self.file}:{self.line}"


def add_native(packages: Iterable[str]) -> None:
    """Marks packages, with everything inside them, as native."""
    names = [packages] if isinstance(packages, str) else list(packages)
    for name in names:
        if not all(part.isidentifier() for part in name.split(".")):
            raise UsageError(f"{name!r} is not a package name: spell a native package as it is imported.")
    _native_packages.update(names)


def add_old_library(package: str, folder: str) -> None:
    _old_libraries[package] = os.path.join(folder, "")
    is_installed.cache_clear()


def is_of_old_library(module_name: str) -> bool:
    return module_name.partition(".")[0] in _old_libraries


def native_packages() -> list[str]:
    return sorted(_native_packages)


def is_native(module_name: str) -> bool:
    while module_name and module_name not in _native_packages:
        module_name = module_name.rpartition(".")[0]
    return bool(module_name)


@functools.cache
def is_installed(path: str) -> bool:
    """Whether a file belongs to an installed distribution, as opposed to the user's project."""
    if not {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep)):
        return True
    if path.startswith(tuple(_old_libraries.values())):
        return True
    # `pip install --target` can put one in any folder, even beside the project's own files.
    file = PurePath(os.path.normpath(path))
    return any(file.relative_to(folder).as_posix() in _files_installed_in(folder) for folder in file.parents)


@functools.cache
def _files_installed_in(folder: PurePath) -> frozenset[str]:
    """What the distributions in `folder` list as theirs. An editable install lists none of its source."""
    files: set[str] = set()
    for record in glob.glob(os.path.join(glob.escape(str(folder)), "*.dist-info", "RECORD")):
        with contextlib.suppress(OSError, ValueError, csv.Error), open(record, encoding="utf-8", newline="") as rows:
            files.update(row[0] for row in csv.reader(rows) if row)
    return frozenset(files)


def is_standard_library(path: str) -> bool:
    return path.startswith("<frozen ") or (path.startswith(_STANDARD_LIBRARY) and not is_installed(path))


def is_from_autograph(path: str) -> bool:
    return os.path.basename(path).startswith("__autograph_generated")


def is_legacy_namespace(namespace: Mapping[str, Any]) -> bool:
    """Whether these module globals belong to legacy code."""
    # Under `-m`, only the spec knows the real name of `__main__`.
    name = getattr(namespace.get("__spec__"), "name", None) or namespace.get("__name__")
    return not is_native(str(name)) or is_of_old_library(str(name))


def is_legacy_caller(frame: FrameType | None) -> bool:
    """Whether legacy code is behind a call. `mock`, `pydoc` and the like only act for their own caller."""
    while frame is not None and (is_standard_library(frame.f_code.co_filename) or _is_executed_text(frame)):
        frame = frame.f_back
    return frame is not None and is_legacy_namespace(frame.f_globals)


def running_modules() -> Iterator[str]:
    """The names of the modules whose top-level code this thread is running, the innermost first."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)) if frame.f_code.co_name == "<module>")
    return (str(frame.f_globals.get("__name__")) for frame in frames)


def user_place() -> Place | None:
    """The innermost running line of the user's project, or failing that, of an installed legacy package."""
    installed = None
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        path = frame.f_code.co_filename
        is_generated = _is_executed_text(frame) or is_from_autograph(path)
        if is_legacy_namespace(frame.f_globals) and not is_generated and not is_standard_library(path):
            if not is_installed(path):
                return Place(path, frame.f_lineno)
            installed = installed or Place(path, frame.f_lineno)
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__" and not is_generated:
            break  # beneath the script lies only our launcher
        frame = frame.f_back
    return installed


def _is_executed_text(frame: FrameType) -> bool:
    """Text given to `exec` outside any imported module belongs to whoever gave it. TensorFlow loads op wrappers so."""
    code = frame.f_code
    is_text = code.co_filename == "<string>" and code.co_name == "<module>"
    return is_text and frame.f_globals.get("__name__") not in sys.modules
