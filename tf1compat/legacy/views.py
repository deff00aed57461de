"""The module objects that legacy code gets. Each looks its names up in today's modules, which stay as they are."""

import contextlib
import dis
import importlib
import importlib.util
import sys
from collections.abc import Iterable
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any

from tf1compat import origins
from tf1compat.errors import NotRestoredAttributeError, NotRestoredImportError
from tf1compat.legacy import missing, names, release
from tf1compat.legacy.names import TABLE

_ABSENT = object()
_views: dict[str, "ModuleView"] = {}
_old_forms: dict[Any, Any] = {}
_own_namespace = vars(ModuleType)["__dict__"].__get__


class ModuleView(ModuleType):
    """A public module. Like TensorFlow 1's generated API modules, it keeps assignments to itself."""

    __slots__ = ("_sources",)
    _sources: tuple[ModuleType, ...]

    def __init__(self, name: str, sources: tuple[ModuleType, ...]) -> None:
        super().__init__(name)
        object.__setattr__(self, "_sources", sources)
        # Scripts find TensorFlow's folder through `tf.__file__`.
        located = (sys.modules[name],) if name == "tensorflow" else sources
        namespace = _own_namespace(self)
        namespace.update(__spec__=ModuleSpec(name, None, is_package=True), __package__=name, __path__=[])
        for attribute in ("__doc__", "__file__", "__path__"):
            if located and hasattr(located[0], attribute):
                namespace[attribute] = getattr(located[0], attribute)

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "__all__":
            # Today's modules bind `tf` to TensorFlow 2, which `import *` would put in place of the script's own.
            return [name for name in _listing(self) if not name.startswith("_") and name != "tf"]
        came_later = release.lacks(f"{self.__name__}.{attribute}")
        value = _ABSENT if came_later and _is_probing(sys._getframe(1)) else _find(self, attribute)
        if value is _ABSENT:
            if reason := missing.explain(f"{self.__name__}.{attribute}"):
                raise NotRestoredAttributeError(reason)
            raise AttributeError(f"module {self.__name__!r} has no attribute {attribute!r}")
        if isinstance(value, property):  # a setting that changes, such as the session of Keras
            return value.__get__(self)
        if not (came_later or isinstance(self, PrivateModuleView)):
            _own_namespace(self)[attribute] = value
        return value

    def __setattr__(self, attribute: str, value: Any) -> None:
        row = TABLE.moved.get(self.__name__, {}).get(attribute)
        if row and isinstance(setting := names.supplied(self.__name__, attribute), property):
            setting.__set__(self, value)
        else:
            super().__setattr__(attribute, value)

    def __dir__(self) -> Iterable[str]:
        return [name for name in _listing(self) if not release.lacks(f"{self.__name__}.{name}")]

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        # For the likes of `tf.nn.__dict__[activation]`.
        namespace = _own_namespace(self)
        for name in self.__all__:
            namespace[name] = getattr(self, name)
        return namespace

    def __reduce__(self) -> tuple[Any, ...]:
        return import_view, (self.__name__,)


class PrivateModuleView(ModuleView):
    """A private module. Code reaches into one to change TensorFlow's state, so reads and writes go through."""

    __slots__ = ()

    def __setattr__(self, attribute: str, value: Any) -> None:
        holders = [source for source in self._sources if hasattr(source, attribute)]
        if holders:
            setattr(holders[0], attribute, value)
        else:
            super().__setattr__(attribute, value)

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        if len(self._sources) == 1 and self.__name__ not in TABLE.moved and not names.changed_in(self.__name__):
            return vars(self._sources[0])
        return _WritingThrough(self)


class CallableModuleView(ModuleView):
    """A module whose name was also that of a function."""

    __slots__ = ()

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return names.supplied(self.__name__, "__call__")(*arguments, **keywords)


def _is_probing(frame: FrameType) -> bool:
    """Whether code asks with `hasattr`. Other uses of a later name are let through, as libraries make them."""
    code = frame.f_code
    is_asking = "hasattr" in code.co_names and "CALL" in dis.opname[code.co_code[frame.f_lasti]]
    return is_asking and origins.is_legacy_namespace(frame.f_globals)


def forget() -> None:
    """For when the table has changed."""
    _views.clear()
    _old_forms.clear()


class _WritingThrough(dict[str, Any]):
    """The names of a view that joins several modules. Setting an item sets the attribute."""

    def __init__(self, view: ModuleView) -> None:
        super().__init__((name, getattr(view, name)) for name in _listing(view) if hasattr(view, name))
        self._view = view

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        setattr(self._view, name, value)


