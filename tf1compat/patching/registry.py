"""The patches that are in force in this process, each with what it replaced."""

from dataclasses import dataclass
from typing import Any

# The original of an attribute that the library does not have.
ABSENT: Any = object()


@dataclass(frozen=True, eq=False)
class Patch:
    target: str
    reason: str
    original: Any


_patches: list[Patch] = []


def record(target: str, reason: str, original: Any) -> Patch:
    _patches.append(patch := Patch(target, reason, original))
    return patch


def forget(patch: Patch) -> None:
    _patches.remove(patch)


def applied() -> list[Patch]:
    """In the order in which they were made."""
    return list(_patches)


def is_patched(target: str) -> bool:
    return any(patch.target == target for patch in _patches)


def get_original(target: str) -> Any:
    """What `target` was before its first patch, or ABSENT if a patch added it."""
    for patch in _patches:
        if patch.target == target:
            return patch.original
    raise LookupError(f"{target} is not patched")
