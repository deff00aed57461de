"""Checks the code of one file. Whether a fault stops a run also depends on whether the run reaches it."""

import ast
import functools
import itertools
import os
import re
import shlex
from collections.abc import Iterable
from typing import NamedTuple

from tf1compat import origins
from tf1compat.audit import calls, catalog, sources, syntax
from tf1compat.audit.aliases import Aliases, Meaning, reaching
from tf1compat.audit.catalog import PYTHON_2
from tf1compat.audit.findings import Finding, Report, Severity, State
from tf1compat.audit.scopes import Facts, Place, Use, dotted
from tf1compat.audit.summary import Summary
from tf1compat.audit.tensors import Tensors
from tf1compat.legacy.differences import Condition
from tf1compat.legacy.python2.names import REMOVED_BUILTINS
from tf1compat.source.python2_syntax import python_3_line

_SEVERITIES = {State.RESTORED: Severity.NOTE, State.DIFFERENT: Severity.WARNING, State.UNAVAILABLE: Severity.BLOCKER}
_DOES_WORK = (ast.Expr, ast.For, ast.If, ast.While, ast.With)
_MAY_GIVE_ANY_NAME = re.compile(r"builtins|functools|future|past|pylab|six|.*compat")
_TEST_RUNNERS = ("absltest.main", "pytest.main", "test.main", "unittest.main")


class Found(NamedTuple):
    finding: Finding
    place: Place
    # Whether it failed on Python 3.7 too, so that it may well be in code that nothing calls.
    is_doubtful: bool = False
    # PYTHON_2, or the releases of TensorFlow that can run it; what it is; and its line in the whole source.
    needs: str = ""
    what: str = ""
    line: int = 0


