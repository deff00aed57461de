"""Looks for a name in a private module, of which there are too many to list, by reading the installed source."""

import functools
import importlib.machinery
import importlib.util
import re
from pathlib import Path

from tf1compat.legacy import names

_SUFFIXES = ("/__init__.py", ".py", *importlib.machinery.EXTENSION_SUFFIXES, "/")
# Its names cannot be told from its text.
_DYNAMIC = re.compile(r"^from \.\S* import \*|^def __getattr__|\bglobals\(\)", re.MULTILINE)
_STAR_IMPORT = re.compile(r"^from (\S+) import \*", re.MULTILINE)
# The modules that hold the names of a module that has no row.
_found_in: dict[str, tuple[str, ...]] = {}


def member(module: str, attribute: str) -> tuple[bool, str | None]:
    """Whether `module` may have `attribute`, and its name if it is a module. In doubt, it has."""
    name = f"{module}.{attribute}"
    if attribute in names.supplied_to(module):
        return True, None
    sources = names.TABLE.modules.get(module, _found_in.get(module, ()))
    if submodules := tuple(f"{source}.{attribute}" for source in sources if _file_of(f"{source}.{attribute}")):
        _found_in[name] = submodules[:1]
        return True, name
    if attribute in names.CHILDREN.get(module, ()):
        return True, name
    return any(words is None or attribute in words for words in map(_words_in, sources)), None


@functools.cache
def _file_of(module: str) -> Path | None:
    package, *parts = module.split(".")
    spec = importlib.util.find_spec(package)  # imports nothing, for a top-level package
    for folder in (spec and spec.submodule_search_locations) or ():
        for suffix in _SUFFIXES:
            path = Path(f"{Path(folder, *parts)}{suffix}")
            if path.is_dir() if suffix == "/" else path.is_file():
                return path
    return None


@functools.cache
def _words_in(module: str) -> frozenset[str] | None:
    path = _file_of(module)
    if path is None or path.suffix != ".py":
        return frozenset() if path and path.is_dir() else None
    text = path.read_text(encoding="utf-8")
    if _DYNAMIC.search(text):
        return None
    words = frozenset(re.findall(r"\w+", text))
    for imported in map(_words_in, _STAR_IMPORT.findall(text)):
        if imported is None:
            return None
        words |= imported
    return words
