"""Gives a module or class attributes that only some callers see. All others get the library's own object or error."""

import functools
import importlib
import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

from tf1compat.patching.compiled import assign
from tf1compat.patching.registry import ABSENT, record


def extend_module(module: ModuleType, reason: str, find: Callable[[str, Callable[[str], Any]], Any]) -> None:
    """Has `find(name, usual)` answer for the names that `module` lacks. `usual(name)` is the module's own answer."""

    def refuse(name: str) -> Any:
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    record(f"{module.__name__}:__getattr__", reason, vars(module).get("__getattr__", ABSENT))
    usual = vars(module).get("__getattr__", refuse)
    vars(module)["__getattr__"] = lambda name: find(name, usual)


def vary_in_module(
    module: ModuleType, name: str, reason: str, replace: Callable[[Any], Any], applies: Callable[[], bool]
) -> None:
    """Makes `module.name` give `replace(its present value)` whenever `applies()`."""
    if not isinstance(module, _VariedModule):
        module.__class__ = type("module", (_VariedModule,), {})
    setattr(type(module), name, _ModuleAttribute(name, vars(module)[name], replace, applies))
    record(f"{module.__name__}:{name}", reason, vars(module)[name])


def vary_in_class(
    owner: type, name: str, reason: str, replace: Callable[[Any], Any], applies: Callable[[], bool]
) -> None:
    """The same for a method or property. The present value is ABSENT if the class has none."""
    original = inspect.getattr_static(owner, name, ABSENT)
    set_in_class(owner, name, reason, _ClassAttribute(name, original, replace, applies))


def set_in_class(owner: type, name: str, reason: str, descriptor: Any) -> None:
    """Lets `descriptor` answer for an attribute, even of a class written in C."""
    original = inspect.getattr_static(owner, name, ABSENT)
    if assign(owner, name, descriptor):
        record(f"{owner.__module__}:{owner.__qualname__}.{name}", reason, original)


class _VariedModule(ModuleType):
    def __reduce__(self) -> tuple[Any, ...]:
        # cloudpickle and dill know a module only by its exact type.
        return importlib.import_module, (self.__name__,)


class _Attribute:
    def __init__(self, name: str, original: Any, replace: Callable[[Any], Any], applies: Callable[[], bool]) -> None:
        self._name = name
        self._original = original
        self._replace = replace
        self._applies = applies

    @functools.cached_property
    def _replacement(self) -> Any:
        return self._replace(self._original)


class _ModuleAttribute(_Attribute):
    """The value stays in the module's namespace, where the library's own code and assignments to it find it."""

    def __get__(self, module: ModuleType | None, owner: type | None = None) -> Any:
        if module is None:
            return self
        value = module.__dict__.get(self._name, ABSENT)
        if value is ABSENT:
            raise AttributeError(self._name)
        return self._replacement if value is self._original and self._applies() else value

    def __set__(self, module: ModuleType, value: Any) -> None:
        # A script that puts back what it read earlier must not hand the replacement to everyone.
        was_read_here = value is vars(self).get("_replacement", ABSENT)
        vars(module)[self._name] = self._original if was_read_here else value

    def __delete__(self, module: ModuleType) -> None:
        del vars(module)[self._name]


class _ClassAttribute(_Attribute):
    def __get__(self, instance: Any, owner: type) -> Any:
        if self._applies():
            return self._replacement.__get__(instance, owner)
        if self._original is not ABSENT:
            return self._original.__get__(instance, owner)
        if instance is None:
            # Libraries read every name that `dir` lists for a class.
            return self
        raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
