"""Sends the built-in names, attributes, loops and literals that Python 2 had otherwise through their helpers."""

import ast
from typing import Any

from tf1compat.legacy.python2 import names
from tf1compat.legacy.python2.translation import nodes

_READING = {"getvalue", "read", "readline", "readlines"}
# Calls that can give bytes: of TensorFlow, a process or a socket.
_FETCHING = {"as_bytes", "check_output", "communicate", "eval", "get_attr", "recv", "run"}
_SEARCHING = {
    *("compile", "count", "endswith", "find", "findall", "finditer", "lstrip", "match", "partition", "replace"),
    *("rsplit", "rstrip", "search", "split", "startswith", "strip", "sub", "subn"),
}
_VIEWS = {"items", "keys", "values"}
_IGNORING_ORDER = {"all", "any", "dict", "frozenset", "len", "max", "min", "set", "sorted", "sum"}
_ITERATING = {"enumerate", "iter", "list", "tuple"}
_PLAIN_ITERABLES = {"range", "sorted", "xrange", "zip", *_ITERATING}


class Lookups(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, is_fragment: bool, has_unicode_literals: bool) -> None:
        self._is_fragment = is_fragment
        self._has_unicode_literals = has_unicode_literals
        everything = list(ast.walk(tree))
        declared = {name for each in everything if isinstance(each, ast.Global) for name in each.names}
        self._globals = nodes.bound_in(tree) | declared
        self._has_star = any(isinstance(each, ast.alias) and each.name == "*" for each in everything)
        # The scopes around the present node, innermost last: whether it is a class, and its variables.
        self._scopes: list[tuple[bool, set[str]]] = []
        # The expressions whose order has no effect.
        self._unordered: set[ast.AST] = set()

    def visit(self, node: Any) -> Any:
        changed = super().visit(node)
        return changed if changed is node else ast.copy_location(changed, node)

    def _visit_scope(self, node: Any) -> Any:
        if isinstance(node, ast.DictComp | ast.SetComp):
            self._ignore_order(node)
        # These are evaluated in the scope outside.
        outer = [(node.args, "defaults")] if isinstance(node, nodes.FUNCTIONS) else []
        visited = [(holder, field, [self.visit(each) for each in getattr(holder, field)]) for holder, field in outer]
        for holder, field in outer:
            setattr(holder, field, [])
        self._scopes.append((isinstance(node, ast.ClassDef), nodes.bound_in(node)))
        self.generic_visit(node)
        self._scopes.pop()
        for holder, field, values in visited:
            setattr(holder, field, values)
        return node

    visit_FunctionDef = visit_Lambda = visit_ClassDef = _visit_scope
    visit_DictComp = visit_GeneratorExp = visit_ListComp = visit_SetComp = _visit_scope

    def _builtin(self, node: ast.expr, helper: ast.expr) -> ast.expr:
        """`helper`, unless the name in `node` is the script's own. Only the run can tell that of a global."""
        assert isinstance(node, ast.Name)
        visible = [
            bound
            for depth, (is_class, bound) in enumerate(self._scopes, 1)
            if not is_class or depth == len(self._scopes)
        ]
        if any(node.id in bound for bound in visible):
            return node
        is_open = self._is_fragment or self._has_star or node.id in self._globals
        for namespace in ["globals"] * is_open + ["locals"] * self._is_fragment:
            helper = ast.Call(
                ast.Attribute(nodes.call(namespace), "get", ast.Load()), [ast.Constant(node.id), helper], []
            )
        return ast.copy_location(helper, node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_changed = node.id in names.BUILTINS and isinstance(node.ctx, ast.Load)
        return self._builtin(node, nodes.helper(node.id)) if is_changed else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        is_of_graph_def = node.attr == "s" and getattr(getattr(node.value, "value", None), "attr", "") == "attr"
        if is_of_graph_def and isinstance(node.ctx, ast.Load):  # as in `node.attr["padding"].s`
            return nodes.call("fetched", node)
        is_changed = node.attr in names.ATTRIBUTES and isinstance(node.ctx, ast.Load)
        return nodes.call("attribute", node.value, node.attr) if is_changed else node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return node if isinstance(node.value, ast.Constant) else self.generic_visit(node)  # a docstring must stay one

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, bytes):
            return nodes.call("Bytes", node)
        is_encoded = isinstance(node.value, str) and not (
            node.value.isascii() or node.kind or self._has_unicode_literals
        )
        return nodes.call("Encoded", node) if is_encoded else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Mod) and _is_text(node.left):
            return nodes.call("percent", node.left, self.visit(node.right))
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if isinstance(node.ops[0], ast.In | ast.NotIn):
            self._ignore_order(node.comparators[0])
        return self.generic_visit(node)

    def visit_For(self, node: Any) -> ast.AST:
        iterable, node.iter = node.iter, ast.Constant(None)
        self.generic_visit(node)
        node.iter = self._looped_over(iterable)
        return node

    visit_comprehension = visit_For

    def _looped_over(self, iterable: ast.expr) -> ast.expr:
        if isinstance(iterable, ast.Call) and nodes.called_name(iterable) == "range":
            # Nobody sees the list, so it need not be made.
            iterable.args = [self.visit(each) for each in iterable.args]
            return iterable
        is_plain = nodes.called_name(iterable) in _PLAIN_ITERABLES or isinstance(iterable, ast.List | ast.Tuple)
        if is_plain or iterable in self._unordered:
            return self.visit(iterable)
        return ast.copy_location(nodes.call("iterated", self.visit(iterable)), iterable)

    def _ignore_order(self, node: ast.AST) -> None:
        self._unordered.add(node)
        self._unordered.update(loop.iter for loop in getattr(node, "generators", ()))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        function, name, method = node.func, nodes.called_name(node), getattr(node.func, "attr", "")
        if isinstance(function, ast.Attribute) and method == "format" and _is_text(function.value):
            node.func, node.args = nodes.helper("format"), [function.value, *node.args]
        for each in node.args if method in _SEARCHING else ():
            if isinstance(each, ast.Constant) and isinstance(each.value, bytes) and each.value.isascii():
                each.value = each.value.decode()  # what is searched will be text, which takes only text
        is_unordered = node in self._unordered
        if node.args and name in _IGNORING_ORDER and not node.keywords:
            self._ignore_order(node.args[0])
        if (
            isinstance(function, ast.Attribute)
            and method.removeprefix("iter") in _VIEWS
            and is_unordered
            and not node.args
        ):
            function.attr = method.removeprefix("iter")
        if name == "isinstance" and len(node.args) == 2:
            node.args[1] = self._kinds(node.args[1])
        is_iterating = (
            node.args and name in _ITERATING and not is_unordered and not isinstance(node.args[0], ast.Starred)
        )
        first = node.args.pop(0) if is_iterating else None
        if name in names.CONVERSIONS:
            node.func = nodes.helper("type")
        self.generic_visit(node)
        if name in names.CONVERSIONS:
            node.func = self._builtin(function, nodes.helper(f"call_{name}"))
        if first:
            is_range = nodes.called_name(first) == "range"
            node.args.insert(0, self.visit(first) if is_range else self._looped_over(first))
        if method in _VIEWS and not node.args:
            return nodes.call("listed_in_any_order" if is_unordered else "listed", node)
        return nodes.call("read" if method in _READING else "fetched", node) if method in _READING | _FETCHING else node

    def _kinds(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Tuple):
            node.elts = list(map(self._kinds, node.elts))
        elif isinstance(node, ast.Name) and node.id in names.INSTANCE_TESTS:
            return self._builtin(node, nodes.helper(f"is_{node.id}"))
        return node


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
