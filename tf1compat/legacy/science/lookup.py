"""Turns the tables' rows into the objects that legacy code gets."""

import contextlib
import functools
import importlib
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from tf1compat.errors import NotRestoredAttributeError
from tf1compat.legacy import missing, names
from tf1compat.legacy.names import TABLE
from tf1compat.legacy.removed_modules import RemovedModuleFinder
from tf1compat.legacy.science import callers
from tf1compat.legacy.science.adapters import Function


def changed_in_module(module: str, name: str, value: Any) -> Any:
    old = names.old_form(module, name, value)
    return _ModuleFunction(module, name, old, value) if isinstance(old, FunctionType) else old


def loaded_lazily(module: ModuleType, lazy: set[str], vary: Callable[[str], None], name: str, usual: Function) -> Any:
    """Answers for a changed name that its module makes only on first use."""
    if name not in lazy:
        return usual(name)
    vars(module)[name] = usual(name)
    vary(name)
    return getattr(module, name)


def changed_call(module: str, name: str, function: Function, todays: Function) -> Function:
    """What a call of `function` is to do. `todays` calls it without coming back here."""
    old = functools.cache(lambda: names.old_form(module, name, functools.wraps(function)(functools.partial(todays))))

    def call(*arguments: Any, **keywords: Any) -> Any:
        return (old() if callers.gets_old_behaviour() else todays)(*arguments, **keywords)

    return call


class _ModuleFunction:
    """Pickle would look a plain function up by its name, and refuse it on finding today's there."""

    def __init__(self, module: str, name: str, function: Function, todays: Function) -> None:
        functools.update_wrapper(self, function)
        self._place = module, name
        self._function = function
        self._todays = todays

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._function(*arguments, **keywords)

    def __eq__(self, other: object) -> bool:
        # Libraries such as numba look a function up in their tables of today's.
        return other is self._todays or (isinstance(other, _ModuleFunction) and other._place == self._place)

    def __hash__(self) -> int:
        return hash(self._todays)

    def __repr__(self) -> str:
        return repr(self._function)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_function, self._place


def _unpickle_function(module: str, name: str) -> Any:
    return changed_in_module(module, name, vars(importlib.import_module(module))[name])


def missing_from_module(module: str, name: str, usual: Callable[[str], Any]) -> Any:
    """Answers for a name that is not in a module's namespace. `usual` gives today's answer."""
    if not callers.gets_removed_names():
        return usual(name)
    if name in names.supplied_to(module):
        return names.supplied(module, name)
    try:
        return usual(name)
    except AttributeError:
        if name == "__path__" and any(each.startswith(f"{module}.") for each in TABLE.modules):
            # It was a package once, and Python looks for submodules only in packages.
            return []
        if name == "__all__":
            return public_names(module)
        if f"{module}.{name}" in TABLE.modules:
            return importlib.import_module(f"{module}.{name}")
        if reason := missing.explain(f"{module}.{name}"):
            raise NotRestoredAttributeError(reason) from None
        for source in () if name.startswith("_") else _sources(module):
            with contextlib.suppress(AttributeError):
                return getattr(source, name)
        raise


def public_names(module: str) -> list[str]:
    """What `import *` took from a module."""
    namespace = vars(importlib.import_module(module))
    listed = {*namespace.get("__all__", namespace), *names.supplied_to(module)}
    for source in TABLE.modules.get(module, ()):
        listed.update(names.old_form(source, "__all__", public_names(source)))
    return sorted(name for name in listed if not name.startswith("_"))


def _sources(module: str) -> list[ModuleType]:
    return [importlib.import_module(source) for source in TABLE.modules.get(module, ())]


def _is_removed(module: str) -> bool:
    return module in TABLE.modules and not names.is_redirected(module) and callers.gets_removed_names()


# Its modules stay empty, since `missing_from_module` has their names. An import fails if a source is not installed.
FINDER = RemovedModuleFinder(_is_removed, lambda module: _sources(module.__name__))
