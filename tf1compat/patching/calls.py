"""Intercepts the calls of a compiled function, such as `np.add` or `np.mean`, and leaves the object in its place.

Libraries know these functions by identity, so a wrapper under the same name would change what they do. Calls from C,
such as those that an array's operators make, are intercepted too.
"""

import pkgutil
from collections.abc import Callable
from typing import Any

from tf1compat.patching import compiled, registry
from tf1compat.patching.compiled import Function


class _Routes(dict[Any, Function]):
    """Where the calls of each instance of one class go."""

    def __init__(self, usual_call: Any) -> None:
        self._usual_call = usual_call

    def __missing__(self, function: Any) -> Function:
        return self._usual_call.__get__(function)


_routes_by_class: dict[type, _Routes] = {}


def can_intercept(function: object) -> bool:
    """The functions of Python's own classes are left out, since the interpreter has shortcuts for calling them."""
    return type(function).__module__ != "builtins" and compiled.entry_point(function) is not None


def intercept(target: str, reason: str, replace: Callable[[Function], Function]) -> Callable[[], None]:
    """Sends every call of `target` to `replace(what a call does now)`, and returns a function that undoes that."""
    module, _, name = target.partition(":")
    function = vars(pkgutil.resolve_name(module))[name]
    entry = compiled.entry_point(function)
    if entry is None or not can_intercept(function):
        raise TypeError(f"{target} is not a compiled function whose calls can be intercepted")
    routes, address = _routes_of(type(function)), entry.value
    earlier = routes[function] if address is None else compiled.direct_call(function, address)
    routes[function] = replacement = replace(earlier)
    entry.value = None
    record = registry.record(target, reason, earlier)

    def undo() -> None:
        if routes[function] is replacement:
            routes[function], entry.value = earlier, address
            registry.forget(record)

    return undo


def _routes_of(kind: type) -> _Routes:
    if kind not in _routes_by_class:
        routes = _routes_by_class[kind] = _Routes(kind.__call__)
        # A property finds the route without running any Python, which a method would.
        with compiled.writable(kind):
            kind.__call__ = property(routes.__getitem__)  # type: ignore[method-assign, assignment]
    return _routes_by_class[kind]
