"""Checks the given files with all that they import, and predicts the run of each entry script."""

import dataclasses
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from packaging.version import Version

from tf1compat.audit import commands, dependencies, era, kernels, modules, shell, sources, summary
from tf1compat.audit.aliases import Aliases
from tf1compat.audit.catalog import PYTHON_2
from tf1compat.audit.file_check import FileCheck, Found
from tf1compat.audit.findings import Entry, Finding, Report, Severity
from tf1compat.audit.reach import Reach
from tf1compat.legacy import release
from tf1compat.packages import old_keras
from tf1compat.source import files

_NO_ENTRIES = ("__init__.py", "conf.py", "conftest.py", "setup.py")
_NOTEBOOK_COMMAND = re.compile(r"^[ \t]*(?:!|%run\b|%(?=cd\b))(.*)|^.*", re.MULTILINE)
_IN_A_BRANCH = " Only some runs take this branch."
_UNREACHED = " Nothing seems to call this code."


def check(paths: Sequence[str]) -> Report:
    """Raises UsageError if a path does not exist, or if none leads to any Python."""
    project = _Project(paths)
    project.check_tensors()
    project.judge()
    project.check_requirements()
    return project.report


def era_of(script: str) -> tuple[era.Era, bool, list[str]]:
    """The decision for one script, whether it runs ops outside sessions, and the paths that both rest on."""
    if not os.path.isfile(script):
        return era.Era(), False, [os.path.abspath(script)]
    reach = next(iter(_Project([script]).runs.get(os.path.normpath(script), ())), None)
    pins = [*era.files_with_pins(script), *era.possible_pins(script)]
    if reach is None:
        return era.Era(), False, [os.path.abspath(script), *pins]
    paths = [os.path.abspath(file.source.path) for file in reach.files]
    return era.of_run(reach), kernels.runs_outside_sessions(reach), [*paths, *pins]


