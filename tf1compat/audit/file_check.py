"""Checks the code of one file. Whether a fault stops a run also depends on whether the run reaches it."""

import ast
import functools
import shlex
from collections.abc import Iterable
from typing import NamedTuple

from tf1compat.audit import calls, catalog, python2, sources, syntax
from tf1compat.audit.aliases import Aliases, Meaning
from tf1compat.audit.findings import Finding, Report, Severity, State
from tf1compat.audit.scopes import Facts, Place, Use, dotted
from tf1compat.audit.tensors import Tensors
from tf1compat.legacy.differences import Condition

_SEVERITIES = {State.RESTORED: Severity.NOTE, State.DIFFERENT: Severity.WARNING, State.UNAVAILABLE: Severity.BLOCKER}
_DOES_WORK = (ast.Expr, ast.For, ast.If, ast.While, ast.With)
_TEST_RUNNERS = ("absltest.main", "pytest.main", "test.main", "unittest.main")


class Found(NamedTuple):
    finding: Finding
    place: Place
    # Whether it failed on Python 3.7 too, so that it may well be in code that nothing calls.
    is_doubtful: bool = False


class FileCheck:
    def __init__(self, source: sources.Source, report: Report) -> None:
        self.source = source
        self.found: list[Found] = []
        self._report = report
        self._said: set[tuple[str, Severity, int | None]] = set()
        # The lines that are known to raise, for the handlers that stand in for them.
        self._failing: set[int] = set()
        statements, faults = syntax.parse(source)
        self.facts = Facts(statements)
        self.is_eager = any(use.name.endswith("enable_eager_execution") for use in self.facts.uses)
        self.is_script = any(isinstance(each, _DOES_WORK) and not _is_docstring(each) for each in statements)
        self.is_test = any(use.name.endswith(_TEST_RUNNERS) for use in self.facts.uses)
        if source.encoding_fault:
            line, message = source.encoding_fault
            self._add(line, Severity.BLOCKER, "encoding", message)
        for fault in faults:
            self._add(fault.line, Severity.BLOCKER, "python 2" if fault.is_python_2 else "syntax", fault.message)

    def note_failure(self, line: int) -> None:
        self._failing.add(line)

    def is_allowed_for(self, place: Place) -> bool:
        """Whether the code has its own answer to a failure at `place`, or does not get there."""
        return place.is_guarded or (place.stands_in_for is not None and self._failing.isdisjoint(place.stands_in_for))

    def check_names(self, aliases: Aliases, holding: frozenset[Condition], has_own_keras: bool) -> None:
        path = self.source.path
        for use in self.facts.uses:
            if use.is_import:
                is_judged = catalog.covers(use.name) and not aliases.is_own_module(path, use.name)
                meanings = [Meaning("", use.name)] if is_judged else []
            else:
                meanings = aliases.meanings(path, use.name, use.place.scope, use.line)
            if meanings:
                if not (has_own_keras and meanings[0].name.partition(".")[0] == "keras"):
                    self._judge(use, meanings, holding)
            elif not use.is_import and use.name in python2.BUILTINS and not use.place.scope.holder(use.name):
                message = f"{use.name} is a name of Python 2. Use {python2.BUILTINS[use.name]}."
                severity = Severity.WARNING if self.facts.star_imports else Severity.BLOCKER
                self._add_at(use.line, use.place, severity, "python 2", message, use.name, is_doubtful=True)

    def check_calls(self, aliases: Aliases, uses_pandas: bool) -> None:
        for call, place in self.facts.calls:
            name = dotted(call.func)
            meanings = aliases.meanings(self.source.path, name, place.scope, call.lineno) if name else []
            function = meanings[0].name.replace(".compat.v1", "") if len(meanings) == 1 else ""
            add = functools.partial(self._add_at, call.lineno, place, Severity.BLOCKER)
            if function.startswith("tensorflow") and function.endswith(".load_op_library"):
                add("compiled code", calls.CUSTOM_OP, function)
            elif message := calls.before_1_0(function, call):
                add("old arguments", message, function, is_doubtful=True)
            # pandas had `iteritems` too, and that one is restored.
            elif (method := calls.python_2_method(call)) and not (uses_pandas and method[0] == "iteritems"):
                add("python 2", method[1], method[0], is_doubtful=True)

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
        if len(judged) < len(meanings) or self._is_supplied(use):
            return
        verdict, meaning = min(judged, key=lambda pair: list(State).index(pair[0].state))
        self._report.names[verdict.name] = verdict.state
        # What the alias itself names was reported where it was made.
        is_news = not meaning.alias or verdict.depth > meaning.alias.count(".") + 1
        if verdict.state is not State.WORKS and is_news:
            message = verdict.advice or f"{verdict.name} is restored by tf1compat."
            self._add_at(use.line, use.place, _SEVERITIES[verdict.state], verdict.state.value, message, verdict.name)

    def _is_supplied(self, use: Use) -> bool:
        """Whether the file itself assigns the name, as in `tf.mul = tf.multiply`."""
        parts = use.name.split(".")
        return any(".".join(parts[:count]) in self.facts.top.bindings for count in range(2, len(parts) + 1))

    def _add_at(
        self, line: int, place: Place, severity: Severity, kind: str, message: str, name: str, is_doubtful: bool = False
    ) -> None:
        if severity is Severity.BLOCKER:
            self.note_failure(line)
            if self.is_allowed_for(place):
                severity, message = Severity.WARNING, f"{message} The code seems to allow for that."
        self._add(line, severity, kind, message, name, place, is_doubtful)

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
