"""Decides who gets the old scientific stack.

A removed name can only turn an error into a result, so all legacy code gets those. A changed behaviour could mislead
a library written for today's NumPy, so of the installed files only those that import TensorFlow or Keras get it.
"""

import enum
import functools
import re
import sys
from pathlib import Path
from types import FrameType

from tf1compat import origins
from tf1compat.legacy.science import switch

# These are today's, wherever they are installed.
_CURRENT_PACKAGES = {"PIL", "h5py", "matplotlib", "mpl_toolkits", "numpy", "pandas", "pylab", "scipy", "sklearn"}
_IMPORTS_TENSORFLOW = re.compile(rb"^\s*(?:import|from)\s+(?:tensorflow|keras)\b", re.MULTILINE)
# Code that stands between a caller and what it asked for: our hooks and wrappers, and AutoGraph's.
_GO_BETWEEN_FUNCTIONS = {"__import__", "import_module", "find_spec"}
_PYTHON_2_HELPERS = "arithmetic attributes containers library modules ordering pickles printing"
_GO_BETWEEN_MODULES = {
    "tensorflow.python.autograph.impl.api",
    "tensorflow.python.autograph.operators.py_builtins",
    "tf1compat.legacy.names",
    *(f"tf1compat.legacy.python2.runtime.{name}" for name in _PYTHON_2_HELPERS.split()),
    "tf1compat.legacy.removed_modules",
    "tf1compat.legacy.signatures",
    "tf1compat.legacy.science.adapters",
    "tf1compat.legacy.science.list_indices",
    "tf1compat.legacy.science.lookup",
    "tf1compat.legacy.science.restored.numpy_operators",
    "tf1compat.legacy.science.restored.numpy_reductions",
    "tf1compat.legacy.science.restored.numpy_ufuncs",
    "tf1compat.patching.by_caller",
    "wrapt.importer",
}


class _Kind(enum.Enum):
    GO_BETWEEN = enum.auto()
    CURRENT = enum.auto()
    INSTALLED = enum.auto()
    OLD = enum.auto()


# The same members as plain names, which are several times quicker to read.
_GO_BETWEEN, _CURRENT, _INSTALLED, _OLD = _Kind
# By path, for the files that are of one kind throughout. This is the quick way, which nearly every frame takes.
_kinds_of_files: dict[str, _Kind] = {}
_kinds_of_functions: dict[tuple[str, str, object], _Kind] = {}


def gets_removed_names() -> bool:
    return _caller() is not _CURRENT


def gets_old_behaviour() -> bool:
    return switch.is_on and _caller() is _OLD


def _caller() -> _Kind:
    try:
        # Frames 1 and 2 are the question above, and the go-between that asks it.
        frame: FrameType | None = sys._getframe(3)
    except ValueError:  # compiled code has called, in a thread of its own
        return _CURRENT
    while frame is not None:
        kind = _kinds_of_files.get(frame.f_code.co_filename) or _kind_of(frame)
        if kind is not _GO_BETWEEN:
            return kind
        frame = frame.f_back
    return _CURRENT


def _kind_of(frame: FrameType) -> _Kind:
    path, module = frame.f_code.co_filename, frame.f_globals.get("__name__")
    place = path, frame.f_code.co_name, module
    kind = _kinds_of_functions.get(place) or _kinds_of_functions.setdefault(place, _classify(frame))
    may_hold_import_hooks = str(module).startswith("tf1compat.") and module not in _GO_BETWEEN_MODULES
    if path == frame.f_globals.get("__file__") and not may_hold_import_hooks:
        _kinds_of_files[path] = kind
    return kind


def _classify(frame: FrameType) -> _Kind:
    path, module = frame.f_code.co_filename, frame.f_globals.get("__name__")
    if not isinstance(module, str):
        # Text given to `exec` with a namespace of its own, as SciPy does to copy NumPy's names.
        return _GO_BETWEEN
    package = module.partition(".")[0]
    is_import_hook = package == "tf1compat" and frame.f_code.co_name in _GO_BETWEEN_FUNCTIONS
    if is_import_hook or module in _GO_BETWEEN_MODULES or origins.is_standard_library(path):
        return _GO_BETWEEN
    if package in _CURRENT_PACKAGES or not origins.is_legacy_namespace(frame.f_globals):
        return _CURRENT
    is_old = not origins.is_installed(path) or origins.is_of_old_library(module) or _imports_tensorflow(path)
    return _OLD if is_old else _INSTALLED


@functools.cache
def _imports_tensorflow(path: str) -> bool:
    try:
        return bool(_IMPORTS_TENSORFLOW.search(Path(path).read_bytes()))
    except OSError:
        return False
