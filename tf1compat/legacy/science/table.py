"""The form in which each library lists what it has removed or changed. Data only: it imports none of them.

An owner is a module, as in "numpy.random", or a class, as in "numpy:ndarray".
"""

from dataclasses import dataclass, field

# The adapter that takes by position what has become keyword-only.
POSITIONAL = "tf1compat.legacy.science.adapters:with_positional_options"
# Old keyword -> today's, or None if it no longer has an effect.
Keywords = dict[str, str | None]


@dataclass(frozen=True)
class Library:
    # Old module -> the modules that hold its names today, searched in order. It is made anew if it is gone.
    modules: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Owner -> {a name that left it: "module:attribute" today}.
    moved: dict[str, dict[str, str]] = field(default_factory=dict)
    # Owner -> {a name that left it: its value}.
    constants: dict[str, dict[str, object]] = field(default_factory=dict)
    # Owner -> {a name that behaves differently today: "module:adapter"}. The adapter makes the old from the new.
    adapted: dict[str, dict[str, str]] = field(default_factory=dict)
    # Owner -> {function: its old keywords}.
    keywords: dict[str, dict[str, Keywords]] = field(default_factory=dict)
    # Owner -> {function: {parameter: its old default}}.
    defaults: dict[str, dict[str, dict[str, object]]] = field(default_factory=dict)
    # Full dotted name -> what to use. It covers all names below it.
    unavailable: dict[str, str] = field(default_factory=dict)
    # Full dotted name -> how it still differs.
    different: dict[str, str] = field(default_factory=dict)


def ours(module: str) -> str:
    """The full name of a module in `restored/`."""
    return f"tf1compat.legacy.science.restored.{module}"


def found_in(module: str, names: str = "", **renamed: str) -> dict[str, str]:
    """Rows for `names`, which `module` has under the same name, and for those that it has under another."""
    return {old: f"{module}:{new}" for old, new in ({name: name for name in names.split()} | renamed).items()}


def each(names: str, value: str, owner: str = "") -> dict[str, str]:
    """Rows that give all `names` one value. With `owner`, the keys are full dotted names."""
    return {f"{owner}.{name}" if owner else name: value for name in names.split()}
