"""Keeps Python's garbage collector away from the objects that TensorFlow makes as it loads.

They are many and never garbage, yet searching them takes a third of a short run: as they load, and again at the exit.
"""

import atexit
import collections
import contextlib
import ctypes
import gc
import sys
import weakref
from collections.abc import Callable, Iterator
from types import ModuleType

from tf1compat import origins
from tf1compat.runtime.fast import switch

# Past this, telling the script's objects from TensorFlow's would take longer than it saves.
_MAX_EARLIER_OBJECTS = 300_000
_NEWEST_ONLY = (4_321, 10**9, 10**9)
_ON_OBJECT = ctypes.PYFUNCTYPE(None, ctypes.py_object)

_is_exit_handled = False
_is_frozen = False
# Each says whether TensorFlow holds something that must be finalized at the exit.
exit_checks: list[Callable[[], bool]] = []


def leave_tensorflow_to_the_system() -> None:
    """Call this first of all, so that every other exit handler runs ahead of ours."""
    global _is_exit_handled
    _is_exit_handled = True
    atexit.register(_finalize_script)


@contextlib.contextmanager
def only_newest_searched() -> Iterator[None]:
    """They are still in the processor's cache. With no search at all, garbage would be frozen with what it holds."""
    thresholds = gc.get_threshold()
    # Another thread may be in here too, and must be the one to restore them.
    is_first = thresholds[0] != _NEWEST_ONLY[0]
    gc.set_threshold(*_NEWEST_ONLY)
    try:
        yield
    finally:
        if is_first:
            gc.set_threshold(*thresholds)


@contextlib.contextmanager
def making_permanent_objects() -> Iterator[None]:
    global _is_frozen
    earlier = gc.get_objects() if _is_exit_handled and switch.is_on else []
    try:
        with only_newest_searched():
            yield
    finally:
        gc.freeze()
        _is_frozen = 0 < len(earlier) <= _MAX_EARLIER_OBJECTS
        if _is_frozen:
            _thaw(earlier)
        else:
            # This leaves them all in the oldest generation, unsearched.
            gc.unfreeze()
        # On Python 3.10 the list holds this very frame, and would keep every earlier object alive.
        earlier.clear()


def _thaw(objects: list[object]) -> None:
    """`gc.unfreeze` takes all or none. Tracking an object anew takes it out of the frozen generation."""
    for name in ("PyObject_GC_UnTrack", "PyObject_GC_Track"):
        collections.deque(map(_ON_OBJECT((name, ctypes.pythonapi)), map(ctypes.py_object, objects)), maxlen=0)


class _Witness:
    """Lives for as long as the namespace that holds it."""


def _finalize_script() -> None:
    """Frees the project's modules, as Python is about to, which closes the files that they left open.

    If one of them lives on, a frozen object may be what holds it, and so those must be collected too.
    """
    if not _is_frozen:
        return
    witnesses = [
        weakref.ref(vars(sys.modules.pop(name)).setdefault("__tf1compat_witness__", _Witness()))
        for name in list(sys.modules)
        if _is_of_project(sys.modules[name])
    ]
    gc.collect()
    if any(witness() for witness in witnesses) or any(check() for check in exit_checks):
        gc.unfreeze()


def _is_of_project(module: object) -> bool:
    if type(module) is not ModuleType or not origins.is_legacy_namespace(vars(module)):
        return False
    path = vars(module).get("__file__")
    is_library = not isinstance(path, str) or origins.is_standard_library(path) or origins.is_installed(path)
    return module is sys.modules.get("__main__") or not is_library
