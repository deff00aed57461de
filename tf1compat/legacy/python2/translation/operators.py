"""Rewrites `/` and the comparisons. Plain numbers take a path without a call, so that a loop keeps its speed."""

import ast
import copy
from typing import Any

from tf1compat.legacy.python2.translation import nodes, numbers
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
        self._variables: dict[str, numbers.Kinds] = {}

    def visit(self, node: Any) -> Any:
        outer = self._may_use_temporaries, self._variables
        if isinstance(node, ast.Module | ast.FunctionDef):
            self._variables = numbers.variables_of(node, self._variables.keys(), self._has_true_division)
        elif isinstance(node, (*_WITHOUT_TEMPORARIES, ast.arguments)):
            self._variables = dict.fromkeys({*self._variables, *nodes.bound_in(node)})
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
        self._may_use_temporaries, self._variables = outer
        return changed if changed is node else ast.copy_location(changed, node)

    def visit_arguments(self, node: ast.arguments) -> ast.AST:
        self._may_use_temporaries = False  # defaults are evaluated in the scope outside
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        kinds = self._kinds(node.left, node.right) if self._is_classic(node.op) else None
        self.generic_visit(node)
        return self._quotient(node.left, node.right, kinds, "divide") if kinds else node

    def _kinds(self, left: ast.expr, right: ast.expr) -> list[numbers.Kinds] | None:
        """Those of a division's operands, or None if both divisions agree on them."""
        kinds = [numbers.kinds_of(each, self._variables) for each in (left, right)]
        return None if numbers.FLOAT in kinds or _is_float(left) or _is_float(right) else kinds

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        kinds = self._kinds(node.target, node.value) if self._is_classic(node.op) else None
        self.generic_visit(node)
        if kinds and isinstance(node.target, ast.Name):
            return ast.Assign(
                [node.target], self._quotient(nodes.load(node.target.id), node.value, kinds, "divide_in_place")
            )
        if kinds and not isinstance(node.target, ast.Name):
            proxy = "Items" if isinstance(node.target, ast.Subscript) else "Attributes"
            node.target.value = nodes.call(proxy, node.target.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        unsure = [
            each
            for each in (node.left, *node.comparators)
            if not (_is_number(each) or numbers.kinds_of(each, self._variables))
        ]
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

    def _quotient(self, left: ast.expr, right: ast.expr, kinds: list[numbers.Kinds], general: str) -> ast.expr:
        if kinds == [numbers.INT, numbers.INT]:
            return ast.BinOp(left, ast.FloorDiv(), right)
        # A whole number's expression has no effects, so it can wait until the other has been tested.
        tested = [
            kind != numbers.INT or not _is_arithmetic(each) for each, kind in zip((left, right), kinds, strict=True)
        ]
        needs_temporary = any(
            is_tested and not isinstance(each, ast.Name) for each, is_tested in zip((left, right), tested, strict=True)
        )
        if needs_temporary and not self._may_use_temporaries:
            return nodes.call(general, left, right)
        types, operands = [], []
        for each, is_tested in zip((left, right), tested, strict=True):
            first, later = self._kept(each) if is_tested and needs_temporary else (each, each)
            types += [(nodes.call("type", first), later)] * is_tested
            operands.append(later)
        left, right = operands
        otherwise: ast.expr = ast.BinOp(left, ast.Div(), right)
        if None in kinds:
            is_float = ast.Compare(nodes.call("type", types[0][1]), [ast.Is()], [nodes.helper("float")])
            otherwise = ast.IfExp(is_float, otherwise, nodes.call(general, left, right))
        are_whole = ast.Compare(
            types[0][0], [ast.Is()] * len(types), [*(each for each, _ in types[1:]), nodes.helper("int")]
        )
        return ast.IfExp(are_whole, ast.BinOp(left, ast.FloorDiv(), right), otherwise)

    def _kept(self, value: ast.expr) -> tuple[ast.expr, ast.expr]:
        """An expression for the first use of a value, and one for later uses."""
        self._temporaries += 1
        name = f"{PREFIX}{self._temporaries}"
        return ast.NamedExpr(nodes.store(name), value), nodes.load(name)


def _is_arithmetic(node: ast.expr) -> bool:
    return not any(isinstance(each, ast.Call) for each in ast.walk(node))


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