class FileCheck:
    def __init__(self, source: sources.Source, report: Report) -> None:
        self.source = source
        self.found: list[Found] = []
        self._report = report
        self._said: set[tuple[str, Severity, int | None]] = set()
        # The lines that are known to raise, for the handlers that stand in for them.
        self._failing: set[int] = set()
        statements, faults = syntax.parse(source)
        self._statements = statements
        # The names of TensorFlow that it uses without a fallback.
        self.needed_names: set[str] = set()
        self.is_since_1_0 = False
        self.facts = Facts(statements)
        self.is_eager = any(use.name.endswith("enable_eager_execution") for use in self.facts.uses)
        self.is_script = any(isinstance(each, _DOES_WORK) and not _is_docstring(each) for each in statements)
        self.is_test = any(use.name.endswith(_TEST_RUNNERS) for use in self.facts.uses)
        if source.encoding_fault:
            line, message = source.encoding_fault
            self._add(line, Severity.BLOCKER, "encoding", message)
        for fault in faults:
            if fault.is_python_2:
                self.add_need(fault.line, Place(self.facts.top), PYTHON_2, fault.message)
            else:
                self._add(fault.line, Severity.BLOCKER, "syntax", fault.message)

    def note_failure(self, line: int) -> None:
        self._failing.add(line)

    def is_allowed_for(self, place: Place) -> bool:
        """Whether the code has its own answer to a failure at `place`, or does not get there."""
        return place.is_guarded or (place.stands_in_for is not None and self._failing.isdisjoint(place.stands_in_for))

    def place(self, line: int) -> origins.Place:
        cell, line = self.source.locate(line)
        return origins.Place(os.path.abspath(self.source.path) + (f"[cell {cell}]" if cell else ""), line)

    def check_names(self, aliases: Aliases, project: Summary) -> None:
        path = self.source.path
        for use in self.facts.uses:
            if use.is_import:
                is_judged = catalog.covers(use.name) and not aliases.is_own_module(path, use.name)
                meanings = [Meaning("", use.name)] if is_judged else []
            else:
                meanings = aliases.meanings(path, use.name, use.place.scope, use.line)
            if meanings and not (project.has_own_keras and meanings[0].name.partition(".")[0] == "keras"):
                self._judge(use, meanings, project.holding)
            elif not use.is_import and use.name in REMOVED_BUILTINS and self._is_builtin(use.name, use.place, project):
                self.add_need(use.line, use.place, PYTHON_2, f"`{use.name}`", use.name)
        for use in self.facts.of_python_2:
            self.add_need(use.line, use.place, PYTHON_2, use.name)
        for use in self.facts.of_old_flags:
            self.add_need(use.line, use.place, "<1.5", use.name)
        for use in self.facts.set_attributes:
            meanings = aliases.meanings(path, use.name.rpartition(".")[0], use.place.scope, use.line)
            is_of_flags = any(re.fullmatch(r"tensorflow.*\.flags\.FLAGS", each.name) for each in meanings)
            if is_of_flags and project.flags is not None and use.name.rpartition(".")[2] not in project.flags:
                self.add_need(use.line, use.place, "<1.5", f"the new attribute {use.name}")

    def _is_builtin(self, name: str, place: Place, project: Summary) -> bool:
        may_be_imported = name in project.global_names or any(map(_MAY_GIVE_ANY_NAME.match, self.facts.star_imports))
        return (
            not place.scope.holder(name)
            and not (self.facts.star_imports and may_be_imported)
            and name not in project.added_builtins
        )

    def check_calls(self, aliases: Aliases, project: Summary) -> None:
        for call, place in self.facts.calls:
            name = dotted(call.func)
            meanings = aliases.meanings(self.source.path, name, place.scope, call.lineno) if name else []
            is_supplied = name is not None and self._is_supplied(name)
            function = meanings[0].name.replace(".compat.v1", "") if len(meanings) == 1 and not is_supplied else ""
            self.is_since_1_0 |= calls.is_since_1_0(function, call) and not self.is_allowed_for(place)
            if function.startswith("tensorflow") and function.endswith(".load_op_library"):
                self._add_at(call.lineno, place, Severity.BLOCKER, "compiled code", calls.CUSTOM_OP, function)
            elif older := calls.of_older_tensorflow(function, call):
                # That test of a tensor is the very probe which 1.15 answers otherwise.
                self.add_need(
                    call.lineno,
                    place._replace(is_guarded=False) if older[0] == "<1.15" else place,
                    *older,
                    function or None,
                )
            elif calls.has_positional_loss(call, place.scope) and function.startswith("tensorflow.contrib"):
                self.add_need(call.lineno, place, "<1.2", "a softmax_loss_function without `labels` and `logits`")
            elif what := calls.of_python_2(call, functools.partial(self._maker_of, place, project)):
                # pandas had `iteritems` too, and that one is restored.
                is_method = what in project.methods or (project.uses_pandas and what == "iteritems")
                if not is_method:
                    self.add_need(call.lineno, place, PYTHON_2, what if " " in what else f"`{what}`", what)

    def _maker_of(self, place: Place, project: Summary, value: ast.expr) -> str:
        """The built-in function whose result `value` surely is, or else an empty name."""
        if isinstance(value, ast.Name):
            bindings = reaching(value.id, place.scope, value.lineno)
            if len(bindings) != 1 or not isinstance(bindings[0].value, ast.Call):
                return ""
            value = bindings[0].value
        name = getattr(getattr(value, "func", None), "id", "")
        return name if name and self._is_builtin(name, place, project) else ""

    def add_need(self, line: int, place: Place, needs: str, what: str, name: str | None = None) -> None:
        """For code that runs only as Python 2, or on an older TensorFlow."""
        self.note_failure(line)
        if self.is_allowed_for(place):
            return
        if needs == PYTHON_2 and self._is_python_3:
            message = f"{what} is of Python 2, but this file also has syntax of Python 3, and so is not translated."
            self._add(line, Severity.BLOCKER, "python 2", message, name, place, is_doubtful=True)
        else:
            finding = self.finding(
                line, Severity.NOTE, "python 2" if needs == PYTHON_2 else "older tensorflow", what, name
            )
            self.found.append(Found(finding, place, needs=needs, what=what, line=line))

    @functools.cached_property
    def _is_python_3(self) -> bool:
        return not self.source.cell_starts and python_3_line(ast.Module(self._statements, [])) is not None

    def check_tensors(self, aliases: Aliases) -> None:
        tensors = Tensors(self.facts, functools.partial(aliases.meanings, self.source.path))
        watch: dict[str, int] = {}
        for line, receiver, name in tensors.leaks():
            remedy = "" if name else "give it a name and "
            message = (
                f"{name or 'this'} is a graph tensor, so {receiver} gets no values here, where the graph is only "
                f"built. To get one for every step, {remedy}{self._how_to_watch([name or 'NAME'])}"
            )
            self._add(line, Severity.WARNING, "tensor as value", message, name)
            if name and receiver != "print":
                watch.setdefault(name, line)
        watch |= tensors.worth_watching()
        if watch:
            self._report.watch[self.source.path] = list(watch)
            self._add(min(watch.values()), Severity.NOTE, "watch", f"worth watching; {self._how_to_watch(watch)}")

    def finding(self, line: int, severity: Severity, kind: str, message: str, name: str | None = None) -> Finding:
        cell, line = self.source.locate(line)
        return Finding(self.source.path, line, severity, kind, message, name, cell)

    def _how_to_watch(self, names: Iterable[str]) -> str:
        script = shlex.quote(self.source.path) if self.is_script else "SCRIPT"
        return f"use tf1compat run --watch={','.join(names)} {script}"

    def _judge(self, use: Use, meanings: list[Meaning], holding: frozenset[Condition]) -> None:
        """Of several imports that may have bound the name, the one that works counts."""
        judged = [(verdict, each) for each in meanings if (verdict := catalog.look_up(each.name, holding))]
        if len(judged) < len(meanings) or self._is_supplied(use.name):
            return
        verdict, meaning = min(judged, key=lambda pair: (list(State).index(pair[0].state), pair[0].needs))
        self._report.names[verdict.name] = verdict.state
        # What the alias itself names was reported where it was made.
        is_news = not meaning.alias or verdict.depth > meaning.alias.count(".") + 1
        if not (use.place.is_guarded or use.place.stands_in_for):
            self.needed_names.update(itertools.accumulate(meaning.name.split("."), "{}.{}".format))
        if verdict.needs and is_news:
            self.add_need(use.line, use.place, verdict.needs, verdict.name.replace("tensorflow", "tf", 1), verdict.name)
        elif verdict.state is not State.WORKS and is_news:
            message = verdict.advice or f"{verdict.name} is restored by tf1compat."
            self._add_at(use.line, use.place, _SEVERITIES[verdict.state], verdict.state.value, message, verdict.name)

    def _is_supplied(self, name: str) -> bool:
        """Whether the file itself assigns the name, as in `tf.mul = tf.multiply`."""
        parts = name.split(".")
        return any(".".join(parts[:count]) in self.facts.top.bindings for count in range(2, len(parts) + 1))

    def _add_at(self, line: int, place: Place, severity: Severity, kind: str, message: str, name: str) -> None:
        if severity is Severity.BLOCKER:
            self.note_failure(line)
            if self.is_allowed_for(place):
                severity, message = Severity.WARNING, f"{message} The code seems to allow for that."
        self._add(line, severity, kind, message, name, place)

    def _add(
        self,
        line: int,
        severity: Severity,
        kind: str,
        message: str,
        name: str | None = None,
        place: Place | None = None,
        is_doubtful: bool = False,
    ) -> None:
        # Each line that must change is listed. The rest is said once a file.
        is_once = severity is Severity.NOTE or kind == State.DIFFERENT.value
        key = message, severity, None if is_once else line
        if key not in self._said:
            self._said.add(key)
            finding = self.finding(line, severity, kind, message, name)
            self.found.append(Found(finding, place or Place(self.facts.top), is_doubtful))


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
