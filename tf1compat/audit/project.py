"""Checks the given files with all that they import, and predicts the run of each entry script."""

import dataclasses
import os
import re
import sys
from collections.abc import Iterator, Sequence

from tf1compat.audit import commands, dependencies, modules, shell, sources
from tf1compat.audit.aliases import Aliases
from tf1compat.audit.file_check import FileCheck
from tf1compat.audit.findings import Entry, Finding, Report, Severity
from tf1compat.audit.reach import Reach
from tf1compat.legacy.differences import Condition
from tf1compat.packages import old_keras
from tf1compat.source import files

_NO_ENTRIES = ("__init__.py", "conf.py", "conftest.py", "setup.py")
_NOTEBOOK_COMMAND = re.compile(r"^[ \t]*(?:!|%run\b|%(?=cd\b))(.*)|^.*", re.MULTILINE)
_IN_A_BRANCH = " Only some runs take this branch."
_UNREACHED = " Nothing seems to call this code."


def check(paths: Sequence[str]) -> Report:
    """Raises UsageError if a path does not exist, or if none leads to any Python."""
    return _Project(paths).report


class _Project:
    def __init__(self, paths: Sequence[str]) -> None:
        self.report = Report()
        found = sources.find(paths)
        self._is_absolute = os.path.isabs(paths[0])
        self._shown = {os.path.abspath(path): path for path in found}
        self._files: dict[str, FileCheck | None] = {}
        self._shell_scripts: dict[str, str] = {}
        self._reaches: dict[tuple[str, tuple[str, ...]], Reach] = {}
        self._given = {file for path in found if (file := self._load(path))}
        typed = {os.path.normpath(path) for path in paths}
        runs = {path: list(self._runs_of(path, set())) for path in self._entries(found, typed)}
        # A shell script that starts no Python is no concern of ours.
        runs = {path: reaches for path, reaches in runs.items() if reaches or path in typed}
        self._check_code()
        self._judge(runs)
        folders = [path for path in sorted(typed) if os.path.isdir(path)] or [self._show(modules.root_of(found[0]))]
        lists = [path for path in found if sources.lists_requirements(path)]
        lists = lists or [os.path.normpath(each) for folder in folders for each in dependencies.requirements_in(folder)]
        listed = [dependencies.Listed(path) for path in lists]
        self.report.findings += [finding for each in listed for finding in each.findings]
        self.report.findings.sort(key=lambda finding: (finding.file, finding.cell or 0, finding.line))
        self.report.commands = commands.to_type(self.report.entries, listed)

    def _show(self, path: str) -> str:
        """An absolute path, as the user would write it."""
        return self._shown.get(path) or (path if self._is_absolute else os.path.relpath(path))

    def _load(self, path: str) -> FileCheck | None:
        """None for a file that is not Python, or cannot be read."""
        if (key := os.path.realpath(path)) not in self._files:
            self._files[key], path = None, self._show(os.path.abspath(path))
            try:
                if files.is_shell_script(path):
                    self._shell_scripts[key] = files.read_text(path)
                elif not sources.lists_requirements(path):
                    self._files[key] = FileCheck(sources.read(path), self.report)
                self.report.files_checked += 1
            except sources.Unreadable as cause:
                self.report.files_skipped += 1
                self.report.findings.append(Finding(path, 1, Severity.WARNING, "not checked", f"not checked: {cause}."))
        return self._files[key]

    def _entries(self, found: list[str], typed: set[str]) -> Iterator[str]:
        imported = {
            part for file in self._given for use in file.facts.uses if use.is_import for part in use.name.split(".")
        }
        for path in found:
            file, name = self._load(path), os.path.basename(path)
            if file is None:
                is_entry = os.path.realpath(path) in self._shell_scripts
            elif path in typed or file.source.cell_starts:
                is_entry = True
            else:
                is_program = file.facts.has_main_guard or (file.is_script and name.removesuffix(".py") not in imported)
                is_entry = is_program and not file.is_test and name not in _NO_ENTRIES
            if is_entry:
                yield path

    def _runs_of(self, path: str, seen: set[str], import_path: tuple[str, ...] = ()) -> Iterator[Reach]:
        """The run of each Python script that starting `path` leads to."""
        if (key := os.path.realpath(path)) in seen:
            return
        seen.add(key)
        if file := self._load(path):
            if (key, import_path) not in self._reaches:
                self._reaches[key, import_path] = Reach(file, import_path, self._load)
            yield self._reaches[key, import_path]
        text = self._shell_scripts.get(key, "")
        if file and file.source.cell_starts:
            text = _NOTEBOOK_COMMAND.sub(lambda found: found[1] or "", file.source.text)
        for start in shell.started_by(text, path):
            yield from self._runs_of(start.file, seen, (*import_path, *start.path))

    def _check_code(self) -> None:
        checked = [file for file in self._files.values() if file]
        aliases = Aliases({file.source.path: file.facts for file in checked})
        is_eager = any(file.is_eager for file in checked)
        holding = frozenset(each for each in Condition if any(each.shows_in(file.source.text) for file in checked))
        uses_pandas = any(use.name.startswith("pandas") for file in checked for use in file.facts.uses)
        own_keras = old_keras.find([*dict.fromkeys(reach.path[0] for reach in self._reaches.values()), *sys.path])
        for reach in self._reaches.values():
            for (file, use, _), _ in dependencies.failing_imports(reach):
                file.note_failure(use.line)
        for file in checked:
            file.check_names(aliases, holding, has_own_keras=bool(own_keras and own_keras.is_supported))
            file.check_calls(aliases, uses_pandas)
            # In eager code a tensor is its value, and one script's switch holds for the modules that it imports.
            if not file.is_eager and (file.is_script or not is_eager):
                file.check_tensors(aliases)

    def _judge(self, runs: dict[str, list[Reach]]) -> None:
        met = {reach: _in_the_way(reach) for reach in self._reaches.values()}
        for path, reaches in runs.items():
            entry = Entry(path, commands.to_run(path, reaches[0] if self._load(path) else None, self._show))
            entry.files = list(dict.fromkeys(file.source.path for reach in reaches for file in reach.files))
            entry.uses_tensorflow = any(reach.uses_tensorflow for reach in reaches)
            faults = dict.fromkeys(fault for reach in reaches for fault in met[reach].items())
            entry.blockers = [finding for finding, is_sure in faults if is_sure]
            entry.risks = [finding for finding, is_sure in faults if not is_sure and finding not in entry.blockers]
            self.report.entries.append(entry)
        sure = {finding for faults in met.values() for finding, is_sure in faults.items() if is_sure}
        findings = {finding: finding for faults in met.values() for finding in faults}
        for file in filter(None, self._files.values()):
            for finding, place, is_doubtful in file.found:
                is_asked_for = file in self._given and (place.scope is file.facts.top or not is_doubtful)
                if finding.severity is Severity.BLOCKER and finding not in sure and not is_asked_for:
                    message = finding.message + (_IN_A_BRANCH if finding in findings else _UNREACHED)
                    findings[finding] = dataclasses.replace(finding, severity=Severity.WARNING, message=message)
                else:
                    findings[finding] = finding
        self.report.findings += findings.values()


def _in_the_way(reach: Reach) -> dict[Finding, bool]:
    """The faults that a run can meet, and for each whether it stops the run for sure."""
    faults = {finding: finding.severity is Severity.BLOCKER for finding in dependencies.judge_imports(reach)}
    for file in reach.files:
        is_script = file is reach.script
        for finding, place, is_doubtful in file.found:
            is_met = place.scope in reach.scopes or (is_script and not is_doubtful)
            if finding.severity is Severity.BLOCKER and is_met:
                faults[finding] = is_script or not place.is_optional
    return faults
