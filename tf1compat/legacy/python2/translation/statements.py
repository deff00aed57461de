"""Rewrites what Python 2 scoped or declared otherwise."""

import ast
import collections
from typing import Any

from tf1compat.legacy.python2.runtime.classes import SPECIAL_METHODS
from tf1compat.legacy.python2.translation import nodes
from tf1compat.source.python2_syntax import PREFIX


def rewrite(tree: ast.Module, is_fragment: bool) -> None:
    """A fragment is a notebook's cell or a text for `exec`, whose variables later code may read."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Module | ast.FunctionDef):
            _leak_comprehension_variables(node, is_fragment and node is tree)
        if isinstance(node, ast.FunctionDef):
            _rewrite_function(node)
        elif isinstance(node, ast.ClassDef):
            _rewrite_class(node)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            # Python 3 deletes the name at the end of the handler.
            kept = ast.Assign([nodes.store(node.name)], nodes.load(f"{PREFIX}error"))
            node.name, node.body = f"{PREFIX}error", [kept, *node.body]
    _replace(tree, ast.Global, lambda _: ast.Pass())


def _replace(scope: ast.AST, kind: type[ast.stmt], replacement: Any) -> list[Any]:
    """Replaces the nodes of one kind in a scope, and gives them."""
    replaced = []
    for parent in [
        scope,
        *(each for each in nodes.in_scope(scope) if not isinstance(each, ast.FunctionDef | ast.ClassDef)),
    ]:
        for _, children in ast.iter_fields(parent):
            for index, child in enumerate(children if isinstance(children, list) else ()):
                if isinstance(child, kind):
                    replaced.append(child)
                    children[index] = ast.copy_location(replacement(child), child)
    return replaced


def _rewrite_function(function: ast.FunctionDef) -> None:
    def without_star(statement: ast.ImportFrom) -> ast.stmt:
        is_star = statement.names[0].name == "*"
        return ast.Expr(nodes.call("import_all", statement.module or "", statement.level)) if is_star else statement

    _replace(function, ast.ImportFrom, without_star)
    start = nodes.after_docstring(function)
    if any(isinstance(each, ast.Yield) for each in nodes.in_scope(function)):
        # A StopIteration inside a generator ended it.
        ending = ast.ExceptHandler(nodes.load("StopIteration"), None, [ast.Return(None)])
        function.body[start:] = [ast.Try(function.body[start:], [ending], [], [])]
    # A declaration could follow the name's first use.
    function.body[start:start] = _replace(function, ast.Global, lambda _: ast.Pass())


def _rewrite_class(definition: ast.ClassDef) -> None:
    own = nodes.bound_in(definition)
    if not own.isdisjoint(SPECIAL_METHODS):
        definition.decorator_list.append(nodes.helper("old_class"))
    for statement in definition.body:
        if not isinstance(statement, ast.Assign):
            continue
        if getattr(statement.targets[0], "id", "") == "__metaclass__" and not definition.keywords:
            definition.keywords.append(ast.keyword("metaclass", statement.value))
        elif any(isinstance(each, ast.ListComp) for each in ast.walk(statement.value)):
            # A list comprehension saw the class's earlier variables, so they are handed to it.
            earlier = {
                name for each in definition.body[: definition.body.index(statement)] for name in _stored_by(each)
            }
            used = sorted(earlier & {getattr(each, "id", "") for each in ast.walk(statement.value)})
            parameters = ast.arguments([], [ast.arg(name) for name in used], None, [], [], None, [])
            statement.value = ast.Call(ast.Lambda(parameters, statement.value), list(map(nodes.load, used)), [])


def _stored_by(statement: ast.stmt) -> list[str]:
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return [each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)]


def _variables(node: ast.AST, name: str | None = None) -> list[ast.Name]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Name) and name in (None, each.id)]


def _leak_comprehension_variables(scope: ast.AST, is_read_later: bool) -> None:
    """The variable of a list comprehension was one of the scope around it. That is kept where other code reads it."""
    comprehensions = [each for each in nodes.in_scope(scope) if isinstance(each, ast.ListComp)]
    if not comprehensions:
        return
    reads = collections.Counter(each.id for each in _variables(scope) if isinstance(each.ctx, ast.Load))
    inner = {id(each) for outer in comprehensions for each in ast.walk(outer) if each is not outer}
    # Python 3 allows no assignment in an inner iterable, so only the outermost ones leak.
    outermost = [each for each in comprehensions if id(each) not in inner]
    for comprehension in outermost:
        for name in {each.id for loop in _loops_in(comprehension) for each in _variables(loop.target)}:
            reads[name] -= sum(isinstance(each.ctx, ast.Load) for each in _own_uses(comprehension, name))
    for comprehension in outermost:
        for loop in comprehension.generators:
            for name in sorted({each.id for each in _variables(loop.target) if isinstance(each.ctx, ast.Store)}):
                if (reads[name] > 0 or is_read_later) and not name.startswith(PREFIX):
                    for each in _own_uses(comprehension, name):
                        each.id = f"{PREFIX}each_{name}"
                    leak = ast.NamedExpr(nodes.store(name), nodes.load(f"{PREFIX}each_{name}"))
                    loop.ifs.insert(0, ast.List([leak], ast.Load()))


def _loops_in(comprehension: ast.ListComp) -> list[ast.comprehension]:
    return [each for each in ast.walk(comprehension) if isinstance(each, ast.comprehension)]


def _own_uses(comprehension: ast.ListComp, name: str) -> list[ast.Name]:
    """The first iterable is evaluated before the variable is bound, and a lambda may have a parameter of that name."""
    outside = _variables(comprehension.generators[0].iter, name)
    for each in ast.walk(comprehension):
        if isinstance(each, ast.Lambda) and name in nodes.bound_in(each):
            outside += _variables(each.body, name)
    return [each for each in _variables(comprehension, name) if not any(each is other for other in outside)]
