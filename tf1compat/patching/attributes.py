"""Changes an attribute of another library for every caller."""

import functools
import inspect
import pkgutil
import re
from collections.abc import Callable
from types import FunctionType
from typing import Any

from tf1compat.patching import features, registry
from tf1compat.patching.compiled import assign

# These packages promise nothing of the modules that are patched.
_PRIVATE_TARGET = re.compile(r"(tensorflow|tensorflow_estimator|tf_keras|tf_slim)[.:]|(.*[.:])?_(?!_)")


def patch(target: str, reason: str, replace: Callable[[Any], Any]) -> Callable[[], None]:
    """Sets `target` to `replace(its present value)`, and returns a function that undoes that."""
    if _is_gone(target, reason):
        return lambda: None
    owner, attribute = _locate(target)
    original = getattr(owner, attribute)
    replacement = replace(original)
    assign(owner, attribute, replacement)
    record = registry.record(target, reason, original)

    def undo() -> None:
        # If someone has wrapped our replacement since, putting the original back would drop theirs.
        if inspect.getattr_static(owner, attribute) is replacement:
            assign(owner, attribute, original)
            registry.forget(record)

    return undo


def patch_in_place(target: str, reason: str, replace: Callable[[Any], Any]) -> None:
    """Like `patch`, for a function that is already bound to other names. It swaps the function's code."""
    if _is_gone(target, reason):
        return
    function = inspect.unwrap(getattr(*_locate(target)))
    original = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__)
    original.__kwdefaults__ = function.__kwdefaults__
    # After an earlier patch, the code no longer shows the parameters.
    function.__signature__ = vars(original)["__signature__"] = inspect.signature(function)
    function.__code__, function.__defaults__ = _forward.__code__, None
    function.__kwdefaults__ = {"_destination": replace(original)}
    registry.record(target, reason, original)


def surround(target: str, reason: str, rule: Callable[..., Any]) -> None:
    """Like `patch_in_place`. Each call goes to `rule`, with the original function ahead of the arguments."""
    patch_in_place(target, reason, lambda original: functools.partial(rule, original))


def add(target: str, reason: str, value: Any) -> None:
    """Sets an attribute that the library may have lost."""
    if _is_gone(target, reason, needs_attribute=False):
        return
    owner, attribute = _locate(target)
    original = inspect.getattr_static(owner, attribute, registry.ABSENT)
    assign(owner, attribute, value)
    registry.record(target, reason, original)


def remove(target: str, reason: str) -> None:
    """Deletes an attribute that the library has gained."""
    if _is_gone(target, reason):
        return
    owner, attribute = _locate(target)
    registry.record(target, reason, getattr(owner, attribute))
    delattr(owner, attribute)


def add_subclass(target: str, reason: str, subclass: type) -> None:
    """Makes `isinstance` and `issubclass` count `subclass` as derived from the abstract class `target`."""
    if _is_gone(target, reason):
        return
    base = getattr(*_locate(target))
    base.register(subclass)
    registry.record(target, reason, base)


def _is_gone(target: str, reason: str, needs_attribute: bool = True) -> bool:
    """Whether a private target is missing, which the user is then told. A missing public one is an error."""
    try:
        owner, attribute = _locate(target)
        if needs_attribute:
            getattr(owner, attribute)
    except (AttributeError, ImportError):
        if not _PRIVATE_TARGET.match(target):
            raise
        features.tell_missing(reason, target.replace(":", "."))
        return True
    return False


def _locate(target: str) -> tuple[Any, str]:
    module, _, path = target.partition(":")
    parents, _, attribute = path.rpartition(".")
    return pkgutil.resolve_name(f"{module}:{parents}"), attribute


def _forward(*args: Any, _destination: Callable[..., Any], **kwargs: Any) -> Any:
    return _destination(*args, **kwargs)
