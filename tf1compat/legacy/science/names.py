"""Every library's table, joined, and what they say about one name. Reading it imports none of the libraries."""

import enum
from typing import Any, NamedTuple

from tf1compat.legacy.science.table import Keywords
from tf1compat.legacy.science.tables import matplotlib, neighbours, numpy, scipy, stdlib

_LIBRARIES = (numpy.LIBRARY, scipy.LIBRARY, matplotlib.LIBRARY, stdlib.LIBRARY, *neighbours.LIBRARIES)


def _joined(column: str) -> dict[str, Any]:
    return {key: value for library in _LIBRARIES for key, value in getattr(library, column).items()}


MODULES: dict[str, tuple[str, ...]] = _joined("modules")
MOVED: dict[str, dict[str, str]] = _joined("moved")
CONSTANTS: dict[str, dict[str, object]] = _joined("constants")
ADAPTED: dict[str, dict[str, str]] = _joined("adapted")
KEYWORDS: dict[str, dict[str, Keywords]] = _joined("keywords")
DEFAULTS: dict[str, dict[str, dict[str, object]]] = _joined("defaults")
UNAVAILABLE: dict[str, str] = _joined("unavailable")
DIFFERENT: dict[str, str] = _joined("different")
OWNERS = {*MODULES, *MOVED, *CONSTANTS, *ADAPTED, *KEYWORDS, *DEFAULTS}


class State(enum.Enum):
    RESTORED = "restored"
    UNAVAILABLE = "not available"
    DIFFERENT = "behaves differently"


class Entry(NamedTuple):
    state: State
    # A sentence for the user; empty for a restored name.
    advice: str = ""


def removed_from(owner: str) -> list[str]:
    return [*MOVED.get(owner, ()), *CONSTANTS.get(owner, ())]


def changed_in(owner: str) -> set[str]:
    return {*ADAPTED.get(owner, ()), *KEYWORDS.get(owner, ()), *DEFAULTS.get(owner, ())}


def describe(name: str) -> Entry | None:
    """What became of a full dotted name, such as numpy.int or numpy.ndarray.tostring. None if no table has it."""
    if name in DIFFERENT:
        return Entry(State.DIFFERENT, f"{name} {DIFFERENT[name]}.")
    module, _, attribute = name.rpartition(".")
    owners = (module, ":".join(module.rsplit(".", 1)))
    if name in MODULES or any(attribute in (*removed_from(owner), *changed_in(owner)) for owner in owners):
        return Entry(State.RESTORED)
    while name and name not in UNAVAILABLE:
        name = name.rpartition(".")[0]
    if name:
        return Entry(
            State.UNAVAILABLE, f"{name} was removed, and tf1compat does not restore it. Use {UNAVAILABLE[name]}."
        )
    return None
