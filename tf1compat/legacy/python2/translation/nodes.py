"""Makes and inspects the nodes that the rewriters deal in."""

import ast
from collections.abc import Container, Iterator
from typing import Any

from tf1compat.source.python2_syntax import PREFIX

FUNCTIONS = (ast.FunctionDef, ast.Lambda)
# A list comprehension had no scope of its own.
_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.DictComp, ast.GeneratorExp, ast.SetComp)


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def helper(name: str) -> ast.Name:
    return load(PREFIX + name)


def call(name: str, *arguments: Any) -> ast.Call:
    """A call of a helper. An argument that is not a node is a constant."""
    return ast.Call(
        helper(name), [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments], []
    )


def called_name(node: ast.AST) -> str:
    """The name of the plain function that `node` calls, or else an empty one."""
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def in_scope(scope: ast.AST) -> Iterator[Any]:
    """The nodes of a scope. An inner scope is among them, but not its contents."""
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, _SCOPES):
            pending += ast.iter_child_nodes(node)


def bound_in(scope: ast.AST, but_for: Container[ast.AST] = ()) -> set[str]:
    names, declared = set(), set()
    for node in in_scope(scope):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) and node not in but_for:
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            names.add(node.name)
        elif isinstance(node, ast.Global):
            declared.update(node.names)
    return names if isinstance(scope, ast.Module) else names - declared


def after_docstring(scope: Any) -> int:
    return int(ast.get_docstring(scope, clean=False) is not None)
