"""`tf1compat check`."""

import collections
import dataclasses
import gc
import itertools
import json
from collections.abc import Iterator, Sequence

from absl import flags

from tf1compat import audit
from tf1compat.audit import Severity, State
from tf1compat.cli import parsing
from tf1compat.errors import UsageError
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
    return json.dumps({"verdict": _verdict(report), **counts, **dataclasses.asdict(report)}, indent=1)


def _as_text(report: audit.Report) -> str:
    lines = []
    # The worst come last, where the eye lands.
    for finding in sorted(_merging_restored(report.findings), key=lambda each: -list(Severity).index(each.severity)):
        cell = f" (cell {finding.cell})" if finding.cell else ""
        lines.append(f"{finding.file}:{finding.line}: {finding.severity.value}{cell}: {finding.message}")
    states = collections.Counter(report.names.values())
    if states:
        lines.append("Names: " + "; ".join(f"{state.value}, {states[state]}" for state in State) + ".")
    return "\n".join(map(printable, [*lines, _verdict(report)]))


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
    if blockers:
        return f"{counts}. It needs changes before `tf1compat run` can run those lines."
    if report.files_skipped:
        return f"{counts}, but {_counted(report.files_skipped, 'file')} could not be checked."
    return f"{counts}. Nothing here stands in the way of `tf1compat run`."


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
