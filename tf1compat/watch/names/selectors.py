"""The grammar of a watched name, and the places in source code that it can match."""

import enum
import os
import re
from dataclasses import dataclass
from typing import NamedTuple

from tf1compat.errors import UsageError
from tf1compat.logs.layout import check_name

_GRAPH_PATTERN = re.compile(r"[A-Za-z0-9_./>*?\[\]!-]+(:[\d*]+)?")


class Kind(enum.IntEnum):
    """How a name got its value. A selector uses the first kind that yields any tensor."""

    VARIABLE = 0
    ATTRIBUTE = 1
    PARAMETER = 2
    FOUND = 3  # in a running frame, for code that has no probes
    STOCK = 4  # in a stock optimizer. Such a binding counts only if nothing else has the name


class Site(NamedTuple):
    """One place where a name is bound."""

    file: str
    scope: str  # "Class.method", or "" at module level
    owner: str  # "self" for `self.x`, or ""
    name: str
    line: int
    kind: int


@dataclass(frozen=True)
class Selector:
    """One name given to `--watch`."""

    text: str
    name: str | None = None  # the Python name, if it can be one
    qualifiers: tuple[str, ...] = ()
    file: str | None = None

    @property
    def is_glob(self) -> bool:
        return self.name is None and any(character in self.text for character in "*?[")

    def matches(self, site: Site) -> bool:
        if site.name != self.name:
            return False
        if self.file and not site.file.endswith(os.sep + self.file) and site.file != self.file:
            return False
        context = iter(f"{site.scope}.{site.owner}".split("."))
        return all(qualifier in context for qualifier in self.qualifiers)


def parse(text: str) -> Selector:
    """Reads `name`, `function.name`, `self.name`, `file.py:name`, or a graph name with optional globs."""
    text = text.strip()
    check_name(text)
    stem, has_file, dotted = text.rpartition(".py:")
    *qualifiers, name = parts = dotted.split(".")
    if all(part.isidentifier() for part in parts):
        file = os.path.normpath(f"{stem}.py") if has_file else None
        if file and file.startswith(os.pardir):
            file = os.path.abspath(file)
        return Selector(text, name, tuple(qualifiers), file)
    if not has_file and _GRAPH_PATTERN.fullmatch(text):
        return Selector(text)
    raise UsageError(
        f"cannot watch {text!r}: give a Python name (loss, self.loss, build.loss, model.py:loss) "
        "or a graph name (dense/kernel, 'dense*/bias')."
    )
