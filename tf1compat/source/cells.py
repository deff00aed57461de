"""Applies the transforms to source that has no file, such as a notebook's cells."""

import __future__

import ast
import copy
import functools
import os
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from tf1compat import origins
from tf1compat.patching import patch
from tf1compat.source import transforms

_FUTURE_FLAGS = __future__.annotations.compiler_flag
# The names that Python gives to text which `exec` or a parser got without one.
_NAMELESS = ("<string>", "<unknown>")


def install() -> Callable[[], None]:
    """Returns a function that undoes it."""
    return patch("builtins:compile", "a notebook's later cells get their transforms", _transforming)


def _transforming(plain_compile: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(plain_compile)
    def compile(
        source: Any, filename: Any, mode: str, flags: int = 0, dont_inherit: Any = False, *rest: Any, **options: Any
    ) -> Any:
        caller = sys._getframe(1)
        # The builtin would take these from this file, which is now its caller.
        flags |= 0 if dont_inherit else caller.f_code.co_flags & _FUTURE_FLAGS
        compiled = plain_compile(source, filename, mode, flags, True, *rest, **options)
        if mode != "exec" or not isinstance(compiled, CodeType) or not origins.is_legacy_namespace(caller.f_globals):
            return compiled
        path = compiled.co_filename
        # Libraries compile code that they generate. A notebook or console compiles through the standard library.
        is_generated = origins.is_installed(caller.f_code.co_filename)
        is_import = caller.f_code.co_name == "_call_with_frames_removed"
        if is_generated or is_import or path in _NAMELESS or os.path.exists(path):
            return compiled
        is_tree = isinstance(source, ast.AST)
        tree: Any = copy.deepcopy(source) if is_tree else plain_compile(source, path, mode, flags | ast.PyCF_ONLY_AST)
        return (
            plain_compile(tree, path, mode, flags, True, *rest, **options)
            if transforms.apply_to_cell(path, tree)
            else compiled
        )

    return compile
