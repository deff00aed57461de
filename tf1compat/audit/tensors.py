"""Finds graph tensors in the code: those that are used as if they were values, and those worth watching."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tf1compat.audit.aliases import Meaning, reaching
from tf1compat.audit.scopes import Binding, Facts, Scope, dotted
from tf1compat.source.python2_syntax import PREFIX

_MAX_WORTH_WATCHING = 12
_MAX_DEPTH = 40

# Functions in these modules build tensors, unless the next pattern says otherwise.
_BUILDS_A_TENSOR = re.compile(
    r"(tensorflow(\.(math|nn|layers|losses|linalg|image|random|contrib\.(layers|slim|losses|seq2seq)"
    r"|python\.ops\.(\w+_ops|nn))|(\.python)?\.keras\.backend)?|keras\.backend)\.([a-z]\w*|Variable)"
    r"|tensorflow\.train\.\w+_(decay|constant)"
)
_GIVES_SOMETHING_ELSE = re.compile(
    r"get_(?!variable$).*|batch_get_value|set_.*|.*(scope|initializer|variables|regularizer|_graph|_def|format|session)"
    r"|eval|function|int_shape|ndim|dtype|as_dtype|floatx|cast_to_floatx|epsilon|backend|count_params|is_.*|make_.*"
    r"|device|control_dependencies|dimension_.*|executing_eagerly|get|load_.*|image_dim_ordering|group|no_op"
)
_KEEPS_ITS_ARGUMENTS = {"dict", "format", "list", "repr", "str", "tuple"}
_WRITERS = {"writerow": "csv", "writerows": "csv", "write": "a file", "writelines": "a file", "dump": "a file"}
_NUMPY_READS_ONLY_THE_TYPE = {"numpy.isscalar", "numpy.iterable", "numpy.ndim", "numpy.shape"}
_TELLING_NAME = re.compile(
    r"(?i)loss|cost|err|acc(?!um)|entropy|perplex|penalty|norm$|rate$|(?<![a-z])(lr|kl|mse)(?![a-z])"
)
_REDUCES = re.compile(r"reduce_(mean|sum)|norm|global_norm|l2_loss")


class Leak(NamedTuple):
    """A tensor handed to something that wants its value."""

    line: int
    receiver: str
    name: str | None  # what to watch instead, if the tensor has a name


class Tensors:
    def __init__(self, facts: Facts, meanings: Callable[[str, Scope, int], list[Meaning]]) -> None:
        self._facts = facts
        self._meanings = meanings
        self._known: dict[int, str | None] = {}

    def leaks(self) -> Iterator[Leak]:
        for call, (scope, *_) in self._facts.calls:
            if receiver := self._receiver(call, scope):
                names = (self._tensor_in(argument, scope, _MAX_DEPTH) for argument in call.args)
                if (name := next((each for each in names if each is not None), None)) is not None:
                    yield Leak(call.lineno, receiver, name or None)

    def worth_watching(self) -> dict[str, int]:
        """Names that seem to hold a loss, an error or a rate, with the line that first binds each."""
        found: dict[str, int] = {}
        for name, binding in self._facts.assignments:
            value = binding.value
            function = dotted(value.func) if isinstance(value, ast.Call) else None
            is_telling = _TELLING_NAME.search(name) or _REDUCES.fullmatch((function or "").rpartition(".")[2])
            if is_telling and name not in found and self._held_by(binding, _MAX_DEPTH) is not None:
                found[name] = binding.line
        ranked = sorted(found, key=lambda name: not _TELLING_NAME.search(name))
        return {name: found[name] for name in ranked[:_MAX_WORTH_WATCHING]}

    def _library_function(self, call: ast.Call, scope: Scope) -> str:
        function = dotted(call.func)
        meanings = self._meanings(function, scope, call.lineno) if function else []
        return meanings[0].name.replace(".compat.v1", "") if meanings else ""

    def _receiver(self, call: ast.Call, scope: Scope) -> str | None:
        if isinstance(call.func, ast.Name) and call.func.id in ("print", "pprint", f"{PREFIX}print"):
            return "print"
        function = self._library_function(call, scope)
        if function.startswith("numpy."):
            return None if function in _NUMPY_READS_ONLY_THE_TYPE else "NumPy"
        # A TensorArray's `write` takes an index too.
        if isinstance(call.func, ast.Attribute) and (len(call.args) == 1 or call.func.attr == "dump"):
            return _WRITERS.get(call.func.attr)
        return None

    def _tensor_in(self, node: ast.AST, scope: Scope, depth: int) -> str | None:
        """The name of a tensor that `node` is or holds, "" if that has no name, and None if there is none."""
        if not depth:
            return None
        if isinstance(node, ast.Name | ast.Attribute):
            return self._named(dotted(node) or "", scope, node.lineno, depth - 1)
        if isinstance(node, ast.Call):
            function = self._library_function(node, scope)
            if _BUILDS_A_TENSOR.fullmatch(function):
                return None if _GIVES_SOMETHING_ELSE.fullmatch(function.rpartition(".")[2]) else ""
            called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            parts: list[ast.AST] = [*node.args, *node.keywords] if called in _KEEPS_ITS_ARGUMENTS else []
        elif isinstance(node, ast.Subscript | ast.keyword | ast.FormattedValue | ast.Starred):
            parts = [node.value]
        elif isinstance(node, ast.BinOp | ast.UnaryOp | ast.List | ast.Tuple | ast.Dict | ast.JoinedStr):
            parts = list(ast.iter_child_nodes(node))
        else:
            return None
        names = [name for part in parts if (name := self._tensor_in(part, scope, depth - 1)) is not None]
        return max(names, key=bool, default=None)

    def _named(self, name: str, scope: Scope, line: int, depth: int) -> str | None:
        bindings = reaching(name, scope, line)
        # `None` only marks an attribute that is set later.
        held = [self._held_by(each, depth) for each in bindings if not _is_none(each.value)]
        if held and None not in held:
            return name
        holder = scope.holder(name)
        appended = (self._held_by(each, depth) for each in holder.appended.get(name, ())) if holder else ()
        is_a_list = all(isinstance(each.value, ast.List) for each in bindings)
        return next((each or name for each in appended if each is not None), None) if is_a_list else None

    def _held_by(self, binding: Binding, depth: int) -> str | None:
        if not isinstance(binding.value, ast.expr):
            return None
        key = id(binding.value)
        if key not in self._known:
            self._known[key] = None  # in a loop, a value may be made from itself
            self._known[key] = self._tensor_in(binding.value, binding.scope, depth)
        return self._known[key]


def _is_none(value: object) -> bool:
    return isinstance(value, ast.Constant) and value.value is None
