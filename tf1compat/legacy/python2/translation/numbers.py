"""Works out which expressions are surely Python's own numbers, so that their operators need no test as they run."""

import ast
import collections
from collections.abc import Mapping, Set
from typing import Any

from tf1compat.legacy.python2.translation import nodes
from tf1compat.source.python2_syntax import PREFIX

# The types that a value may have, or None if it may be anything.
Kinds = frozenset[type] | None
INT, FLOAT = frozenset([int]), frozenset([float])
_NO_VALUE_YET: frozenset[type] = frozenset()
_RESULTS = {"float": FLOAT, "int": INT, "len": INT, "long": INT}
_CHANGING_VARIABLES = {"execfile", "globals", "locals", "vars", f"{PREFIX}exec"}


def kinds_of(node: ast.AST, variables: Mapping[str, Kinds]) -> Kinds:
    """`variables` also has the built-in names that the script has bound to something else."""
    if isinstance(node, ast.Constant):
        return frozenset([type(node.value)]) if type(node.value) in (int, float) else None
    if isinstance(node, ast.Name):
        return variables.get(node.id)
    if isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not):
        return kinds_of(node.operand, variables)
    if isinstance(node, ast.BinOp):
        left, right = kinds_of(node.left, variables), kinds_of(node.right, variables)
        if left is None or right is None:
            return None
        kinds = frozenset(int if one is other is int else float for one in left for other in right)
        # A negative power of a whole number is a float, and so is a quotient in a file that imports `division`.
        is_whole = isinstance(node.right, ast.Constant) if isinstance(node.op, ast.Pow) else True
        return kinds if is_whole and not (isinstance(node.op, ast.Div) and "/" in variables) else kinds | FLOAT
    name = nodes.called_name(node)
    return None if name in variables else _RESULTS.get(name)


def variables_of(scope: Any, outer_names: Set[str], has_true_division: bool) -> dict[str, Kinds]:
    """For a function or module. `outer_names` are those that other scopes bind, among them through `global`."""
    outer_names = outer_names & {*_RESULTS, "range", "xrange"}
    known: dict[str, Kinds] = dict.fromkeys(outer_names | ({"/"} if has_true_division else set()))
    inside = list(nodes.in_scope(scope))
    sources: dict[str, list[ast.expr]] = collections.defaultdict(list)
    understood: set[ast.AST] = set()
    rebound = outer_names | nodes.bound_in(scope)
    for node in inside:
        for target, value in _bindings(node, rebound):
            sources[target.id].append(value)
            understood.add(target)
    declared = {name for each in ast.walk(scope) if isinstance(each, ast.Global) for name in each.names}
    others = declared | nodes.bound_in(scope, understood)
    has_star = any(getattr(each, "name", "") == "*" for each in inside)
    if has_star or not _CHANGING_VARIABLES.isdisjoint(getattr(each, "id", "") for each in ast.walk(scope)):
        others |= sources.keys()
    known |= dict.fromkeys(sources, _NO_VALUE_YET) | dict.fromkeys(others)
    while True:
        found = {name: [kinds_of(each, known) for each in sources[name]] for name in sources.keys() - others}
        joined = {
            name: None if None in kinds else _NO_VALUE_YET.union(*filter(None, kinds)) for name, kinds in found.items()
        }
        if all(known[name] == kinds for name, kinds in joined.items()):
            return known
        known |= joined


def _bindings(node: ast.AST, rebound: Set[str]) -> list[tuple[ast.Name, ast.expr]]:
    pairs: list[tuple[ast.expr, ast.expr]] = []
    if isinstance(node, ast.Assign):
        pairs = [(target, node.value) for target in node.targets]
        if isinstance(target := node.targets[0], ast.Tuple) and len(target.elts) == len(
            getattr(node.value, "elts", ())
        ):
            pairs += zip(target.elts, getattr(node.value, "elts", ()), strict=True)
    elif isinstance(node, ast.AugAssign):
        pairs = [(node.target, ast.BinOp(node.target, node.op, node.value))]
    elif isinstance(node, ast.For) and nodes.called_name(node.iter) in {"range", "xrange"} - rebound:
        pairs = [(node.target, ast.Constant(0))]
    return [(target, value) for target, value in pairs if isinstance(target, ast.Name)]
