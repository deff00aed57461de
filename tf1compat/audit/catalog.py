"""What becomes of a library's name under tf1compat, going by the importer's tables.

Those say where a module's names come from, but not which they are. `index.json` does: it lists
what the importer gives for each public module, and `scripts/name_index.py` writes it.
"""

import difflib
import functools
import importlib.util
import json
import sys
from importlib import resources
from typing import NamedTuple

from tf1compat.audit import unindexed
from tf1compat.audit.findings import State
from tf1compat.legacy import differences, missing, names
from tf1compat.legacy.differences import Condition
from tf1compat.legacy.names import TABLE
from tf1compat.legacy.python2 import names as python2

# Every name of these is reported; of other libraries, only those in the tables.
_LIBRARIES = (*names.REDIRECTED, "numpy", "scipy")
PYTHON_2 = "python2"


class Verdict(NamedTuple):
    # As far as the code's name leads through modules: `tensorflow.GraphKeys` for `tensorflow.GraphKeys.LOSSES`.
    name: str
    state: State
    advice: str = ""
    # How many parts of the code's name that took.
    depth: int = 0
    # PYTHON_2, or the releases of TensorFlow that alone have it, as in "<1.0".
    needs: str = ""


def is_library(package: str) -> bool:
    return package in _LIBRARIES


def covers(name: str) -> bool:
    return name.partition(".")[0] in _covered_packages()


@functools.cache
def is_provided(module: str) -> bool:
    """Whether a top-level module is installed, or has a row that says what becomes of it."""
    is_ours = names.is_redirected(module) or module in TABLE.modules
    is_explained = module in python2.TABLE.modules or module in TABLE.not_restored
    if is_ours or is_explained or module in sys.stdlib_module_names or module in sys.modules:
        return True
    return importlib.util.find_spec(module) is not None


def offers(module: str, name: str) -> bool:
    """Whether `from module import *` is known to bind `name`."""
    verdict = look_up(f"{module}.{name}")
    if verdict is None or name.startswith("_") or verdict.depth <= module.count(".") + 1:
        return False
    # Any word in a private module's source passes for one of its names, which is no proof that it is one.
    is_listed = names.is_redirected(module) and verdict.state is not State.UNAVAILABLE and not verdict.needs
    return (is_listed and name != "tf") or (not is_listed and _described(verdict.name) is not None)


@functools.cache
def look_up(name: str, holding: frozenset[Condition] = frozenset()) -> Verdict | None:
    """None for a name that is no concern of ours. `holding` is what is true of the project that uses it."""
    parts = name.split(".")
    if names.is_redirected(name):
        verdict = _redirected(parts)
        is_there = verdict.state is not State.UNAVAILABLE and not verdict.needs
        return (is_there and _as_different(verdict.name, verdict.depth, holding)) or verdict
    if depth := _depth_of_python_2(parts):
        return Verdict(".".join(parts[:depth]), State.RESTORED, depth=depth, needs=PYTHON_2)
    if parts[0] in TABLE.not_restored and importlib.util.find_spec(parts[0]):
        return None  # this Python still has the module, or a package provides it
    prefixes = (".".join(parts[:depth]) for depth in range(1, len(parts) + 1))
    described = [verdict for verdict in map(_described, prefixes) if verdict]
    if described:
        return next((each for each in described if each.state is State.UNAVAILABLE), described[-1])
    return Verdict(name, State.WORKS, depth=len(parts)) if is_library(parts[0]) else None


def _depth_of_python_2(parts: list[str]) -> int:
    """How many parts it takes to name something that only Python 2 had, or 0."""
    if parts[0] in python2.TABLE.modules:
        return int(importlib.util.find_spec(parts[0]) is None)
    is_listed = (
        len(parts) > 1 and parts[1] in python2.TABLE.moved.get(parts[0], ()) and parts[0] in sys.stdlib_module_names
    )
    return 2 * (is_listed and not hasattr(importlib.import_module(parts[0]), parts[1]))


def _as_different(name: str, depth: int, holding: frozenset[Condition] = frozenset()) -> Verdict | None:
    messages = [difference.message for difference in differences.of_name(name, holding)]
    return Verdict(name, State.DIFFERENT, f"{name} differs. {' '.join(messages)}", depth) if messages else None


def _described(name: str) -> Verdict | None:
    """What the tables say of a name of NumPy or its neighbours."""
    depth = name.count(".") + 1
    if different := _as_different(name, depth):
        return different
    if names.has_row(name):
        return Verdict(name, State.RESTORED, depth=depth)
    reason = missing.explain(name)
    return Verdict(name, State.UNAVAILABLE, reason, depth) if reason else None


def _redirected(parts: list[str]) -> Verdict:
    """Takes the importer's path from the top module down, until a name is missing or is not a module."""
    name = module = TABLE.aliases.get(parts[0], parts[0])
    is_restored, depth = module == "keras", 1
    for depth, attribute in enumerate(parts[1:], 2):
        name = f"{module}.{attribute}"
        is_restored |= attribute in names.supplied_to(module)
        # A row that starts with the module itself only adds to it.
        is_restored |= TABLE.modules.get(name, (name,))[:1] != (name,)
        exists, submodule = _member(module, attribute, is_last=depth == len(parts))
        if not exists and (releases := names.older_releases_with(name)):
            return Verdict(name, State.RESTORED, depth=depth, needs=releases)
        if not exists:
            return Verdict(name, State.UNAVAILABLE, missing.explain(name) or _unknown(module, attribute), depth)
        if submodule is None:
            break
        name = module = submodule
    return Verdict(name, State.RESTORED if is_restored else State.WORKS, depth=depth)


def _member(module: str, attribute: str, is_last: bool) -> tuple[bool, str | None]:
    """Whether `module` has `attribute`, and the own name of the module that it is, if it is one."""
    name = f"{module}.{attribute}"
    if attribute.startswith("__"):
        return True, None
    if name in TABLE.aliases:
        return True, _redirected(TABLE.aliases[name].split(".")).name
    if name in TABLE.modules and not (is_last and attribute in TABLE.moved.get(module, ())):
        return True, name
    if module in _index():
        return attribute in _names_in(module), name if name in _index() else None
    return unindexed.member(module, attribute)


def _unknown(module: str, attribute: str) -> str:
    close = difflib.get_close_matches(attribute, _names_in(module), n=1) if module in _index() else []
    hint = f" Did you mean {module}.{close[0]}?" if close else ""
    return f"{module}.{attribute} is not a name of TensorFlow 1.15 or Keras 2.2, and tf1compat does not have it.{hint}"


@functools.cache
def _index() -> dict[str, str]:
    return json.loads(resources.files(__package__).joinpath("index.json").read_bytes())


@functools.cache
def _names_in(module: str) -> frozenset[str]:
    return frozenset(_index()[module].split())


@functools.cache
def _covered_packages() -> set[str]:
    rows = (*names.OWNERS, *TABLE.not_restored, *differences.BY_NAME)
    return {
        *_LIBRARIES,
        *python2.TABLE.modules,
        *python2.TABLE.moved,
        *(row.replace(":", ".").partition(".")[0] for row in rows),
    }
