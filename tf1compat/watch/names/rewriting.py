"""Adds probes to a syntax tree, wherever a watched name is bound.

    def f(params):                      def f(params):
        for p in params:                    with probes.Call(...):
            err = abs(p)        ->              for p in params:
                                                    with probes.Iteration(...):
                                                        err = abs(p)
                                                        probes.bind(site, err)

The script's own statements keep their line numbers, and its functions get no new local.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from tf1compat.watch.names import probes
from tf1compat.watch.names.selectors import Kind, Selector, Site

# The global through which rewritten code reaches `probes`.
PROBES_NAME = "__tf1compat__"


class Rewriter(ast.NodeTransformer):
    """Rewrites one module, or one function of it whose enclosing scopes are `scope`."""

    def __init__(
        self,
        file: str,
        selectors: Sequence[Selector],
        scope: Sequence[str] = (),
        first_line: int = 1,
        is_stock: bool = False,
    ):
        self._is_stock = is_stock
        self.probe_count = 0
        self.names_seen: set[str] = set()
        self._file = file
        self._selectors = selectors
        self._scope = list(scope)
        self._class_name = scope[-1] if scope else ""
        self._line_offset = first_line - 1

    def visit_Module(self, node: ast.Module) -> ast.Module:
        self.generic_visit(node)
        if self.probe_count:
            start = int(ast.get_docstring(node, clean=False) is not None)
            while getattr(node.body[start], "module", None) == "__future__":
                start += 1
            import_probes = ast.Import([ast.alias(probes.__name__, PROBES_NAME)])
            node.body.insert(start, _placed(import_probes, node.body[start]))
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        outer, self._class_name = self._class_name, node.name
        self._scope.append(node.name)
        node.body = self._visit_body(node.body)
        self._scope.pop()
        self._class_name = outer
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        self._scope.append(node.name)
        start = int(ast.get_docstring(node, clean=False) is not None)
        parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
        targets = [ast.copy_location(ast.Name(parameter.arg, ast.Store()), parameter) for parameter in parameters]
        if node.body[start:]:
            node.body[start:] = self._enclosed("Call", targets, node.body[start:], Kind.PARAMETER)
        self._scope.pop()
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_For(self, node: ast.For | ast.AsyncFor | ast.While) -> ast.AST:
        targets = [] if isinstance(node, ast.While) else [node.target]
        node.body = self._enclosed("Iteration", targets, node.body, Kind.VARIABLE)
        node.orelse = self._visit_body(node.orelse)
        return node

    visit_AsyncFor = visit_While = visit_For

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        targets = node.targets if isinstance(node, ast.Assign) else [node.target] if node.value else []
        return [node, *self._probes(targets, Kind.VARIABLE)]

    visit_AugAssign = visit_AnnAssign = visit_Assign

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.NamedExpr:
        self.generic_visit(node)
        if site := self._watched_site("", node.target.id, node, Kind.VARIABLE):
            node.value = _placed(_call("bind", site, node.value), node)
        return node

    def _visit_body(self, body: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(body, [])
        self.generic_visit(holder)
        return holder.body

    def _enclosed(self, probe: str, targets: Sequence[ast.expr], body: list[ast.stmt], kind: Kind) -> list[ast.stmt]:
        """`body`, rewritten, and inside a `with` of that probe if it binds a watched name."""
        before, first = self.probe_count, body[0]
        body = [*self._probes(targets, kind), *self._visit_body(body)]
        if self.probe_count == before:
            return body
        context = _call(probe, ast.Constant(self._file), ast.Constant(".".join(self._scope)))
        return [_placed(ast.With([ast.withitem(context)], body), first)]

    def _probes(self, targets: Sequence[ast.expr], kind: Kind) -> Iterator[ast.stmt]:
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List):
                yield from self._probes(target.elts, kind)
            elif isinstance(target, ast.Starred):
                yield from self._probes([target.value], kind)
            elif isinstance(target, ast.Name):
                if site := self._watched_site("", target.id, target, kind):
                    yield _placed(ast.Expr(_call("bind", site, _load(target.id))), target)
            elif (
                isinstance(target, ast.Attribute)
                and (owner := _dotted_name(target.value))
                and (site := self._watched_site(owner, target.attr, target, Kind.ATTRIBUTE))
            ):
                attribute = ast.Constant(self._mangled(target.attr))
                yield _placed(ast.Expr(_call("bind_attribute", site, _load(owner), attribute)), target)

    def _watched_site(self, owner: str, name: str, node: ast.expr, kind: Kind) -> ast.expr | None:
        if self._is_stock:
            # An optimizer's parameters, such as `loss`, are not what a user means by the name.
            if kind is Kind.PARAMETER:
                return None
            kind = Kind.STOCK
        site = Site(self._file, ".".join(self._scope), owner, name, node.lineno + self._line_offset, int(kind))
        self.names_seen.add(f"{owner}.{name}" if owner else name)
        if not any(selector.matches(site) for selector in self._selectors):
            return None
        self.probe_count += 1
        return ast.Tuple([ast.Constant(field) for field in site], ast.Load())

    def _mangled(self, attribute: str) -> str:
        private = self._class_name and attribute.startswith("__") and not attribute.endswith("__")
        return f"_{self._class_name.lstrip('_')}{attribute}" if private else attribute


def _dotted_name(node: ast.expr) -> str:
    """`a.b.c` as text, or "" for an expression that may have effects if evaluated again."""
    if isinstance(node, ast.Attribute):
        owner = _dotted_name(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _load(dotted: str) -> ast.expr:
    owner, _, name = dotted.rpartition(".")
    return ast.Attribute(_load(owner), name, ast.Load()) if owner else ast.Name(name, ast.Load())


def _call(probe: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(_load(f"{PROBES_NAME}.{probe}"), list(arguments), [])


def _placed(new: Any, beside: ast.AST) -> Any:
    return ast.fix_missing_locations(ast.copy_location(new, beside))
