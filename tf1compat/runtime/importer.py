"""Gives legacy code the modules of TensorFlow 1.15 and Keras 2.2, however it spells the import.

A finder on `sys.meta_path` cannot do this: it is not asked again once a module is loaded, and it
does not know who is importing. So the import functions are wrapped, and `sys.modules` keeps the
real TensorFlow and Keras for everyone else.
"""

import functools
import importlib
import importlib.util
import sys
from collections.abc import Callable, Mapping, Sequence
from types import FrameType, ModuleType
from typing import Any

from tf1compat import origins
from tf1compat.legacy import python2
from tf1compat.legacy.keras import real
from tf1compat.legacy.names import is_redirected
from tf1compat.legacy.views import import_view
from tf1compat.patching import patch
from tf1compat.runtime import lazy_libraries, startup
from tf1compat.runtime.tracebacks import drop_own_frames


def install() -> None:
    reason = "legacy code that imports TensorFlow or Keras gets their old API"
    patch("builtins:__import__", reason, _wrap_import)
    patch("importlib:__import__", reason, _wrap_import)
    patch("importlib:import_module", reason, _wrap_import_module)


def _wrap_import(original: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
    @functools.wraps(original)
    def __import__(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        try:
            if level or not isinstance(name, str) or not _gets_a_view(name, sys._getframe().f_back):
                may_wait = isinstance(name, str) and name in lazy_libraries.WAITING
                if may_wait and (stand_in := lazy_libraries.stand_in(name, globals, fromlist)) is not None:
                    return stand_in
                if not level and type(globals) is dict and python2.MARK in globals:
                    from tf1compat.legacy.python2.runtime import modules

                    todays = functools.partial(original, name, globals, locals, fromlist)
                    return _after_import(modules.imported(todays, name, globals, fromlist))
                return _after_import(original(name, globals, locals, fromlist, level))
            view = import_view(name, fromlist or ())
            if fromlist:
                return view
            # An import statement passes None here; any other caller may read `sys.modules` next.
            if fromlist is not None:
                _register(name, view)
            return import_view(name.partition(".")[0])
        except BaseException as error:
            drop_own_frames(error)
            raise

    return __import__


def _wrap_import_module(original: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
    @functools.wraps(original)
    def import_module(name: str, package: str | None = None) -> ModuleType:
        try:
            absolute = importlib.util.resolve_name(name, package) if package else name
            if _gets_a_view(absolute, sys._getframe().f_back):
                return import_view(absolute)
            return _after_import(original(name, package))
        except BaseException as error:
            drop_own_frames(error)
            raise

    return import_module


def _gets_a_view(name: str, caller: FrameType | None) -> bool:
    """Whether `caller` gets the old module of that name. First loads what this import must find loaded."""
    if name.startswith("tf1compat.legacy.keras.") and origins.is_legacy_caller(caller):
        # A pickle names this module. The hook on tf-keras may use it, and must not find it half imported.
        importlib.import_module("tf_keras")
    if not is_redirected(name):
        return False
    if origins.is_legacy_caller(caller):
        return not (name.partition(".")[0] == "keras" and real.is_in_use()) and startup.run()
    if name.partition(".")[0] == "tensorflow" and "tensorflow" not in sys.modules:
        startup.run()
    return False


def _after_import(module: ModuleType) -> ModuleType:
    if startup.is_put_off:
        startup.run()
    return module


def _register(name: str, view: ModuleType) -> None:
    """Makes `sys.modules[name]` exist, as `pickle` expects, without hiding a real module from native code."""
    try:
        importlib.import_module(name)
    except ImportError:
        sys.modules[name] = view
