"""Parses legacy source, for the transforms and for `check`."""

import ast
import contextlib
import symtable
import sys
import warnings
from collections.abc import Iterator


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Hides the compiler's warnings. Python gives them once, when it caches a file; we would at every start."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def parse(source: bytes | str, path: str = "<source>") -> ast.Module:
    """Raises SyntaxError, ValueError for a null byte, and RecursionError or MemoryError for very deep nesting."""
    with quietly():
        if sys.version_info < (3, 11):
            # There `ast.parse` overflows the C stack on a very deep tree, where this raises RecursionError.
            with contextlib.suppress(SyntaxError):
                symtable.symtable(source, path, "exec")
        return ast.parse(source, path)
