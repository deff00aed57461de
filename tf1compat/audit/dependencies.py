"""What a project needs from outside its own Python source: installed packages, and compiled modules."""

import glob
import importlib.machinery
import os
import shlex
from collections.abc import Iterator

from packaging.utils import canonicalize_name

from tf1compat.audit import catalog
from tf1compat.audit.findings import NOT_INSTALLED, Finding, Severity
from tf1compat.audit.reach import Import, Reach
from tf1compat.errors import UsageError
from tf1compat.packages import releases, rules, stack
from tf1compat.packages.requirements import Requirements, Wanted

_COMPILED = (
    "{name} is {what}. tf1compat does not build or port compiled code. "
    "Build it with this Python, as the project's README or setup.py says."
)


def failing_imports(reach: Reach) -> list[tuple[Import, tuple[str, str, str]]]:
    return [(each, fault) for each in reach.imports if (fault := _fault_of(each, reach))]


def judge_imports(reach: Reach) -> Iterator[Finding]:
    """A finding for each failing import that the code has no answer to."""
    for (file, use, _), (kind, name, message) in failing_imports(reach):
        if file.is_allowed_for(use.place):
            continue
        is_optional = use.place.is_optional and not (file is reach.script and use.place.scope is file.facts.top)
        # A module that we know no package for may lie in a folder that the code puts on the path.
        may_be_found = reach.changes_path and kind == NOT_INSTALLED and name not in releases.PACKAGE_OF
        severity = Severity.WARNING if is_optional or may_be_found else Severity.BLOCKER
        yield file.finding(use.line, severity, kind, message, name)


def _fault_of(imported: Import, reach: Reach) -> tuple[str, str, str] | None:
    """Its kind, the module's name, and what to say."""
    name, location = imported.use.name, imported.location
    if location:
        return _compiled(name, location.files[-1], reach) if location.files else None
    module = name.partition(".")[0]
    if not module or catalog.is_provided(module):
        return None
    if package := releases.PACKAGE_OF.get(module):
        return NOT_INSTALLED, module, f"{module} is not installed. `tf1compat install {package}` installs it."
    advice = "The project's README or requirements should name its package, which `tf1compat install` takes."
    return NOT_INSTALLED, module, f"{module} is neither installed nor in the project. {advice}"


def _compiled(name: str, file: str, reach: Reach) -> tuple[str, str, str] | None:
    stem, suffix = os.path.splitext(file)
    if suffix == ".py" or any(each.use.name == "pyximport" for each in reach.imports):
        return None
    # The first suffix names this very Python.
    if os.path.exists(stem + importlib.machinery.EXTENSION_SUFFIXES[0]):
        return None
    what = "a Cython module that is not built for this Python" if suffix == ".pyx" else "compiled for another Python"
    return "compiled code", name, _COMPILED.format(name=os.path.basename(file), what=what)


def requirements_in(folder: str) -> list[str]:
    """The file that lists what a project needs to run, if it has one. pip's comes before conda's."""
    for pattern in ("requirements.txt", "requirements*cpu*.txt", "*equirements*.txt", "environment*.y*ml"):
        if found := sorted(glob.glob(os.path.join(glob.escape(folder), pattern))):
            return found[:1]
    return []


class Listed:
    """One file of requirements."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.findings: list[Finding] = []
        self._listed = Requirements()
        try:
            self._listed.add_file(path)
        except UsageError as error:
            self.findings.append(Finding(path, 1, Severity.WARNING, "not checked", f"not checked: {error}"))
        kept = [each for each in self._listed.wanted if each.requirement and not rules.why_skipped(each)]
        self.packages = {rules.todays_name(each.name) for each in kept}
        self.findings += self._findings()

    @property
    def has_work(self) -> bool:
        """Whether `install` would add anything."""
        present = stack.installed()
        wants_old_keras = any(each.name == "keras" and _is_pinned(each) for each in self._listed.wanted)
        return wants_old_keras or any(not rules.standing_in(name, present) for name in self.packages)

    def _findings(self) -> Iterator[Finding]:
        for place, text in self._listed.faults:
            if place:
                yield Finding(place.file, place.line, Severity.WARNING, "requirement", f"{text} is not a requirement.")
        harmful = [each for each in self._listed.wanted if _would_change_the_stack(each)]
        if harmful and (place := harmful[0].place):
            message = (
                f"pip would fail at, or break TensorFlow's stack with, {', '.join(each.text for each in harmful)}. "
                f"`tf1compat install -r {shlex.quote(self.path)}` leaves the stack as it is."
            )
            yield Finding(place.file, place.line, Severity.WARNING, "requirement", message, harmful[0].name)


def _is_pinned(wanted: Wanted) -> bool:
    return wanted.requirement is not None and rules.has_upper_bound(wanted.requirement.specifier)


def _would_change_the_stack(wanted: Wanted) -> bool:
    name = rules.todays_name(wanted.name)
    if wanted.requirement is None or (wanted.requirement.marker and not wanted.requirement.marker.evaluate()):
        return False
    if version := stack.versions().get(name):
        return not rules.allows(wanted.requirement.specifier, version)
    return bool(releases.PROVIDED.fullmatch(name))


def packages_for(missing: list[Finding], listed: list[Listed]) -> list[str]:
    """The known packages of the `missing` modules, but for those that a file of requirements has."""
    covered = {name for each in listed for name in each.packages}
    if not covered.isdisjoint(releases.OPENCV):
        covered.update(releases.OPENCV)
    known = {releases.PACKAGE_OF.get(each.name or "") for each in missing if each.kind == NOT_INSTALLED}
    return sorted(name for name in known if name and canonicalize_name(name) not in covered)
