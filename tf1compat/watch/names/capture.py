"""Gets probes into legacy code: modules as they are imported, and functions that are already loaded."""

import ast
import gc
import linecache
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, FunctionType, ModuleType

from tf1compat import origins
from tf1compat.watch.names import probes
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
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        probe_loaded_functions()

    def stop() -> None:
        for selector in added:
            selectors.remove(selector)
        if not selectors and _FINDER in sys.meta_path:
            sys.meta_path.remove(_FINDER)

    return stop


def compile_source(source: bytes, path: str) -> CodeType:
    """Compiles a file, with probes if it binds a watched name."""
    return _compile_with_probes(source, path) or compile(source, path, "exec", dont_inherit=True)


def with_probes(spec: ModuleSpec) -> ModuleSpec:
    """Has `spec` load its source with probes, if that is legacy code."""
    loader = spec.loader
    if selectors and type(loader) is SourceFileLoader and not origins.is_standard_library(loader.path):
        spec.loader = _ProbingLoader(loader.name, loader.path)
    return spec


def probe_loaded_functions() -> None:
    """Swaps the code of functions that were compiled before their names were watched."""
    functions_by_file = defaultdict(list)
    for function in gc.get_objects():
        if type(function) is FunctionType and origins.is_legacy_namespace(function.__globals__):
            functions_by_file[function.__code__.co_filename].append(function)
    for path, functions in functions_by_file.items():
        # `linecache` also knows notebook cells.
        source = "" if origins.is_standard_library(path) else "".join(linecache.getlines(path))
        if source and (probed := _compile_with_probes(source, path)):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                plain = compile(source, path, "exec", dont_inherit=True)
            _swap_code(functions, set(_nested_code(plain)), probed)
        if origins.is_installed(path):
            linecache.cache.pop(path, None)


def _swap_code(functions: list[FunctionType], plain: set[CodeType], probed: CodeType) -> None:
    by_place = {(code.co_name, code.co_firstlineno): code for code in _nested_code(probed) if _has_probes(code)}
    for function in functions:
        old = function.__code__
        new = by_place.get((old.co_name, old.co_firstlineno))
        # Code that matches neither was edited on disk, or rewritten by another tool, since it was loaded.
        if new and (old in plain or _has_probes(old)) and new.co_freevars == old.co_freevars:
            function.__globals__[PROBES_NAME] = probes
            function.__code__ = new


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _has_probes(code: CodeType) -> bool:
    return any(PROBES_NAME in nested.co_names for nested in _nested_code(code))


def _compile_with_probes(source: bytes | str, path: str) -> CodeType | None:
    if not selectors:
        return None
    if origins.is_installed(path):
        text = source if isinstance(source, bytes) else source.encode(errors="replace")
        if not _USES_TENSORFLOW.search(text) or not any(str(each.name).encode() in text for each in selectors):
            return None
    rewriter = Rewriter(path, selectors)
    try:
        # A file that is compiled once and cached gives its warnings once; this happens at every start.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = rewriter.visit(ast.parse(source, path))
            if rewriter.probe_count or not origins.is_installed(path):
                names_seen.update(rewriter.names_seen)
            return compile(tree, path, "exec", dont_inherit=True) if rewriter.probe_count else None
    except (SyntaxError, ValueError, RecursionError):
        # The ordinary compiler reports the file's own faults, and copes with deeper nesting.
        return None


class _ProbingLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        # Probed code must never reach the bytecode cache, where a plain run would find it.
        return _compile_with_probes(self.get_data(self.path), self.path) or super().get_code(fullname)


class _ProbingFinder:
    """Lets the other finders locate a module, then swaps its loader."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if origins.is_native(name) or self not in sys.meta_path:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                return with_probes(spec)
        return None


_FINDER = _ProbingFinder()
