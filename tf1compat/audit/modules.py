"""Finds the project's own files that an import leads to, without importing anything."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tf1compat.audit import catalog

_MARKS_OF_A_ROOT = (".git", "setup.py", "requirements.txt", "LICENSE", "README.md", "README.rst")
# Source first. The others say that a module has to be compiled.
SUFFIXES = (".py", ".pyx", ".so", ".pyd")


class Location(NamedTuple):
    # The folder that must be on the path.
    start: str
    # Each package's `__init__.py` on the way, then the module itself. A namespace package adds none.
    files: list[str]
    # What is left of the imported name.
    rest: str


def above(folder: str) -> list[str]:
    """An absolute folder, and all that hold it."""
    folders = [folder]
    while os.path.dirname(folders[-1]) != folders[-1]:
        folders.append(os.path.dirname(folders[-1]))
    return folders


def root_of(file: str) -> str:
    """The folder of the project that holds `file`: the nearest repository, or else the nearest that looks like one."""
    folders = above(os.path.dirname(os.path.abspath(file)))
    if os.getcwd() in folders:
        folders = folders[: folders.index(os.getcwd()) + 1]
    for mark in _MARKS_OF_A_ROOT:
        for folder in folders[:4]:
            if os.path.exists(os.path.join(folder, mark)):
                return folder
    return folders[-1] if folders[-1] == os.getcwd() else folders[0]


def locate(name: str, beside: str, path: Iterable[str], exists: Callable[[str], bool]) -> Location | None:
    """Where an import of `name` leads, from a file in the folder `beside`. All paths are absolute."""
    parts = [part for part in name.split(".") if part]
    level = len(name) - len(name.lstrip("."))
    if not level and (catalog.is_library(parts[0]) or parts[0] == "tf1compat"):
        return None
    for start in above(beside)[level - 1 : level] if level else path:
        files: list[str] = []
        taken = 0
        for count in range(0 if level else 1, len(parts) + 1):
            stem = os.path.join(start, *parts[:count])
            if exists(package := os.path.join(stem, "__init__.py")):
                files, taken = [*files, package], count
            elif count and (module := next(filter(exists, (stem + suffix for suffix in SUFFIXES)), None)):
                files, taken = [*files, module], count
                break
        if files or (not level and exists(os.path.join(start, *parts, ""))):
            return Location(start, files, ".".join(parts[taken:]))
    return None
