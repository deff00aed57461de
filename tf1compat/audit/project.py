"""Checks a set of files as one project."""

import ast
import functools
import shlex
from collections.abc import Iterable, Sequence

from tf1compat.audit import catalog, python2, sources, syntax
from tf1compat.audit.aliases import Aliases, Meaning
from tf1compat.audit.findings import Finding, Report, Severity, State
from tf1compat.audit.scopes import Facts, Use
from tf1compat.audit.tensors import Tensors
from tf1compat.legacy.differences import Condition

_SEVERITIES = {State.RESTORED: Severity.NOTE, State.DIFFERENT: Severity.WARNING, State.UNAVAILABLE: Severity.BLOCKER}
_DOES_WORK = (ast.Expr, ast.For, ast.If, ast.While, ast.With)


def check(paths: Sequence[str]) -> Report:
    """Raises UsageError if a path does not exist, or if none leads to any Python."""
    report = Report()
    files: list[_FileCheck] = []
    for path in sources.find(paths):
        try:
            files.append(_FileCheck(sources.read(path), report))
        except sources.Unreadable as cause:
            report.files_skipped += 1
            report.findings.append(Finding(path, 1, Severity.WARNING, "not checked", f"not checked: {cause}."))
    aliases = Aliases({file.source.path: file.facts for file in files})
    is_eager = any(file.is_eager for file in files)
    holding = frozenset(each for each in Condition if any(each.shows_in(file.source.text) for file in files))
    for file in files:
        file.check_names(aliases, holding)
        # In eager code a tensor is its value, and one script's switch holds for the modules that it imports.
        if not file.is_eager and (file.is_script or not is_eager):
            file.check_tensors(aliases)
    report.files_checked = len(files)
    report.findings.sort(key=lambda finding: (finding.file, finding.cell or 0, finding.line))
    return report


class _FileCheck:
    def __init__(self, source: sources.Source, report: Report) -> None:
        self.source = source
        self._report = report
        self._said: set[tuple[str, Severity, int | None]] = set()
        statements, faults = syntax.parse(source)
        self.facts = Facts(statements)
        self.is_eager = any(use.name.endswith("enable_eager_execution") for use in self.facts.uses)
        self.is_script = any(isinstance(each, _DOES_WORK) and not _is_docstring(each) for each in statements)
        if source.encoding_fault:
            line, message = source.encoding_fault
            self._add(line, Severity.BLOCKER, "encoding", message)
        for fault in faults:
            self._add(fault.line, Severity.BLOCKER, "python 2" if fault.is_python_2 else "syntax", fault.message)

    def check_names(self, aliases: Aliases, holding: frozenset[Condition]) -> None:
        path = self.source.path
        for use in self.facts.uses:
            if use.is_import:
                if catalog.covers(use.name) and not aliases.is_own_module(path, use.name):
                    self._judge(use, [Meaning("", use.name)], holding)
            elif meanings := aliases.meanings(path, use.name, use.place.scope, use.line):
                self._judge(use, meanings, holding)
            elif use.name in python2.BUILTINS and not use.place.scope.holder(use.name):
                message = f"{use.name} is a name of Python 2. Use {python2.BUILTINS[use.name]}."
                # It failed on Python 3.7 too, so inside a function it may be code that nothing calls.
                is_sure = use.place == (self.facts.top, False, False) and not self.facts.star_imports
                self._add(use.line, Severity.BLOCKER if is_sure else Severity.WARNING, "python 2", message, use.name)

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

    def _how_to_watch(self, names: Iterable[str]) -> str:
        if self.source.cell_starts:
            return f"use tf1compat.watch.Recorder({','.join(names)!r})"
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
        if verdict.state is State.WORKS or not is_news:
            return
        severity, message = _SEVERITIES[verdict.state], verdict.advice or f"{verdict.name} is restored by tf1compat."
        if severity is Severity.BLOCKER and use.place.is_guarded:
            severity, message = Severity.WARNING, f"{message} The code seems to allow for that."
        self._add(use.line, severity, verdict.state.value, message, verdict.name)

    def _is_supplied(self, use: Use) -> bool:
        """Whether the file itself assigns the name, as in `tf.mul = tf.multiply`."""
        parts = use.name.split(".")
        return any(".".join(parts[:count]) in self.facts.top.bindings for count in range(2, len(parts) + 1))

    def _add(self, line: int, severity: Severity, kind: str, message: str, name: str | None = None) -> None:
        # Each line that must change is listed. The rest is said once a file.
        is_once = severity is Severity.NOTE or kind == State.DIFFERENT.value
        key = message, severity, None if is_once else line
        if key not in self._said:
            self._said.add(key)
            cell, line = self.source.locate(line)
            self._report.findings.append(Finding(self.source.path, line, severity, kind, message, name, cell))


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
