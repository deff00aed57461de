"""Loads the modules behind TensorFlow's public names only when a name is first used.

TensorFlow's API modules are generated, and are little but lists of `from ... import ...` lines, which together load
two thousand modules. Here those lines become a table, and the rest of each file runs as it is.
"""

import contextlib
import functools
import importlib
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import PurePath
from types import ModuleType
from typing import Any

import wrapt

from tf1compat.patching import patch, surround
from tf1compat.runtime import garbage

_OPS = "tensorflow.python.framework.ops"
# These look up what a module registers as it loads. A saved model may name anything.
_LOOKUPS = (
    "tensorflow.python.framework.type_spec_registry:lookup",
    "tensorflow.python.util.tf_export:get_symbol_from_name",
)
# TensorFlow imported these, so a script got away with importing only their packages.
_TAKEN_FOR_GRANTED = ("multiprocessing.pool", "urllib.request")

# The generator marks a function or class with its line. A submodule has no mark.
_GENERATED_IMPORT = re.compile(
    r"^from (tensorflow\._api[\w.]*) import (\w+)$|^from ([\w.]+) import (\w+)(?: as (\w+))? # line: \d+$", re.MULTILINE
)


class _Exports:
    """The names of one API module that are still to be imported."""

    def __init__(self, module: ModuleType, source: str) -> None:
        self._module = module
        self._submodules: dict[str, str] = {}
        self._members: dict[str, tuple[str, str]] = {}
        for package, child, holder, member, alias in _GENERATED_IMPORT.findall(source):
            if child:
                self._submodules[child] = f"{package}.{child}"
            else:
                self._members[alias or member] = holder, member

    def get(self, name: str) -> Any:
        if name in self._members:
            holder, member = self._members[name]
            with garbage.only_newest_searched():
                value = getattr(importlib.import_module(holder), member)
        elif name in self._submodules:
            value = importlib.import_module(self._submodules[name])
        elif name == "__all__":
            return self.public_names()
        else:
            raise AttributeError(f"module {self._module.__name__!r} has no attribute {name!r}")
        return vars(self._module).setdefault(name, value)

    def names(self) -> list[str]:
        return sorted({*vars(self._module), *self._submodules, *self._members})

    def public_names(self) -> list[str]:
        return [name for name in self.names() if not name.startswith("_")]

    def load_all(self) -> None:
        for name in (*self._submodules, *self._members):
            self.get(name)


_incomplete: list[_Exports] = []


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        source = self.get_source(self.name) or ""
        exports = _Exports(module, source)
        vars(module).update(__getattr__=exports.get, __dir__=exports.names)
        exec(compile(_GENERATED_IMPORT.sub("", source), self.path, "exec"), vars(module))
        if type(listed := vars(module).get("__all__")) is list:
            listed[:] = sorted({*listed, *exports.public_names()})
        _incomplete.append(exports)


class _KerasLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        with garbage.making_permanent_objects():
            super().exec_module(module)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        is_api = name.partition(".")[0] == "tensorflow" and not name.startswith("tensorflow.python.")
        if not is_api and name != "tf_keras":
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or type(spec.loader) is not SourceFileLoader:
            return None
        if name == "tf_keras":
            spec.loader = _KerasLoader(name, spec.loader.path)
        elif name == "tensorflow" or "_api" in PurePath(spec.loader.path).parts:
            spec.loader = _Loader(name, spec.loader.path)
        return spec


def install() -> None:
    # Other finders, such as the one for hooks after an import, must still get their turn.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder())
    reason = "reading the signatures of 1,400 raw ops can wait until one is called"
    wrapt.register_post_import_hook(lambda _: patch(f"{_OPS}:kwarg_only", reason, _on_first_call), _OPS)


@contextlib.contextmanager
def sharing_type_names() -> Iterator[None]:
    """The wrapper of each op has type variables over the same few names, and Python 3.11 compiles each name anew."""

    def remembering(check: Callable[..., Any]) -> Callable[..., Any]:
        for_names = functools.cache(check)
        return lambda kind, *rest, **options: (for_names if type(kind) is str else check)(kind, *rest, **options)

    with contextlib.ExitStack() as stack:
        if sys.version_info < (3, 12):
            stack.callback(patch("typing:_type_check", "TensorFlow loads sooner", remembering))
        yield


def _on_first_call(decorate: Callable[..., Any]) -> Callable[..., Any]:
    def decorate_later(function: Callable[..., Any]) -> Callable[..., Any]:
        decorated: list[Callable[..., Any]] = []

        @functools.wraps(function)
        def raw_op(*arguments: Any, **keywords: Any) -> Any:
            if not decorated:
                decorated.append(decorate(function))
            return decorated[0](*arguments, **keywords)

        return raw_op

    return decorate_later


def make_up_for_unloaded() -> None:
    """Call once TensorFlow has been imported."""
    for name in _TAKEN_FOR_GRANTED:
        importlib.import_module(name)
    for lookup in _LOOKUPS:
        surround(lookup, "what it looks for may not have loaded yet", _after_loading_all)


def load_all() -> None:
    with garbage.only_newest_searched():
        while _incomplete:
            _incomplete.pop().load_all()


def _after_loading_all(lookup: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    load_all()
    return lookup(*arguments, **keywords)
