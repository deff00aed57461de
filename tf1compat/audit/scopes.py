"""One pass over a file's syntax tree, which notes what each scope binds and uses."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_CATCHES_A_MISSING_NAME = {
    "AttributeError",
    "BaseException",
    "Exception",
    "ImportError",
    "ModuleNotFoundError",
    "NameError",
}
_PROBE = re.compile(r"(?i)version|^(hasattr|getattr|dir|backend|_?py[23]\w*|is_py\w*|find_spec|TYPE_CHECKING)$")
_IMPORT_FUNCTIONS = {"import_module", "__import__"}


class Binding(NamedTuple):
    line: int
    scope: "Scope"
    is_conditional: bool
    # The dotted name that was imported, the expression that was assigned, or None for any other value.
    value: str | ast.expr | None


@dataclass(eq=False)
class Scope:
    parent: "Scope | None" = None
    is_class: bool = False
    # Keys are names, or in a class `self.name`.
    bindings: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))
    # What was appended to the list of each name.
    appended: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))

    def holder(self, name: str) -> "Scope | None":
        """The scope whose `name` this one sees."""
        scope: Scope | None = self
        while scope and not (name in scope.bindings and (scope is self or not scope.is_class or "." in name)):
            scope = scope.parent
        return scope


class Place(NamedTuple):
    scope: Scope
    is_conditional: bool = False
    # Whether the code has its own answer to a missing name: it catches the error, or has tested the version.
    is_guarded: bool = False


class Use(NamedTuple):
    """A dotted name in the code, or with `is_import` one that it imports."""

    name: str
    line: int
    place: Place
    is_import: bool = False


def dotted(node: ast.AST) -> str | None:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else None


class Facts:
    """What one file binds, uses and calls. A relative import keeps its leading dots."""

    def __init__(self, statements: list[ast.stmt]) -> None:
        self.top = Scope()
        self.uses: list[Use] = []
        self.calls: list[tuple[ast.Call, Scope]] = []
        self.star_imports: list[str] = []
        self.assignments: list[tuple[str, Binding]] = []
        # A stack, not recursion: a long sum is a deep tree.
        self._pending: list[tuple[Any, Place]] = []
        self._push(statements, Place(self.top))
        while self._pending:
            node, place = self._pending.pop()
            getattr(self, f"_visit_{type(node).__name__.lower()}", self._visit_children)(node, place)

    def _push(self, nodes: list[Any], place: Place) -> None:
        self._pending += [(node, place) for node in reversed(nodes) if not isinstance(node, ast.Constant | None)]

    def _bind(self, name: str, line: int, place: Place, value: str | ast.expr | None = None) -> Binding:
        binding = Binding(line, place.scope, place.is_conditional, value)
        owner = place.scope
        while "." in name and not owner.is_class and owner.parent:
            owner = owner.parent
        owner.bindings[name].append(binding)
        return binding

    def _visit_children(self, node: ast.AST, place: Place) -> None:
        self._push(list(ast.iter_child_nodes(node)), place)

    def _visit_name(self, node: ast.Name, place: Place) -> None:
        if isinstance(node.ctx, ast.Load):
            self.uses.append(Use(node.id, node.lineno, place))
        else:
            self._bind(node.id, node.lineno, place)

    def _visit_attribute(self, node: ast.Attribute, place: Place) -> None:
        name = dotted(node)
        if name and isinstance(node.ctx, ast.Load):
            self.uses.append(Use(name, node.lineno, place))
        else:
            if name:
                self._bind(name, node.lineno, Place(self.top))
            self._push([node.value], place)

    def _visit_call(self, node: ast.Call, place: Place) -> None:
        self.calls.append((node, place.scope))
        owner, _, function = (dotted(node.func) or "").rpartition(".")
        first = node.args[0] if node.args else None
        if function in _IMPORT_FUNCTIONS and isinstance(first, ast.Constant) and isinstance(first.value, str):
            self.uses.append(Use(first.value, node.lineno, place, is_import=True))
        elif function in ("append", "extend") and (holder := place.scope.holder(owner)):
            holder.appended[owner].append(Binding(node.lineno, place.scope, True, first))
        self._push([node.func, *node.args, *(keyword.value for keyword in node.keywords)], place)

    def _visit_assign(self, node: ast.Assign, place: Place) -> None:
        for target in node.targets:
            name = dotted(target)
            if name and name.rpartition(".")[0] in ("", "self"):
                # It takes effect once the whole value has been computed.
                binding = self._bind(name, node.end_lineno or node.lineno, place, node.value)
                self.assignments.append((name, binding))
            else:
                self._push([target], place)
        self._push([node.value], place)

    def _visit_augassign(self, node: ast.AugAssign, place: Place) -> None:
        self._push([node.value], place)

    def _visit_import(self, node: ast.Import, place: Place) -> None:
        for alias in node.names:
            self.uses.append(Use(alias.name, alias.lineno, place, is_import=True))
            package = alias.name.partition(".")[0]
            self._bind(alias.asname or package, node.lineno, place, alias.name if alias.asname else package)

    def _visit_importfrom(self, node: ast.ImportFrom, place: Place) -> None:
        module = "." * node.level + (node.module or "")
        for alias in node.names:
            if alias.name == "*":
                self.star_imports.append(module)
                self.uses.append(Use(module, node.lineno, place, is_import=True))
            else:
                name = f"{module}.{alias.name}" if node.module else module + alias.name
                self.uses.append(Use(name, alias.lineno, place, is_import=True))
                self._bind(alias.asname or alias.name, node.lineno, place, name)

    def _visit_functiondef(self, node: ast.FunctionDef | ast.Lambda, place: Place) -> None:
        inner = Place(Scope(place.scope), is_guarded=place.is_guarded)
        given = node.args
        for parameter in (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg):
            if parameter:
                self._bind(parameter.arg, node.lineno, inner)
        if isinstance(node, ast.Lambda):
            self._push([node.body], inner)
        else:
            self._bind(node.name, node.lineno, place)
            self._push(node.body, inner)
            self._push(node.decorator_list, place)
        self._push([*given.defaults, *given.kw_defaults], place)

    _visit_asyncfunctiondef = _visit_lambda = _visit_functiondef

    def _visit_classdef(self, node: ast.ClassDef, place: Place) -> None:
        self._bind(node.name, node.lineno, place)
        self._push(node.body, Place(Scope(place.scope, is_class=True), is_guarded=place.is_guarded))
        self._push([*node.decorator_list, *node.bases, *node.keywords], place)

    def _visit_listcomp(self, node: ast.expr, place: Place) -> None:
        self._visit_children(node, place._replace(scope=Scope(place.scope)))

    _visit_setcomp = _visit_dictcomp = _visit_generatorexp = _visit_listcomp

    def _visit_if(self, node: ast.If | ast.IfExp, place: Place) -> None:
        self._visit_children(node, Place(place.scope, True, place.is_guarded or _is_probe(node.test)))

    _visit_ifexp = _visit_if

    def _visit_try(self, node: ast.Try, place: Place) -> None:
        answering = [handler for handler in node.handlers if _answers_a_missing_name(handler)]
        guarded = Place(place.scope, True, place.is_guarded or bool(answering))
        self._push([*node.orelse, *node.finalbody], place._replace(is_conditional=True))
        self._push([*node.body, *node.handlers], guarded)

    def _visit_excepthandler(self, node: ast.ExceptHandler, place: Place) -> None:
        if node.name:
            self._bind(node.name, node.lineno, place)
        self._visit_children(node, place)


def _words(node: ast.AST) -> list[str]:
    return [getattr(each, "id", None) or getattr(each, "attr", "") for each in ast.walk(node)]


def _is_probe(test: ast.expr) -> bool:
    return any(map(_PROBE.search, _words(test)))


def _answers_a_missing_name(handler: ast.ExceptHandler) -> bool:
    catches = handler.type is None or not _CATCHES_A_MISSING_NAME.isdisjoint(_words(handler.type))
    return catches and not isinstance(handler.body[-1], ast.Raise)
