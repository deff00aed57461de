"""What an import statement of Python 2 gave: a module beside the importing one, or one that has since gone."""

import functools
import importlib
import importlib.machinery
import pkgutil
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from tf1compat.legacy.python2 import MARK
from tf1compat.legacy.python2.names import RANDOM_METHODS, TABLE


def has_row(module: str, name: str) -> bool:
    return name in TABLE.moved.get(module, ()) or name in TABLE.adapted.get(module, ())


def old_member(module: str, name: str, todays: ModuleType) -> Any:
    if name in TABLE.moved.get(module, ()):
        return _resolved(TABLE.moved[module][name])
    return _adapted(TABLE.adapted[module][name], getattr(todays, name))


_resolved = functools.cache(pkgutil.resolve_name)


@functools.cache
def _adapted(adapters: str, value: Any) -> Any:
    for adapter in adapters.split():
        value = _resolved(adapter)(value)
    return value


class _View(ModuleType):
    """Reads and writes go to today's modules, except for the names that the table has."""

    def __init__(self, name: str, sources: Sequence[ModuleType]) -> None:
        super().__init__(name)
        vars(self)["_sources"] = sources

    def __getattr__(self, name: str) -> Any:
        from tf1compat.legacy.python2.runtime.attributes import attribute

        if name == "__all__":
            listed = [each for source in self._sources for each in getattr(source, "__all__", vars(source))]
            return [each for each in (*listed, *TABLE.moved.get(self.__name__, ())) if not each.startswith("_")]
        if name in TABLE.moved.get(self.__name__, ()):
            return old_member(self.__name__, name, self)
        for source in self._sources:
            if hasattr(source, name):
                return attribute(source, name) if _is_changed(source, name) else getattr(source, name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._sources[0], name, value) if self._sources else super().__setattr__(name, value)


def _is_changed(module: ModuleType, name: str) -> bool:
    return has_row(module.__name__, name) or (module is random and name in RANDOM_METHODS)


def imported(
    todays: Callable[..., ModuleType], name: str, namespace: Mapping[str, Any], members: Sequence[str] | None
) -> ModuleType:
    """For an absolute import in a translated module. `todays` is given the level."""
    top = name.partition(".")[0]
    package = sys.modules.get(namespace.get("__package__") or "")
    if package and "absolute_import" not in namespace[MARK] and _holds(package, top):
        return todays(1)
    if name in TABLE.modules and importlib.machinery.PathFinder.find_spec(name) is None:
        return _View(name, [importlib.import_module(each) for each in TABLE.modules[name]])
    module = todays(0)
    has_rows = module is random or name in TABLE.moved or name in TABLE.adapted
    if has_rows and any(each == "*" or _is_changed(module, each) for each in members or ()):
        return _View(name, [module])
    return module


def _holds(package: ModuleType, name: str) -> bool:
    spec = importlib.machinery.PathFinder.find_spec(name, list(getattr(package, "__path__", ())))
    # A folder without `__init__.py` was no package.
    return spec is not None and spec.origin is not None
