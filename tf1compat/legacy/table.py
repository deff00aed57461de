"""The form in which each area of the old API lists its names. Data only: it imports no TensorFlow."""

from dataclasses import dataclass, field

OLD_ENVIRONMENT = "TensorFlow 1.15.5 on Python 3.7"


@dataclass(frozen=True)
class Table:
    # Old module -> the modules that hold its names today, searched in order. Packages above it exist by themselves.
    modules: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Old module -> {a name that left it: "module:attribute" today}.
    moved: dict[str, dict[str, str]] = field(default_factory=dict)
    # Old module -> another old module that it is the same as.
    aliases: dict[str, str] = field(default_factory=dict)
    # Full old name -> its value.
    constants: dict[str, object] = field(default_factory=dict)
    # Pattern, less "tensorflow." -> (what it was, what to use). It covers all names below it; the longest match wins.
    not_restored: dict[str, tuple[str, str]] = field(default_factory=dict)
