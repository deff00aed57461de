"""Runs set-up code when a module loads, so that a script pays only for the libraries that it uses."""

import importlib.util
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_waiting: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)


def when_imported(name: str, callback: Callable[[], None]) -> None:
    """Calls `callback` once the module `name` has loaded, before its importer sees it; at once if it already has."""
    if name in sys.modules:
        callback()
        return
    _waiting[name].append(callback)
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)


class _Finder(threading.local):
    """Finds nothing itself: it lets the other finders work, and wraps the loader of an awaited module."""

    asking: str | None = None

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _waiting or name == self.asking:
            return None
        outer, self.asking = self.asking, name
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.asking = outer
        if spec is not None and spec.loader is not None:
            loader: Any = _ReportingLoader(spec.loader)
            spec.loader = loader
        return spec


class _ReportingLoader:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._loader, attribute)

    def exec_module(self, module: ModuleType) -> None:
        spec = module.__spec__
        assert spec is not None
        spec.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        for callback in _waiting.pop(spec.name, ()):
            callback()


_finder = _Finder()
