"""The parts of `imp` with which scripts load a configuration or a model from a source file."""

import importlib.util
import os
import sys
import tokenize
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType
from typing import IO, Any

from tf1compat.source import loading

PY_SOURCE = 1
PKG_DIRECTORY = 5


def new_module(name: str) -> ModuleType:
    return ModuleType(name)


def load_source(name: str, pathname: str, file: IO[Any] | None = None) -> ModuleType:
    """Runs the file as the module `name`: in the module of that name, if one is loaded."""
    loader = SourceFileLoader(name, os.fspath(pathname))
    spec = importlib.util.spec_from_file_location(name, pathname, loader=loader)
    assert spec is not None
    is_new = name not in sys.modules
    module = sys.modules.setdefault(name, importlib.util.module_from_spec(spec))
    vars(module).update(__file__=loader.path, __loader__=loader, __spec__=spec)
    try:
        loading.with_transforms(spec).loader.exec_module(module)  # type: ignore[union-attr]
    except BaseException:
        if is_new:
            del sys.modules[name]
        raise
    return module


def find_module(name: str, path: list[str] | None = None) -> tuple[IO[Any] | None, str, tuple[str, str, int]]:
    spec = PathFinder.find_spec(name, path)
    if spec is None or spec.origin is None or not isinstance(spec.loader, SourceFileLoader):
        raise ImportError(f"No source file or package named {name!r}", name=name)
    if spec.submodule_search_locations:
        return None, os.path.dirname(spec.origin), ("", "", PKG_DIRECTORY)
    return tokenize.open(spec.origin), spec.origin, (".py", "r", PY_SOURCE)


def load_module(name: str, file: IO[Any] | None, filename: str, details: tuple[str, str, int]) -> ModuleType:
    return load_source(name, os.path.join(filename, "__init__.py") if details[2] == PKG_DIRECTORY else filename)
