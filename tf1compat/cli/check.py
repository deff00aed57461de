"""`tf1compat check`."""

import collections
import dataclasses
import gc
import itertools
import json
from collections.abc import Iterator, Sequence
from typing import Any

from absl import flags

from tf1compat import audit
from tf1compat.audit import Severity, State
from tf1compat.audit.findings import NOT_INSTALLED
from tf1compat.cli import parsing
from tf1compat.errors import UsageError
from tf1compat.legacy.table import RELEASE
from tf1compat.messages import printable

_USAGE = "tf1compat check PATH... [--json] [--nonotes]"


def main(arguments: Sequence[str]) -> int:
    values = flags.FlagValues()
    flags.DEFINE_bool("json", False, "Print the whole report as JSON.", flag_values=values)
    flags.DEFINE_bool("notes", True, "Leave out the names that are restored or worth watching.", flag_values=values)
    paths = parsing.parse(values, arguments, _USAGE)
    if not paths:
        raise UsageError(f"name at least one script, notebook or folder: {_USAGE}")
    # Every file's tree lives to the end, so the collector would only walk them again and again.
    gc.disable()
    try:
        report = audit.check(paths)
    finally:
        gc.enable()
    if not values.notes:
        report.findings = [finding for finding in report.findings if finding.severity is not Severity.NOTE]
    print(_as_json(report) if values.json else _as_text(report))
    return 1 if report.count(Severity.BLOCKER) else 0


def _as_json(report: audit.Report) -> str:
    counts = {"blockers": report.count(Severity.BLOCKER), "warnings": report.count(Severity.WARNING)}
    whole: dict[str, Any] = {"verdict": _verdict(report), **counts, **dataclasses.asdict(report)}
    for entry, written in zip(report.entries, whole["entries"], strict=True):
        written |= {"runs": not entry.blockers, "verdict": _verdict_on(entry)}
    return json.dumps(whole, indent=1)


def _as_text(report: audit.Report) -> str:
    lines = []
    # The worst come last, where the eye lands.
    for finding in sorted(_merging_restored(report.findings), key=lambda each: -list(Severity).index(each.severity)):
        cell = f" (cell {finding.cell})" if finding.cell else ""
        lines.append(f"{finding.file}:{finding.line}: {finding.severity.value}{cell}: {finding.message}")
    states = collections.Counter(report.names.values())
    if states:
        lines.append("Names: " + "; ".join(f"{state.value}, {states[state]}" for state in State) + ".")
    if report.files_checked > 1 or any(each.python2 or each.tensorflow != RELEASE for each in report.entries):
        lines += [f"Entry {entry.file}: {_verdict_on(entry)}" for entry in report.entries]
    lines.append(_verdict(report))
    if report.commands:
        lines += ["Type:", *(f"  {command}" for command in report.commands)]
    return "\n".join(map(printable, lines))


def _verdict_on(entry: audit.Entry) -> str:
    if entry.needs_only_packages:
        missing = ", ".join(sorted({str(each.name) for each in entry.blockers}))
        risk = f", unless it takes the branch at {entry.risks[0].file}:{entry.risks[0].line}" if entry.risks else ""
        era = [*["Python 2"] * entry.python2, *[f"TensorFlow {entry.tensorflow}"] * (entry.tensorflow != RELEASE)]
        conditions = (f" as {' with '.join(era)}" if era else "") + (
            f" once it can import {missing}" if missing else ""
        )
        return f"can run{conditions}{risk}."
    first = next(each for each in entry.blockers if each.kind != NOT_INSTALLED)
    others = f", with {_counted(len(entry.blockers) - 1, 'more blocker')}" if entry.blockers[1:] else ""
    return f"blocked at {first.file}:{first.line}{others}."


def _merging_restored(findings: list[audit.Finding]) -> Iterator[audit.Finding]:
    """One note for all of a file's restored names, which need nothing done."""
    restored = [finding for finding in findings if finding.kind == State.RESTORED.value]
    for _, group in itertools.groupby(restored, lambda finding: finding.file):
        same_file = list(group)
        listed = ", ".join(str(finding.name) for finding in same_file)
        yield dataclasses.replace(same_file[0], message=f"{State.RESTORED.value}: {listed}.")
    yield from (finding for finding in findings if finding.kind != State.RESTORED.value)


def _verdict(report: audit.Report) -> str:
    blockers, warnings = report.count(Severity.BLOCKER), report.count(Severity.WARNING)
    found = f"{_counted(blockers, 'blocker')} and {_counted(warnings, 'warning')}"
    counts = f"{found} in {_counted(report.files_checked, 'file')}".capitalize()
    clear = sum(not entry.blockers for entry in report.entries)
    if blockers and clear:
        return f"{counts}. Of {_counted(len(report.entries), 'entry script')}, {clear} can run."
    if blockers and all(each.kind == NOT_INSTALLED for each in report.findings if each.severity is Severity.BLOCKER):
        return f"{counts}. It needs packages that are not installed."
    if blockers:
        return f"{counts}. It needs changes before `tf1compat run` can run those lines."
    if report.files_skipped:
        return f"{counts}, but {_counted(report.files_skipped, 'file')} could not be checked."
    return f"{counts}. Nothing here stands in the way of `tf1compat run`."


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