class _Project:
    def __init__(self, paths: Sequence[str]) -> None:
        self.report = Report()
        self._found = sources.find(paths)
        self._typed = {os.path.normpath(path) for path in paths}
        self._is_absolute = os.path.isabs(paths[0])
        self._shown = {os.path.abspath(path): path for path in self._found}
        self._files: dict[str, FileCheck | None] = {}
        self._shell_scripts: dict[str, str] = {}
        self._reaches: dict[tuple[str, tuple[str, ...]], Reach] = {}
        self._given = {file for path in self._found if (file := self._load(path))}
        runs = {path: list(self._runs_of(path, set())) for path in self._entries(self._found, self._typed)}
        # A shell script that starts no Python is no concern of ours.
        self.runs = {path: reaches for path, reaches in runs.items() if reaches or path in self._typed}
        self._checked = [file for file in self._files.values() if file]
        self._aliases = Aliases({file.source.path: file.facts for file in self._checked})
        self._check_code()

    def check_requirements(self) -> None:
        found, typed = self._found, self._typed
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
        own_keras = old_keras.find([*dict.fromkeys(reach.path[0] for reach in self._reaches.values()), *sys.path])
        project = summary.of_files(
            [(file.source.text, file.facts) for file in self._checked],
            has_own_keras=bool(own_keras and own_keras.is_supported),
        )
        for reach in self._reaches.values():
            for (file, use, _), _ in dependencies.failing_imports(reach):
                file.note_failure(use.line)
        for file in self._checked:
            file.check_names(self._aliases, project)
            file.check_calls(self._aliases, project)

    def check_tensors(self) -> None:
        is_eager = any(file.is_eager for file in self._checked)
        for file in self._checked:
            # In eager code a tensor is its value, and one script's switch holds for the modules that it imports.
            if not file.is_eager and (file.is_script or not is_eager):
                file.check_tensors(self._aliases)

    def judge(self) -> None:
        eras = {reach: era.of_run(reach) for reach in self._reaches.values()}
        met = {reach: _in_the_way(reach, eras[reach]) for reach in eras}
        self._judge_entries(eras, met)
        self._settle_severities(eras, met)

    def _judge_entries(self, eras: dict[Reach, era.Era], met: dict[Reach, dict[Finding, bool]]) -> None:
        for path, reaches in self.runs.items():
            entry = Entry(path, commands.to_run(path, reaches[0] if self._load(path) else None, self._show))
            entry.files = list(dict.fromkeys(file.source.path for reach in reaches for file in reach.files))
            entry.uses_tensorflow = any(reach.uses_tensorflow for reach in reaches)
            entry.python2 = any(eras[reach].python_2 for reach in reaches)
            entry.tensorflow = min((eras[reach].release for reach in reaches), key=Version, default=entry.tensorflow)
            faults = dict.fromkeys(fault for reach in reaches for fault in met[reach].items())
            entry.blockers = [finding for finding, is_sure in faults if is_sure]
            entry.risks = [finding for finding, is_sure in faults if not is_sure and finding not in entry.blockers]
            self.report.entries.append(entry)

    def _settle_severities(self, eras: dict[Reach, era.Era], met: dict[Reach, dict[Finding, bool]]) -> None:
        """A blocker stays one if a run surely meets it, or if it lies in a file that the user named."""
        sure = {finding for faults in met.values() for finding, is_sure in faults.items() if is_sure}
        findings = {finding: finding for faults in met.values() for finding in faults}
        for file in self._checked:
            its_eras = [eras[reach] for reach in eras if file in reach.files] or list(eras.values())
            for found in file.found:
                finding = found.finding
                is_asked_for = file in self._given and (found.place.scope is file.facts.top or not found.is_doubtful)
                if found.needs:
                    finding = _of_an_older_time(
                        found, bool(its_eras) and all(each.meets(found.needs) for each in its_eras)
                    )
                    findings[finding] = finding
                elif finding.severity is Severity.BLOCKER and finding not in sure and not is_asked_for:
                    message = finding.message + (_IN_A_BRANCH if finding in findings else _UNREACHED)
                    findings[finding] = dataclasses.replace(finding, severity=Severity.WARNING, message=message)
                else:
                    findings[finding] = finding
        self.report.findings += _without_repeated_notes(findings.values())


def _of_an_older_time(found: Found, is_met: bool) -> Finding:
    is_python = found.needs == PYTHON_2
    said = f"{found.what} is of {'Python 2' if is_python else f'TensorFlow before {found.needs[1:]}'}"
    if is_met:
        return dataclasses.replace(
            found.finding, message=f"{said}, and will be {'translated' if is_python else 'restored'}."
        )
    flag = "--python2" if is_python else f"--tensorflow={release.newest(found.needs)}"
    return dataclasses.replace(
        found.finding, severity=Severity.WARNING, message=f"{said}. A run that gets here needs {flag}."
    )


def _without_repeated_notes(findings: Iterable[Finding]) -> list[Finding]:
    """A note is given once a file."""
    first: dict[object, Finding] = {}
    for each in findings:
        first.setdefault((each.file, each.message) if each.severity is Severity.NOTE else each, each)
    return list(first.values())


def _in_the_way(reach: Reach, its_era: era.Era) -> dict[Finding, bool]:
    """The faults that a run can meet, and for each whether it stops the run for sure."""
    faults = {finding: finding.severity is Severity.BLOCKER for finding in dependencies.judge_imports(reach)}
    for file in reach.files:
        is_script = file is reach.script
        for found in file.found:
            is_reached = found.place.scope in reach.scopes
            if found.needs and is_reached and not its_era.meets(found.needs):
                faults[_of_an_older_time(found, is_met=False)] = False
            elif found.finding.severity is Severity.BLOCKER and (is_reached or (is_script and not found.is_doubtful)):
                faults[found.finding] = is_script or not found.place.is_optional
    return faults
