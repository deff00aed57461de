"""Runs a script or module as the interpreter itself would.

`runpy` puts the old `__main__` back when the script's last line has run, which breaks pickling
in its threads and exit handlers. Here the script stays `__main__` for good.
"""

import builtins
import functools
import importlib.util
import os
import pkgutil
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader, SourcelessFileLoader
from types import CodeType, ModuleType
from typing import Any

from tf1compat import origins
from tf1compat.errors import UsageError
from tf1compat.runtime import startup, tracebacks
from tf1compat.source import loading

# Runs the code, with `sys.argv`, `sys.path` and `__main__` already set for it.
Program = Callable[[], None]


def load_script(path: str, *arguments: str) -> Program:
    """Like `python PATH ARGUMENTS`: a source file, a compiled file, or a folder or zip with a `__main__.py`."""
    sys.argv = [path, *arguments]
    absolute = os.path.abspath(path)
    if (finder := pkgutil.get_importer(absolute)) is not None:
        set_first_path(absolute, always=True)
        spec = finder.find_spec("__main__")
        if spec is None:
            raise UsageError(f"{path} is a folder or archive with no __main__.py. Name the script to run.")
        return _load_spec(loading.with_transforms(spec))
    try:
        with open(absolute, "rb") as file:
            source = file.read()
    except OSError as error:
        raise UsageError(f"cannot open the script {path}: {error.strerror}.") from None
    set_first_path(os.path.dirname(os.path.realpath(absolute)))
    main = _new_main()
    vars(main).update(__file__=absolute, __cached__=None)
    if path.endswith(".pyc"):
        compiled = main.__loader__ = SourcelessFileLoader("__main__", absolute)
        return _program(main, compiled.get_code("__main__"))
    main.__loader__ = SourceFileLoader("__main__", absolute)
    return _program(main, loading.compile_script(absolute, source))


def load_module(name: str, *arguments: str) -> Program:
    """Like `python -m NAME ARGUMENTS`."""
    sys.argv = ["-m", *arguments]
    set_first_path(os.getcwd())
    spec = _find_module(name)
    if spec.submodule_search_locations is not None:
        spec = _find_module(f"{name}.__main__")
    sys.argv[0] = spec.origin or name
    return _load_spec(spec)


def source_of_module(name: str) -> str | None:
    """The file that `-m NAME` would run, found without importing anything. None unless it is the project's own."""
    for folder in (os.getcwd(), *sys.path[1:]):
        stem = os.path.join(folder, *name.split("."))
        for path in (os.path.join(stem, "__main__.py"), f"{stem}.py"):
            if os.path.isfile(path):
                return None if origins.is_installed(path) or origins.is_standard_library(path) else path
    return None


def _find_module(name: str) -> ModuleSpec:
    if not all(name.split(".")) or name.endswith(".py"):
        raise UsageError(f"-m takes a module's name, such as package.train, not {name!r}.")
    try:
        spec = importlib.util.find_spec(name)
    except ModuleNotFoundError as error:
        # An import that fails inside the package's `__init__` is the script's error, with its traceback.
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        spec = None
    if spec is None:
        raise UsageError(f"No module named {name}.")
    return spec


def _load_spec(spec: ModuleSpec) -> Program:
    loader: Any = spec.loader
    code = loader.get_code(spec.name) if hasattr(loader, "get_code") else None
    if code is None:
        raise UsageError(f"{spec.name} has no Python code to run.")
    main = _new_main()
    vars(main).update(
        __file__=spec.origin, __cached__=spec.cached, __loader__=loader, __package__=spec.parent, __spec__=spec
    )
    return _program(main, code)


def set_first_path(folder: str, always: bool = False) -> None:
    if not getattr(sys.flags, "safe_path", sys.flags.isolated):
        sys.path[0] = folder
    elif always:
        sys.path.insert(0, folder)


def _new_main() -> ModuleType:
    main = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={})
    return main


def _program(main: ModuleType, code: CodeType | None) -> Program:
    assert code is not None
    sys.modules["__main__"] = main
    if "__mp_main__" in sys.modules:
        # `multiprocessing` made this alias of the old `__main__`; objects sent back by children name it.
        sys.modules["__mp_main__"] = main
    startup.when_done(tracebacks.clean_op_errors)
    return functools.partial(exec, code, vars(main))
