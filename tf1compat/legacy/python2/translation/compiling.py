"""From the source of a Python 2 file to a tree or code that Python 3 runs."""

import ast
import functools
from types import CodeType

from tf1compat.legacy.python2 import MARK
from tf1compat.legacy.python2.translation import float_indices, lookups, nodes, operators, statements
from tf1compat.source import parsing, python2_syntax


def translated(text: str, path: str, futures: frozenset[str] | None = None) -> tuple[ast.Module, frozenset[str]] | None:
    """The tree, with the `__future__` features in force. None for a file that only Python 3 can run.

    A fragment, such as a notebook's cell, is given the features of the code before it.
    """
    try:
        parsed = python2_syntax.parse(text, path, futures or frozenset())
    except SyntaxError as error:
        try:
            parsing.parse(text, path)
        except SyntaxError:
            raise error from None
        return None
    if python2_syntax.python_3_line(parsed.tree) and not parsed.constructs:
        return None
    tree, is_fragment = parsed.tree, futures is not None
    finder = lookups.Lookups(tree, is_fragment, "unicode_literals" in parsed.futures)
    statements.rewrite(tree, is_fragment)
    float_indices.rewrite(tree, "division" in parsed.futures)
    operators.Operators("division" in parsed.futures).visit(tree)
    finder.visit(tree)
    is_future = [isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in tree.body]
    start = max([nodes.after_docstring(tree), *(index for index, is_one in enumerate(is_future, 1) if is_one)])
    tree.body.insert(
        start, ast.Assign([nodes.store(MARK)], ast.Tuple([*map(ast.Constant, sorted(parsed.futures))], ast.Load()))
    )
    return ast.fix_missing_locations(tree), parsed.futures


@functools.lru_cache(maxsize=256)
def fragment(text: str, path: str, mode: str, futures: frozenset[str]) -> CodeType:
    """For the text of `exec` or `eval`."""
    text = text.strip() if mode == "eval" else text
    # Data that a script reads with `eval` can be large, and needs no translation.
    is_data = mode == "eval" and len(text) > 1000 and _is_literal(text)
    result = None if is_data else translated(text, path, futures)
    source: str | ast.Module | ast.Expression = text
    if result and mode == "exec":
        source = result[0]
    elif (
        result
        and len(result[0].body) == 2
        and (found := [each for each in result[0].body if isinstance(each, ast.Expr)])
    ):
        source = ast.Expression(found[0].value)
    with parsing.quietly():
        return compile(source, path, mode, dont_inherit=True)


def _is_literal(text: str) -> bool:
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError):
        return False
    return True
