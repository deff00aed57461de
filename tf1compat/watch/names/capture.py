"""Gets probes into legacy code: modules as they are imported, and functions that are already loaded."""

import ast
import gc
import linecache
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType

from tf1compat import origins
from tf1compat.source import loading, parsing, transforms
from tf1compat.source.transforms import Stage, Transform
from tf1compat.watch.names import plain_code, probes
from tf1compat.watch.names.rewriting import PROBES_NAME, Rewriter
from tf1compat.watch.names.selectors import Selector

# Spares NumPy, pandas and the like from being parsed for a name as common as `x`.
_USES_TENSORFLOW = re.compile(rb"\b(?:import|from)\b[^\n]*\b(?:tensorflow|keras)\b|\b(?:tf|K|slim)\.\w")

selectors: list[Selector] = []
# Every name that the rewritten files bind: the candidates for "did you mean".
names_seen: set[str] = set()


def start(wanted: Sequence[Selector]) -> Callable[[], None]:
    """Probes the Python names among `wanted` from now on. Returns a function that stops adding probes."""
    added = [selector for selector in wanted if selector.name]
    is_new = not set(added) <= set(selectors)
    selectors.extend(added)
    if is_new:
        loading.register(_TRANSFORM)
        probe_loaded_functions()

    def stop() -> None:
        for selector in added:
            selectors.remove(selector)
        if not selectors:
            loading.unregister(_TRANSFORM)

    return stop


def probe_loaded_functions() -> None:
    """Swaps the code of functions that were compiled before their names were watched."""
    functions_by_file = defaultdict(list)
    for function in gc.get_objects():
        if type(function) is FunctionType and origins.is_legacy_namespace(function.__globals__):
            functions_by_file[plain_code.running_code(function).co_filename].append(function)
    for path, functions in functions_by_file.items():
        # `linecache` also knows notebook cells.
        source = "" if origins.is_standard_library(path) else "".join(linecache.getlines(path))
        module = str(functions[0].__globals__.get("__name__"))
        if source and (probed := transforms.compile_transformed(module, path, source)):
            _swap_code(functions, set(plain_code.nested(_compiled(path, source))), probed)
        if origins.is_installed(path):
            linecache.cache.pop(path, None)


def _swap_code(functions: list[FunctionType], plain: set[CodeType], probed: CodeType) -> None:
    by_place = {(code.co_name, code.co_firstlineno): code for code in plain_code.nested(probed) if _has_probes(code)}
    for function in functions:
        old = plain_code.running_code(function)
        new = by_place.get((old.co_name, old.co_firstlineno))
        # Code that matches neither was edited on disk, or rewritten by another tool, since it was loaded.
        if new and (old in plain or _has_probes(old)) and new.co_freevars == old.co_freevars:
            function.__globals__[PROBES_NAME] = probes
            function.__code__ = new


def _has_probes(code: CodeType) -> bool:
    return any(PROBES_NAME in nested.co_names for nested in plain_code.nested(code))


def _may_bind_a_tensor(path: str, source: bytes) -> bool:
    if not origins.is_installed(path):
        return True
    return bool(_USES_TENSORFLOW.search(source)) and any(str(each.name).encode() in source for each in selectors)


def _add_probes(path: str, tree: ast.Module) -> bool:
    plain = _compiled(path, tree)
    rewriter = Rewriter(path, selectors)
    rewriter.visit(tree)
    if rewriter.probe_count:
        plain_code.remember(plain, _compiled(path, tree))
    if rewriter.probe_count or not origins.is_installed(path):
        names_seen.update(rewriter.names_seen)
    return rewriter.probe_count > 0


def _compiled(path: str, source: str | ast.Module) -> CodeType:
    with parsing.quietly():
        return compile(source, path, "exec", dont_inherit=True)


_TRANSFORM = Transform(
    Stage.PROBES, wants_module=lambda name: True, wants_source=_may_bind_a_tensor, rewrite=_add_probes
)
