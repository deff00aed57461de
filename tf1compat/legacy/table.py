"""The table in which each area lists its old names, and the shorthand for writing rows. It imports no library.

An *owner* is a module, as in "numpy.random", or a class, as in "numpy:ndarray".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from packaging.specifiers import SpecifierSet

from tf1compat.legacy.signatures import OldSignature

# The release of TensorFlow that legacy code gets.
RELEASE = "1.15.5"
OLD_ENVIRONMENT = f"TensorFlow {RELEASE} on Python 3.7"
PYTHON = "tensorflow.python"
V1 = "tensorflow.compat.v1"

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Table:
    # Old module -> the modules that hold its names today, searched in order. It is made anew if it is gone.
    modules: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Old module -> another old module that it is the same as.
    aliases: dict[str, str] = field(default_factory=dict)
    # Owner -> {a name that left it: "module:attribute" today}.
    moved: dict[str, dict[str, str]] = field(default_factory=dict)
    # Owner -> {a name: its old value}.
    constants: dict[str, dict[str, object]] = field(default_factory=dict)
    # Owner -> {a function: how its old parameters differ from today's}.
    signatures: dict[str, dict[str, OldSignature]] = field(default_factory=dict)
    # Owner -> {a name that behaves differently today: "module:adapter"}. The adapter makes the old from the new.
    # Several are parted by spaces, the innermost first.
    adapted: dict[str, dict[str, str]] = field(default_factory=dict)
    # Glob of a full name -> (what it was, what to use). It covers all names below it, and the longest match wins.
    not_restored: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The releases of TensorFlow whose code these rows hold for, as pip spells them: "<1.0", ">=1.2,<1.9". Empty is all.
    releases: str = ""

    def holds_for(self, release: str) -> bool:
        return release in SpecifierSet(self.releases)


def join(tables: Iterable[Table], release: str | None = None) -> Table:
    """One table with the rows of all, or of those that hold for `release`. A later row replaces an earlier one."""
    joined = Table()
    for table in tables:
        if release is None and table.releases:
            raise ValueError(f"rows for the releases {table.releases} can only be joined for one release")
        if release is None or table.holds_for(release):
            for column in ("modules", "aliases", "not_restored"):
                getattr(joined, column).update(getattr(table, column))
            for column in ("moved", "constants", "signatures", "adapted"):
                by_owner: dict[str, dict[str, Any]] = getattr(joined, column)
                for owner, rows in getattr(table, column).items():
                    by_owner.setdefault(owner, {}).update(rows)
    return joined


# In the shorthand, `names` are parted by spaces, and a module below `tensorflow.python` may start at the next dot.


def in_full(module: str) -> str:
    return PYTHON + module if module.startswith(".") else module


def now_in(module: str, names: str = "", **renamed: str) -> dict[str, str]:
    """`moved` or `adapted` rows for `names`, which `module` spells the same, and for those that it spells otherwise."""
    spellings = {name: name for name in names.split()} | renamed
    return {old: f"{in_full(module)}:{new}" for old, new in spellings.items()}


def each(names: str, value: _Value, owner: str = "") -> dict[str, _Value]:
    """Rows that give all `names` one value. With `owner`, the keys are full names."""
    return {f"{owner}.{name}" if owner else name: value for name in names.split()}


def layered(*layers: dict[str, str]) -> dict[str, str]:
    """`adapted` rows that give each name its adapters from all `layers`, the innermost first."""
    rows: dict[str, str] = {}
    for layer in layers:
        for name, adapter in layer.items():
            rows[name] = f"{rows.get(name, '')} {adapter}".strip()
    return rows


def submodules(package: str, names: str) -> dict[str, str]:
    """Each of `names` -> the full name of that module of `package`."""
    return {name: f"{in_full(package)}.{name}" for name in names.split()}


def modules_in(package: str, names: str) -> tuple[str, ...]:
    """The full names of some modules of `package`, for a `modules` row."""
    return tuple(submodules(package, names).values())


def shortcuts(imported: dict[str, dict[str, str]]) -> dict[str, str]:
    """`aliases` rows, from each module to the other modules that it had imported, by name."""
    return {
        f"{in_full(holder)}.{name}": in_full(module)
        for holder, modules in imported.items()
        for name, module in modules.items()
    }


def removed(successors: dict[str, str]) -> dict[str, tuple[str, str]]:
    """`not_restored` rows for names that need no description, from what to use in place of each."""
    return {name: ("removed", successor) for name, successor in successors.items()}
