"""The one mechanism by which tf1compat changes another library's objects.

A call names the target ("module:attribute"), the reason and the replacement together. The original is kept.
"""

from tf1compat.patching.attributes import add, add_subclass, patch, patch_in_place, remove, surround
from tf1compat.patching.registry import ABSENT, Patch, applied, get_original, is_patched

__all__ = [
    "ABSENT",
    "Patch",
    "add",
    "add_subclass",
    "applied",
    "get_original",
    "is_patched",
    "patch",
    "patch_in_place",
    "remove",
    "surround",
]
