"""Until 1.12, NumPy took a float for an index or a size, and Python 2's `round`, `floor` and `ceil` gave floats.

Only the places that may get a float are rewritten, so that other indexing keeps its speed.
"""

import ast

from tf1compat.legacy.python2.translation import nodes

_GIVING_FLOATS = {"ceil", "float", "floor", "rint", "round", "sqrt"}
_PASSING_ON = {"abs", "max", "min"}
_TAKING_A_SHAPE = {"empty", "eye", "full", "ones", "rand", "randn", "zeros"}


def rewrite(tree: ast.Module, has_true_division: bool) -> None:
    everything = list(ast.walk(tree))
    floats: set[str] = set()

    def may_be_float(node: ast.AST | None) -> bool:
        if isinstance(node, ast.Call):
            function = _last_name(node.func)
            return function in _GIVING_FLOATS or (function in _PASSING_ON and any(map(may_be_float, node.args)))
        if isinstance(node, ast.BinOp | ast.List | ast.Slice | ast.Tuple | ast.UnaryOp):
            is_quotient = has_true_division and isinstance(getattr(node, "op", None), ast.Div)
            return is_quotient or any(map(may_be_float, ast.iter_child_nodes(node)))
        return isinstance(node.value, float) if isinstance(node, ast.Constant) else _last_name(node) in floats

    assignments = [
        (target, each.value) for each in everything if isinstance(each, ast.Assign) for target in each.targets
    ]
    for targets, values in list(assignments):
        if isinstance(targets, ast.Tuple) and isinstance(values, ast.Tuple):
            assignments += zip(targets.elts, values.elts, strict=False)
    while found := {_last_name(target) for target, value in assignments if may_be_float(value)} - floats - {""}:
        floats |= found
    for node in everything:
        if isinstance(node, ast.Subscript) and may_be_float(node.slice) and not isinstance(node.ctx, ast.Del):
            node.value = ast.copy_location(nodes.call("Indexed", node.value), node.value)
        elif isinstance(node, ast.Call) and _takes_sizes(node.func):
            # The first argument of `np.reshape` is the array, and the second of `np.full` is a value.
            is_function = _last_name(getattr(node.func, "value", None)) in ("np", "numpy")
            start = int(is_function and _last_name(node.func) == "reshape")
            end = 1 if _last_name(node.func) == "full" else len(node.args)
            for index, argument in enumerate(node.args[start:end], start):
                if may_be_float(argument):
                    node.args[index] = ast.copy_location(nodes.call("truncated", argument), argument)


def _last_name(node: ast.AST | None) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _takes_sizes(function: ast.expr) -> bool:
    owner = _last_name(getattr(function, "value", None))
    is_of_numpy = owner in ("np", "numpy", "random") and _last_name(function) in _TAKING_A_SHAPE
    return is_of_numpy or (getattr(function, "attr", "") == "reshape" and owner not in ("K", "tf"))
