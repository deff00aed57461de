"""The transforms that are in force, and the compiler that applies them to a file."""

import ast
import contextlib
import enum
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType

from tf1compat import origins
from tf1compat.source import cache, parsing


class Stage(enum.IntEnum):
    """The order of the transforms, whichever was registered first. Each sees what the earlier ones left."""

    PYTHON_2 = enum.auto()
    OLD_PROTOBUF = enum.auto()
    LIST_INDICES = enum.auto()
    PROBES = enum.auto()


@dataclass(frozen=True)
class Transform:
    stage: Stage
    # Given a module's name. A module that no transform wants is left to Python's own loader.
    wants_module: Callable[[str], bool]
    # Given a file's path and source. A file that no transform wants is not parsed.
    wants_source: Callable[[str, bytes], bool]
    # Given a file's path and tree. It edits the tree, and says whether it changed anything.
    rewrite: Callable[[str, ast.Module], bool]
    # Given a file's path. A file that no transform wants is not read.
    wants_path: Callable[[str], bool] = lambda path: True
    # Given the name of a native module. Those are left alone unless a transform asks for them here.
    wants_native: Callable[[str], bool] = lambda name: False
    # Whether it also applies to source that has no file, once `cells.install` has been called.
    wants_cells: bool = False
    # Given a file's path and source, it takes the parser's place, or gives None. The result depends on nothing else.
    translate: Callable[[str, bytes | str], ast.Module | None] | None = None


registered: set[Transform] = set()


def wanting(module: str) -> list[Transform]:
    is_native = origins.is_native(module)
    wanted = [each for each in tuple(registered) if (each.wants_native if is_native else each.wants_module)(module)]
    return sorted(wanted, key=lambda each: each.stage)


def apply_to_cell(path: str, tree: ast.Module) -> bool:
    """Edits the tree, and says whether it changed anything."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):
        return any([each.rewrite(path, tree) for each in wanting("__main__") if each.wants_cells])  # noqa: C419
    return False


def compile_transformed(module: str, path: str, source: bytes | str) -> CodeType | None:
    """None if no transform changes the file."""
    transforms = _wanting_file(module, path, source)
    if transforms and all(each.translate for each in transforms):
        return cache.remembered(("code", path, source, sys.flags.optimize), lambda: _compile(transforms, path, source))
    return _compile(transforms, path, source) if transforms else None


def translated(module: str, path: str, source: bytes | str) -> ast.Module | None:
    """The tree that the rewrites start from, if it is not the one that Python's parser gives."""
    return _translated(_wanting_file(module, path, source), path, source)


def _wanting_file(module: str, path: str, source: bytes | str) -> list[Transform]:
    encoded = source if isinstance(source, bytes) else source.encode(errors="replace")
    return [each for each in wanting(module) if each.wants_path(path) and each.wants_source(path, encoded)]


def _translated(transforms: list[Transform], path: str, source: bytes | str) -> ast.Module | None:
    return next((each.translate(path, source) for each in transforms if each.translate), None)


def _compile(transforms: list[Transform], path: str, source: bytes | str) -> CodeType | None:
    translation = _translated(transforms, path, source)
    try:
        tree = translation or parsing.parse(source, path)
        changes = [each.rewrite(path, tree) for each in transforms]
        with parsing.quietly():
            return compile(tree, path, "exec", dont_inherit=True) if translation or any(changes) else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if translation:
            raise
        # The ordinary compiler reports the file's own faults, and copes with deeper nesting.
        return None
