"""What is true of all of a project's files together."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from tf1compat.audit.scopes import Facts, Scope
from tf1compat.legacy.differences import Condition

_FLAGS_OF_ABSL = ("alsologtostderr", "log_dir", "logtostderr", "showprefixforinfo", "stderrthreshold", "v", "verbosity")


class Summary(NamedTuple):
    holding: frozenset[Condition]
    has_own_keras: bool
    uses_pandas: bool
    # What a star import of one of its modules may bring.
    global_names: set[str]
    # What it assigns in the module `builtins`.
    added_builtins: set[str]
    methods: set[str]
    # The names of the flags that it defines, or None if some are computed.
    flags: set[str] | None


def of_files(files: Sequence[tuple[str, Facts]], has_own_keras: bool) -> Summary:
    """`files` are the text and the facts of each."""
    all_facts = [facts for _, facts in files]
    assigned = [use.name.split(".") for facts in all_facts for use in facts.set_attributes]
    definitions = [call for facts in all_facts for call, _ in facts.calls if _function_of(call).startswith("DEFINE_")]
    flags = [
        getattr([*call.args, *(each.value for each in call.keywords), None][0], "value", None) for call in definitions
    ]
    return Summary(
        holding=frozenset(each for each in Condition if any(each.shows_in(text) for text, _ in files)),
        has_own_keras=has_own_keras,
        uses_pandas=any(use.name.startswith("pandas") for facts in all_facts for use in facts.uses),
        global_names={name for facts in all_facts for name in facts.top.bindings},
        added_builtins={parts[-1] for parts in assigned if "builtin" in parts[0]},
        methods={name for facts in all_facts for name in _methods_in(facts.top)},
        flags={*map(str, flags), *_FLAGS_OF_ABSL} if flags and all(isinstance(each, str) for each in flags) else None,
    )


def _function_of(call: ast.Call) -> str:
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")


def _methods_in(scope: Scope) -> list[str]:
    return [
        *(scope.bindings if scope.is_class else ()),
        *(name for each in scope.children for name in _methods_in(each)),
    ]