def import_view(name: str, members: Iterable[str] = ()) -> ModuleType:
    """The module `name` of TensorFlow 1.15. Raises an ImportError that explains if it or a member is not restored."""
    root, *parts = name.split(".")
    module: ModuleType = _view(TABLE.aliases.get(root, root))
    for part in parts:
        # A package may bind a submodule's name to a function in it, which an import path does not see.
        path = f"{module.__name__}.{part}"
        child = _view(path) if path in TABLE.modules else getattr(module, part, None)
        if not isinstance(child, ModuleType):
            if reason := missing.explain(path):
                raise NotRestoredImportError(reason, name=name)
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = child
    for member in members:
        # Python would replace our explanation with a bare "cannot import name".
        absent = member != "*" and not hasattr(module, member)
        if absent and (reason := missing.explain(f"{module.__name__}.{member}")):
            raise NotRestoredImportError(reason, name=name)
    return module


def _view(name: str, found: ModuleType | None = None) -> ModuleView:
    """The one view of `name`: over the modules in its table row, or else over `found`."""
    if name not in _views:
        sources = (found,) if found else tuple(map(importlib.import_module, TABLE.modules.get(name, ())))
        public = CallableModuleView if "__call__" in TABLE.moved.get(name, ()) else ModuleView
        _views.setdefault(name, (PrivateModuleView if names.is_private(name) else public)(name, sources))
    return _views[name]


def _find(view: ModuleView, attribute: str) -> Any:
    value = _todays(view, attribute)
    return _old_form(view.__name__, attribute, value) if attribute in names.changed_in(view.__name__) else value


def _old_form(module: str, attribute: str, function: Any) -> Any:
    """Made once for each function, so that synonyms such as `tf.nn.top_k` and `tf.math.top_k` stay one object."""
    key = function, TABLE.adapted.get(module, {}).get(attribute)
    if key not in _old_forms:
        old = names.old_form(module, attribute, function)
        # Pickle finds a function by these two, through this module's `__getattr__`.
        old.__module__, old.__qualname__ = __name__, f"{module}.{attribute}"
        # AutoGraph calls a function that has this attribute as it is, like TensorFlow's own.
        old.autograph_info__ = None
        _old_forms.setdefault(key, old)
    return _old_forms[key]


def __getattr__(name: str) -> ModuleType:
    if name not in names.REDIRECTED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_view(name)


def _todays(view: ModuleView, attribute: str) -> Any:
    """The object that stands for `attribute` today, or _ABSENT."""
    name = f"{view.__name__}.{attribute}"
    if name in TABLE.aliases:
        return import_view(TABLE.aliases[name])
    if attribute in names.supplied_to(view.__name__):
        return names.supplied(view.__name__, attribute)
    if name in TABLE.modules:
        return _view(name)
    private = isinstance(view, PrivateModuleView)
    for source in view._sources:
        if _is_ours(source) and attribute not in _names_in(source):
            continue
        value = getattr(source, attribute, _ABSENT)
        if value is _ABSENT and private:
            value = _submodule(source, attribute)
        if isinstance(value, ModuleType):
            return _module_as_seen(name, value, source, private)
        if value is not _ABSENT:
            return value
    return _view(name) if attribute in names.CHILDREN.get(view.__name__, ()) else _ABSENT


def _is_ours(source: ModuleType) -> bool:
    return source.__name__.startswith("tf1compat.")


def _names_in(source: ModuleType) -> Iterable[str]:
    """A module of ours shows only its `__all__`, so that its imports do not pass for old names."""
    return source.__all__ if _is_ours(source) else dir(source)


def _module_as_seen(name: str, module: ModuleType, holder: ModuleType, private: bool) -> ModuleType:
    """A view for a module of TensorFlow; any other that `holder` happens to import is passed on as it is."""
    if module is holder:  # or code that walks through the modules would never end
        return _view(name.rpartition(".")[0])
    if module.__name__ == f"{holder.__name__}.{name.rpartition('.')[2]}":
        return _view(name, module)
    if not private and "._api." in module.__name__:
        return _view(name, module)
    if private and module.__name__.startswith("tensorflow.python."):
        with contextlib.suppress(ImportError):
            return import_view(module.__name__)
    return module


def _submodule(package: ModuleType, attribute: str) -> Any:
    """A submodule that nothing has imported yet."""
    name = f"{package.__name__}.{attribute}"
    if hasattr(package, "__path__") and attribute.isidentifier() and not attribute.startswith("__"):
        with contextlib.suppress(ValueError):
            if importlib.util.find_spec(name):
                return importlib.import_module(name)
    return _ABSENT


def _listing(view: ModuleView) -> list[str]:
    listed = {*_own_namespace(view), *names.supplied_to(view.__name__)}
    listed.update(name for source in view._sources for name in _names_in(source))
    listed.update(names.CHILDREN.get(view.__name__, ()))
    return sorted(listed)
