"""Rewrites `/` and the comparisons. Plain numbers take a path without a call, so that a loop keeps its speed."""

import ast
import copy
from typing import Any

from tf1compat.legacy.python2.translation import nodes
from tf1compat.source.python2_syntax import PREFIX

_ORDERINGS = {ast.Gt: "gt", ast.GtE: "ge", ast.Lt: "lt", ast.LtE: "le"}
_GIVING_NUMBERS = ("abs", "float", "int", "len", "sum")
_REFLECTING = {"dir", "locals", "vars", f"{PREFIX}exec"}
_WITHOUT_TEMPORARIES = (ast.ClassDef, ast.DictComp, ast.GeneratorExp, ast.Lambda, ast.ListComp, ast.SetComp)


class Operators(ast.NodeTransformer):
    def __init__(self, has_true_division: bool) -> None:
        self._has_true_division = has_true_division
        self._may_use_temporaries = False
        self._top_loops: set[ast.AST] = set()
        self._temporaries = 0

    def visit(self, node: Any) -> Any:
        outer = self._may_use_temporaries
        if isinstance(node, ast.FunctionDef):
            # Code that lists its own variables would find ours among them.
            self._may_use_temporaries = _REFLECTING.isdisjoint(getattr(each, "id", "") for each in ast.walk(node))
        elif isinstance(node, ast.Module):
            self._top_loops = {each for each in nodes.in_scope(node) if isinstance(each, ast.For | ast.While)}
        elif isinstance(node, _WITHOUT_TEMPORARIES):
            self._may_use_temporaries = False
        elif node in self._top_loops:
            self._may_use_temporaries = True
        changed = super().visit(node)
        self._may_use_temporaries = outer
        return changed if changed is node else ast.copy_location(changed, node)

    def visit_arguments(self, node: ast.arguments) -> ast.AST:
        self._may_use_temporaries = False  # defaults are evaluated in the scope outside
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        is_classic = self._is_classic(node.op) and not _is_float(node.left) and not _is_float(node.right)
        self.generic_visit(node)
        return self._quotient(node.left, node.right, "divide") if is_classic else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        is_classic = self._is_classic(node.op) and not _is_float(node.value)
        self.generic_visit(node)
        if is_classic and isinstance(node.target, ast.Name):
            return ast.Assign([node.target], self._quotient(nodes.load(node.target.id), node.value, "divide_in_place"))
        if is_classic and not isinstance(node.target, ast.Name):
            proxy = "Items" if isinstance(node.target, ast.Subscript) else "Attributes"
            node.target.value = nodes.call(proxy, node.target.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        unsure = [each for each in (node.left, *node.comparators) if not _is_number(each)]
        self.generic_visit(node)
        if len(node.ops) > 1 or type(node.ops[0]) not in _ORDERINGS or not unsure:
            return node
        general = nodes.call("compare", _ORDERINGS[type(node.ops[0])], node.left, node.comparators[0])
        if not all(isinstance(each, ast.Name) for each in unsure):
            return general
        tests: list[ast.expr] = [ast.Compare(copy.copy(each), [ast.Is()], [ast.Constant(None)]) for each in unsure]
        return ast.IfExp(ast.BoolOp(ast.Or(), tests) if tests[1:] else tests[0], copy.deepcopy(general), node)

    def _is_classic(self, operator: ast.operator) -> bool:
        return isinstance(operator, ast.Div) and not self._has_true_division

    def _quotient(self, left: ast.expr, right: ast.expr, general: str) -> ast.expr:
        is_plain = all(isinstance(each, ast.Name | ast.Constant) for each in (left, right))
        if not is_plain and not self._may_use_temporaries:
            return nodes.call(general, left, right)
        first, second = left, right
        if not is_plain:
            (first, left), (second, right) = self._kept(left), self._kept(right)
        types = nodes.call("type", first), [ast.Is(), ast.Is()], [nodes.call("type", second), nodes.helper("int")]
        is_float = ast.Compare(nodes.call("type", left), [ast.Is()], [nodes.helper("float")])
        otherwise = ast.IfExp(is_float, ast.BinOp(left, ast.Div(), right), nodes.call(general, left, right))
        return ast.IfExp(ast.Compare(*types), ast.BinOp(left, ast.FloorDiv(), right), otherwise)  # type: ignore[arg-type]

    def _kept(self, value: ast.expr) -> tuple[ast.expr, ast.expr]:
        """An expression for the first use of a value, and one for later uses."""
        if isinstance(value, ast.Constant):
            return value, value
        self._temporaries += 1
        name = f"{PREFIX}{self._temporaries}"
        return ast.NamedExpr(nodes.store(name), value), nodes.load(name)


def _is_float(node: ast.expr) -> bool:
    """Whether it is surely no whole number, so that both divisions agree."""
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mod):
        return _is_float(node.left) or _is_float(node.right)
    if isinstance(node, ast.UnaryOp):
        return _is_float(node.operand) and not isinstance(node.op, ast.Not)
    return isinstance(getattr(node, "value", None), float) or nodes.called_name(node) == "float"


def _is_number(node: ast.expr) -> bool:
    is_literal = isinstance(node, ast.Constant) and isinstance(node.value, int | float)
    return is_literal or isinstance(node, ast.BinOp | ast.UnaryOp) or nodes.called_name(node) in _GIVING_NUMBERS
