"""Gets probes into legacy code: modules as they are imported, and functions that are already loaded."""

import ast
import gc
import linecache
import re
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Sequence
from types import CodeType, FrameType, FunctionType
from typing import Any

from tf1compat import origins
from tf1compat.patching import compiled
from tf1compat.source import cells, loading, parsing, transforms
from tf1compat.source.transforms import Stage, Transform
from tf1compat.watch.names import plain_code, probes, stock
from tf1compat.watch.names.rewriting import PROBES_NAME, Rewriter
from tf1compat.watch.names.selectors import Selector

# Spares NumPy, pandas and the like from being parsed for a name as common as `x`.
_USES_TENSORFLOW = re.compile(rb"\b(?:import|from)\b[^\n]*\b(?:tensorflow|keras)\b|\b(?:tf|K|slim)\.\w")

selectors: list[Selector] = []
# Every name that the project's rewritten files bind: the candidates for "did you mean".
names_seen: set[str] = set()
_undo: list[Callable[[], None]] = []


def start(wanted: Sequence[Selector]) -> Callable[[], None]:
    """Probes the Python names among `wanted` from now on. Returns a function that stops adding probes."""
    added = [selector for selector in wanted if selector.name]
    is_new = not set(added) <= set(selectors)
    selectors.extend(added)
    if is_new:
        loading.register(_TRANSFORM)
        if not _undo:
            _undo.append(cells.install())
        probe_loaded_functions()

    def stop() -> None:
        for selector in added:
            selectors.remove(selector)
        if not selectors:
            loading.unregister(_TRANSFORM)
            while _undo:
                _undo.pop()()

    return stop


def probe_loaded_functions() -> None:
    """Swaps the code of functions that were compiled before their names were watched, even if not yet defined."""
    holders: dict[str, list[FunctionType | FrameType]] = defaultdict(list)
    for function in gc.get_objects():
        if type(function) is FunctionType and _can_be_probed(function.__globals__):
            holders[plain_code.running_code(function).co_filename].append(function)
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if origins.is_legacy_namespace(frame.f_globals):
            holders[frame.f_code.co_filename].append(frame)
    for path, of_file in holders.items():
        # `linecache` also knows notebook cells.
        source = "" if origins.is_standard_library(path) else "".join(linecache.getlines(path))
        module = str(_globals_of(of_file[0]).get("__name__"))
        if source and (probed := transforms.compile_transformed(module, path, source)):
            plain = _compiled(path, transforms.translated(module, path, source) or source)
            _swap_code(of_file, set(plain_code.nested(plain)), probed)
        if origins.is_installed(path):
            linecache.cache.pop(path, None)


def _can_be_probed(namespace: dict[str, Any]) -> bool:
    return origins.is_legacy_namespace(namespace) or stock.is_module(str(namespace.get("__name__")))


def _globals_of(holder: FunctionType | FrameType) -> dict[str, Any]:
    return holder.f_globals if isinstance(holder, FrameType) else holder.__globals__


def _swap_code(holders: list[FunctionType | FrameType], plain: set[CodeType], probed: CodeType) -> None:
    by_place = {(code.co_name, code.co_firstlineno): code for code in plain_code.nested(probed) if _has_probes(code)}

    def with_probes(old: object, holder: FunctionType | FrameType) -> CodeType | None:
        if not isinstance(old, CodeType) or not (new := by_place.get((old.co_name, old.co_firstlineno))):
            return None
        # Code that matches neither was edited on disk, or rewritten by another tool, since it was loaded.
        if (old in plain or _has_probes(old)) and new.co_freevars == old.co_freevars:
            _globals_of(holder)[PROBES_NAME] = probes
            return new
        return None

    for holder in holders:
        if isinstance(holder, FunctionType):
            if new := with_probes(plain_code.running_code(holder), holder):
                holder.__code__ = new
        else:
            # Running code cannot be swapped. But a `def` further down in it takes its body from these constants.
            for index, constant in enumerate(constants := holder.f_code.co_consts):
                if new := with_probes(constant, holder):
                    compiled.replace_item(constants, index, new)


def _has_probes(code: CodeType) -> bool:
    return any(PROBES_NAME in nested.co_names for nested in plain_code.nested(code))


def _may_bind_a_tensor(path: str, source: bytes) -> bool:
    if stock.is_file(path):
        return any(re.search(rf"\b{each.name}\b.*(=| in )".encode(), source) for each in selectors)
    if not origins.is_installed(path):
        return True
    return bool(_USES_TENSORFLOW.search(source)) and any(str(each.name).encode() in source for each in selectors)


def _add_probes(path: str, tree: ast.Module) -> bool:
    plain = _compiled(path, tree)
    rewriter = Rewriter(path, selectors, is_stock=stock.is_file(path))
    rewriter.visit(tree)
    if rewriter.probe_count:
        plain_code.remember(plain, _compiled(path, tree))
    if not (origins.is_installed(path) or stock.is_file(path)):
        names_seen.update(rewriter.names_seen)
    return rewriter.probe_count > 0


def _compiled(path: str, source: str | ast.Module) -> CodeType:
    with parsing.quietly():
        return compile(source, path, "exec", dont_inherit=True)


_TRANSFORM = Transform(
    Stage.PROBES,
    wants_module=lambda name: True,
    wants_source=_may_bind_a_tensor,
    rewrite=_add_probes,
    wants_native=stock.is_module,
    wants_cells=True,
)
