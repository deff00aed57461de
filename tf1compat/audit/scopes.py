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
_DOTTED = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)+")
_REFLECTING = {"eval", "exec", "fire.Fire", "globals", "locals", "vars"}
# Among a scope's mentions, it says that the code looks names up as it runs.
ANY_NAME = "*"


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
    has_bases: bool = False
    # The name by which code must mention this function or class for it to run. Empty if it can run without.
    called_as: str = ""
    # Empty for a module or a comprehension.
    name: str = ""
    parameters: list[str] = field(default_factory=list)
    # The names and attributes that its own code mentions, and those that it mentions outside any branch.
    mentions: set[str] = field(default_factory=set)
    sure_mentions: set[str] = field(default_factory=set)
    # Whether it is written inside a branch.
    is_optional: bool = False
    children: list["Scope"] = field(default_factory=list)
    # Keys are names, or in a class `self.name`.
    bindings: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))
    # What was appended to the list of each name.
    appended: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        if self.parent:
            self.parent.children.append(self)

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
    # In a handler for a missing name: the lines of the `try` block, which must fail for this code to run.
    stands_in_for: range | None = None
    # Whether it is in a branch that a run may pass by. A main guard and a `try` block are none.
    is_optional: bool = False

    def mention(self, *names: str) -> None:
        self.scope.mentions.update(names)
        if not (self.is_optional or self.is_guarded or self.stands_in_for):
            self.scope.sure_mentions.update(names)

    def inside(self, scope: Scope) -> "Place":
        scope.is_optional = self.is_optional
        return Place(scope, False, self.is_guarded, self.stands_in_for)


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
        self.calls: list[tuple[ast.Call, Place]] = []
        self.dotted_strings: list[str] = []
        # Expressions that parse, but that only Python 2 can evaluate.
        self.of_python_2: list[Use] = []
        self.of_old_flags: list[Use] = []
        self.set_attributes: list[Use] = []
        self.star_imports: list[str] = []
        self.assignments: list[tuple[str, Binding]] = []
        self.has_main_guard = False
        # The variables that hold a version, or the outcome of a test for one.
        self._probes: set[str] = set()
        # A stack, not recursion: a long sum is a deep tree.
        self._pending: list[tuple[Any, Place]] = []
        self._push(statements, Place(self.top))
        while self._pending:
            node, place = self._pending.pop()
            getattr(self, f"_visit_{type(node).__name__.lower()}", self._visit_children)(node, place)
        self.imports: dict[Scope, list[Use]] = {}
        for use in self.uses:
            if use.is_import and use.name:
                self.imports.setdefault(use.place.scope, []).append(use)

    def _push(self, nodes: list[Any], place: Place) -> None:
        self._pending += [(node, place) for node in reversed(nodes) if node is not None]

    def _bind(self, name: str, line: int, place: Place, value: str | ast.expr | None = None) -> Binding:
        binding = Binding(line, place.scope, place.is_conditional, value)
        owner = place.scope
        while "." in name and not owner.is_class and owner.parent:
            owner = owner.parent
        owner.bindings[name].append(binding)
        return binding

    def _visit_children(self, node: ast.AST, place: Place) -> None:
        self._push(list(ast.iter_child_nodes(node)), place)

    def _visit_constant(self, node: ast.Constant, _: Place) -> None:
        if isinstance(node.value, str) and _DOTTED.fullmatch(node.value):
            self.dotted_strings.append(node.value)

    def _visit_name(self, node: ast.Name, place: Place) -> None:
        if isinstance(node.ctx, ast.Load):
            self.uses.append(Use(node.id, node.lineno, place))
            place.mention(node.id)
        else:
            self._bind(node.id, node.lineno, place)

    def _visit_attribute(self, node: ast.Attribute, place: Place) -> None:
        name = dotted(node)
        place.mention(*(name or node.attr).split("."))
        if name and isinstance(node.ctx, ast.Load):
            self.uses.append(Use(name, node.lineno, place))
        else:
            if name:
                self._bind(name, node.lineno, Place(self.top))
                self.set_attributes.append(Use(name, node.lineno, place))
            self._push([node.value], place)

    def _visit_call(self, node: ast.Call, place: Place) -> None:
        self.calls.append((node, place))
        owner, _, function = (dotted(node.func) or "").rpartition(".")
        first = node.args[0] if node.args else None
        if function == "getattr" and len(node.args) > 1:
            wanted = node.args[1]
            place.mention(str(wanted.value) if isinstance(wanted, ast.Constant) else ANY_NAME)
        elif dotted(node.func) in _REFLECTING and not (function == "vars" and node.args):
            place.mention(ANY_NAME)
        elif function in _IMPORT_FUNCTIONS and isinstance(first, ast.Constant) and isinstance(first.value, str):
            self.uses.append(Use(first.value, node.lineno, place, is_import=True))
        elif function in ("append", "extend") and (holder := place.scope.holder(owner)):
            holder.appended[owner].append(Binding(node.lineno, place.scope, True, first))
        self._push([node.func, *node.args, *(keyword.value for keyword in node.keywords)], place)

    def _visit_assign(self, node: ast.Assign, place: Place) -> None:
        if not isinstance(node.value, ast.Call | ast.Lambda) or _is_conversion(node.value):
            self._note_probe(node)
        for target in node.targets:
            name = dotted(target)
            if name and name.rpartition(".")[0] in ("", "self"):
                # It takes effect once the whole value has been computed.
                binding = self._bind(name, node.end_lineno or node.lineno, place, node.value)
                self.assignments.append((name, binding))
            else:
                self._push([target], place)
        self._push([node.value], place)

    def _note_probe(self, node: ast.Assign) -> None:
        if self._is_probe(node.value):
            self._probes.update(word for target in node.targets for word in _words(target) if word not in ("", "self"))

    def _is_probe(self, test: ast.expr) -> bool:
        return any(word in self._probes or _PROBE.search(word) for word in _words(test))

    def _visit_boolop(self, node: ast.BoolOp, place: Place) -> None:
        is_guarded = place.is_guarded or self._is_probe(node.values[0])
        self._push(node.values[1:], place._replace(is_guarded=is_guarded, is_optional=True))
        self._push(node.values[:1], place)

    def _visit_binop(self, node: ast.BinOp, place: Place) -> None:
        if isinstance(node.op, ast.RShift) and getattr(node.left, "id", "") == "print":
            # Python 3 parses this as a shift, and fails only when it runs.
            self.of_python_2.append(Use("a print statement", node.lineno, place))
        self._visit_children(node, place)

    def _visit_subscript(self, node: ast.Subscript, place: Place) -> None:
        function = getattr(node.value, "func", None)
        name = getattr(function, "id", "")
        is_builtin = name in ("filter", "map", "zip") and not place.scope.holder(name)
        if getattr(node.slice, "value", None) == "__flags":
            self.of_old_flags.append(Use("FLAGS.__dict__['__flags']", node.lineno, place))
        elif is_builtin and not self.star_imports:
            self.of_python_2.append(Use(f"`{name}` as a list", node.lineno, place))
        self._visit_children(node, place)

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
                if alias.asname:
                    place.mention(alias.name)

    def _visit_functiondef(self, node: ast.FunctionDef | ast.Lambda, place: Place) -> None:
        # Decorators, and the library that a class extends, call functions that the project never names.
        name = getattr(node, "name", "")
        is_named = not (getattr(node, "decorator_list", None) or place.scope.has_bases or name.startswith("__"))
        inner = place.inside(Scope(place.scope, called_as=name if is_named else "", name=name or "<lambda>"))
        given = node.args
        for parameter in (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg):
            if parameter:
                self._bind(parameter.arg, node.lineno, inner)
                inner.scope.parameters.append("**" if parameter is given.kwarg else parameter.arg)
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
        is_named = not (node.decorator_list or node.keywords)
        has_bases = any(dotted(base) != "object" for base in node.bases)
        self._push(
            node.body, place.inside(Scope(place.scope, True, has_bases, node.name if is_named else "", node.name))
        )
        self._push([*node.decorator_list, *node.bases, *node.keywords], place)

    def _visit_listcomp(self, node: ast.expr, place: Place) -> None:
        self._visit_children(node, place._replace(scope=Scope(place.scope, is_optional=place.is_optional)))

    _visit_setcomp = _visit_dictcomp = _visit_generatorexp = _visit_listcomp

    def _visit_if(self, node: ast.If | ast.IfExp, place: Place) -> None:
        is_main_guard = place.scope is self.top and "__name__" in _words(node.test)
        self.has_main_guard |= is_main_guard
        place = place._replace(is_conditional=True, is_guarded=place.is_guarded or self._is_probe(node.test))
        branches = [each for each in ast.iter_child_nodes(node) if each is not node.test]
        self._push(branches, place._replace(is_optional=place.is_optional or not is_main_guard))
        self._push([node.test], place)

    _visit_ifexp = _visit_if

    def _visit_try(self, node: ast.Try, place: Place) -> None:
        answering = [handler for handler in node.handlers if _answers_a_missing_name(handler)]
        place = place._replace(is_conditional=True)
        tried = range(node.lineno, node.handlers[0].lineno) if answering else place.stands_in_for
        self._push([*node.orelse, *node.finalbody], place)
        self._push(node.handlers, place._replace(stands_in_for=tried, is_optional=place.is_optional or not answering))
        self._push(node.body, place._replace(is_guarded=place.is_guarded or bool(answering)))

    def _visit_excepthandler(self, node: ast.ExceptHandler, place: Place) -> None:
        if node.name:
            self._bind(node.name, node.lineno, place)
        self._visit_children(node, place)


def _words(node: ast.AST) -> list[str]:
    return [getattr(each, "id", None) or getattr(each, "attr", "") for each in ast.walk(node)]


def _is_conversion(value: ast.expr) -> bool:
    """Whether a call only tests or converts a version. `Model(version=2)` makes no probe of its result."""
    function = getattr(value, "func", None)
    name = getattr(function, "id", None) or getattr(function, "attr", "")
    return name in ("float", "int", "list", "map", "parse", "split", "startswith", "tuple") or bool(_PROBE.search(name))


def _answers_a_missing_name(handler: ast.ExceptHandler) -> bool:
    catches = handler.type is None or not _CATCHES_A_MISSING_NAME.isdisjoint(_words(handler.type))
    return catches and not isinstance(handler.body[-1], ast.Raise)
