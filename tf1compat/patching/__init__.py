"""The one mechanism by which tf1compat changes another library's objects, and the list of those changes."""

import importlib
from collections.abc import Callable
from typing import Any

from tf1compat.patching import estimator, keras, runtime, seeds, sessions

# "module:attribute" -> why. A target that is not here is refused.
PATCHES: dict[str, str] = {
    target: reason for area in (estimator, keras, runtime, seeds, sessions) for target, reason in area.PATCHES.items()
}


def patch(target: str, replace: Callable[[Any], Any]) -> Callable[[], None]:
    """Sets `target` to `replace(its present value)`, and returns a function that undoes that."""
    owner, attribute = _locate(target)
    original = getattr(owner, attribute)
    replacement = replace(original)
    setattr(owner, attribute, replacement)

    def undo() -> None:
        # If someone has wrapped our replacement since, putting the original back would drop theirs.
        if getattr(owner, attribute) is replacement:
            setattr(owner, attribute, original)

    return undo


def add(target: str, value: Any) -> None:
    """Gives an object an attribute that it has lost."""
    setattr(*_locate(target), value)


def add_subclass(target: str, subclass: type) -> None:
    """Makes `isinstance` and `issubclass` count `subclass` as derived from the abstract class `target`."""
    getattr(*_locate(target)).register(subclass)


def _locate(target: str) -> tuple[Any, str]:
    if target not in PATCHES:
        raise LookupError(f"{target} is not listed in tf1compat.patching.PATCHES")
    module_name, _, path = target.partition(":")
    *parents, attribute = path.split(".")
    owner = importlib.import_module(module_name)
    for parent in parents:
        owner = getattr(owner, parent)
    return owner, attribute
