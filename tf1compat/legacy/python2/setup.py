"""Turns the translation on, and chooses the files that get it."""

import ast
import builtins
import functools
import importlib.util
import os
import pkgutil
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import wrapt

from tf1compat import origins
from tf1compat.legacy.python2 import MARK, names
from tf1compat.patching import patch
from tf1compat.source import loading, parsing
from tf1compat.source.python2_syntax import PREFIX
from tf1compat.source.transforms import Stage, Transform

# What makes a closer look at an installed file worth its time.
_MAY_NOT_PARSE = re.compile(rb"^\s*(?:print\s+[^\s(=]|except [\w.]+, *\w+:|raise \w+, )", re.MULTILINE)
_USES_REMOVED_NAME = re.compile(rb"^[^#\n>\"']*\bin xrange\(|^import cPickle\b", re.MULTILINE)
_SUPPLIES_NAMES = re.compile(
    rb"xrange\s*=|def xrange|import [^#\n]*(?:xrange|\*)|import \(|version_info|\bsix\b|PY[23]"
)
_PLAIN_IMPORT = re.compile(rb"^(?:from|import) +(\w+)", re.MULTILINE)
# The large packages that load with TensorFlow or most scripts. Reading their source would slow every start.
_OF_TODAY = {
    *("IPython", "PIL", "absl", "charset_normalizer", "google", "h5py", "matplotlib", "numpy", "opt_einsum"),
    *("pandas", "requests", "scipy", "sklearn", "urllib3"),
}
# The folders of the installed packages in which one file has turned out to be Python 2.
_old_packages: list[str] = []


def install() -> None:
    add_helpers()
    loading.register(_TRANSFORM)
    patch("runpy:_get_code_from_file", "a spawned worker runs the script again, past the importer", _translating_file)
    wrapt.register_post_import_hook(_keep_from_autograph, "tensorflow.python.autograph.impl.conversion")
    wrapt.register_post_import_hook(_translate_cells, "IPython.core.compilerop")


@functools.cache
def add_helpers() -> None:
    """They are built-in names, so that a function finds them with any globals, as a saved Lambda layer must."""
    vars(builtins).update({PREFIX + name: pkgutil.resolve_name(target) for name, target in names.HELPERS.items()})


def _is_wanted(path: str, source: bytes) -> bool:
    if not origins.is_installed(path) or path.startswith(tuple(_old_packages)):
        return True
    if is_needed := _cannot_run_as_python_3(path, source):
        folder = os.path.dirname(path)
        _old_packages.append(os.path.join(folder, "") if os.path.exists(os.path.join(folder, "__init__.py")) else path)
    return is_needed


def _cannot_run_as_python_3(path: str, source: bytes) -> bool:
    if (b"xrange" in source or b"cPickle" in source) and _USES_REMOVED_NAME.search(source):
        return not _SUPPLIES_NAMES.search(source) or _fails_to_parse(source)
    if os.path.basename(path) == "__init__.py" and b"absolute_import" not in source:
        for name in map(bytes.decode, set(_PLAIN_IMPORT.findall(source))):
            is_beside = os.path.isfile(os.path.join(os.path.dirname(path), f"{name}.py"))
            if is_beside and name not in sys.modules and importlib.util.find_spec(name) is None:
                return _imports_at_top(source, name)
    # A file that Python has compiled has no old syntax.
    is_compiled = os.path.exists(importlib.util.cache_from_source(path))
    return not is_compiled and bool(_MAY_NOT_PARSE.search(source)) and _fails_to_parse(source)


def _fails_to_parse(source: bytes) -> bool:
    try:
        parsing.parse(source)
    except SyntaxError:
        return True
    return False


def _imports_at_top(source: bytes, name: str) -> bool:
    """As opposed to inside a docstring."""
    try:
        tree = parsing.parse(source)
    except SyntaxError:
        return True
    statements = [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
    return any(re.match(rf"(from|import) {name}\b", ast.unparse(each)) for each in statements)


def _translate(path: str, source: bytes | str) -> ast.Module | None:
    from tf1compat.legacy.python2.translation import compiling

    result = compiling.translated(importlib.util.decode_source(source) if isinstance(source, bytes) else source, path)
    return result[0] if result else None


_TRANSFORM = Transform(
    Stage.PYTHON_2,
    wants_module=lambda name: name.partition(".")[0] not in _OF_TODAY,
    wants_source=_is_wanted,
    rewrite=lambda path, tree: False,
    translate=_translate,
)


def _translating_file(todays: Callable[..., Any]) -> Callable[..., Any]:
    def _get_code_from_file(*arguments: Any) -> Any:
        path = os.fsdecode(arguments[-1])
        if path.endswith(".pyc"):
            return todays(*arguments)
        code = loading.compile_script(path, Path(path).read_bytes())
        # Before Python 3.13 it was also given a name, and gave the path back.
        return (code, path) if len(arguments) > 1 else code

    return _get_code_from_file


def _keep_from_autograph(conversion: ModuleType) -> None:
    def passing_over_python_2(is_unsupported: Callable[[Any], bool]) -> Callable[[Any], bool]:
        def check(entity: Any) -> bool:
            function = entity if hasattr(entity, "__globals__") else getattr(type(entity), "__call__", None)  # noqa: B004
            return MARK in getattr(function, "__globals__", ()) or is_unsupported(entity)

        return check

    reason = "AutoGraph would compile a function anew from its source, as Python 3"
    patch(f"{conversion.__name__}:is_unsupported", reason, passing_over_python_2)


def _translate_cells(compiler: ModuleType) -> None:
    from tf1compat.legacy.python2.translation import compiling

    futures: frozenset[str] = frozenset()

    def translating(todays: Callable[..., ast.AST]) -> Callable[..., ast.AST]:
        def ast_parse(self: Any, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
            nonlocal futures
            if symbol != "exec" or not (result := compiling.translated(source, filename, futures)):
                return todays(self, source, filename, symbol)
            tree, futures = result
            # Magics such as %time look at the one statement that they were given.
            if filename == "<unknown>":
                tree.body = [each for each in tree.body if MARK not in ast.unparse(each)[: len(MARK)]]
            return tree

        return ast_parse

    patch(f"{compiler.__name__}:CachingCompiler.ast_parse", "a notebook's cells are Python 2", translating)
