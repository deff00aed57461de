"""Chooses a release for each requirement and for all that those need, one level at a time.

pip's own resolver cannot be told to overlook a pin, and most packages of that time pin a part of TensorFlow's stack.
"""

import contextlib
import enum
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tf1compat.packages import old_keras, pip, releases, rules, stack
from tf1compat.packages.requirements import Requirements, Wanted
from tf1compat.versions import covered_ranges, requirements_of

_QUESTIONS_AT_ONCE = 4


class Action(enum.Enum):
    INSTALL = "install"
    RELAX = "relax"
    HAVE = "have"
    SKIP = "skip"
    FAIL = "fail"


@dataclass(frozen=True)
class Step:
    wanted: Wanted
    action: Action
    reason: str = ""
    # What pip is to install, if anything.
    release: pip.Release | None = None
    # The package that needs it, unless the project itself does.
    needed_by: str = ""
    # The requirements of what is already installed.
    requires: tuple[str, ...] = ()
    # Whether the old Keras that an earlier `install` set aside must go.
    drops_keras: bool = False


def plan(requirements: Requirements) -> list[Step]:
    return _Planner(requirements).plan()


class _Planner:
    def __init__(self, requirements: Requirements) -> None:
        self._requirements = requirements
        self._present = stack.installed()
        self._seen: set[str] = set()

    def plan(self) -> list[Step]:
        steps: list[Step] = []
        level = [(wanted, "") for wanted in self._requirements.wanted]
        with ThreadPoolExecutor(_QUESTIONS_AT_ONCE) as pool:
            while level := self._new_among(level):
                decided = list(pool.map(self._step, level))
                self._seen.update(step.release.name for step in decided if step.release)
                steps += decided
                level = [each for step in decided for each in self._needs_of(step)]
        return steps

    def _new_among(self, level: Iterable[tuple[Wanted, str]]) -> list[tuple[Wanted, str]]:
        """Each package once, with all that this level and the constraints ask of it. Earlier levels have the say."""
        merged: dict[str, tuple[Wanted, str]] = {}
        for wanted, needed_by in level:
            key = _key_of(wanted)
            if key in merged and wanted.requirement and wanted.name == merged[key][0].name:
                merged[key] = _narrowed(merged[key][0], wanted.requirement), merged[key][1]
            elif key not in self._seen:
                merged.setdefault(key, (wanted, needed_by))
        for constraint in self._requirements.constraints:
            if constraint.requirement and (entry := merged.get(_key_of(constraint))):
                merged[_key_of(constraint)] = _narrowed(entry[0], constraint.requirement), entry[1]
        self._seen.update(merged)
        return list(merged.values())

    def _needs_of(self, step: Step) -> Iterable[tuple[Wanted, str]]:
        name = step.release.name if step.release else rules.todays_name(step.wanted.name)
        extras = frozenset(step.wanted.requirement.extras if step.wanted.requirement else ())
        texts = step.release.requires if step.release else list(step.requires)
        if name in releases.COMPANIONS and step.action is not Action.FAIL:
            texts = [*texts, releases.COMPANIONS[name]]
        for requirement in requirements_of(texts, extras):
            location, requirement.url, requirement.marker = requirement.url, None, None
            yield Wanted(str(requirement), None, requirement, location), name

    def _step(self, entry: tuple[Wanted, str]) -> Step:
        wanted, needed_by = entry
        try:
            step = self._decide(wanted, bool(needed_by))
        except pip.Failure as failure:
            step = Step(wanted, Action.FAIL, str(failure))
        return replace(step, needed_by=needed_by)

    def _decide(self, wanted: Wanted, is_indirect: bool) -> Step:
        if reason := rules.why_skipped(wanted):
            return Step(wanted, Action.SKIP, reason)
        if wanted.location:
            return self._from_location(wanted, wanted.location)
        assert wanted.requirement
        name, specifier = rules.todays_name(wanted.name), wanted.requirement.specifier
        if name == "keras":
            return self._keras(wanted, specifier, is_indirect)
        if name in stack.versions():
            return Step(wanted, Action.HAVE, f"{name} {stack.versions()[name]} is installed")
        why_relaxed = rules.why_relaxed(wanted.requirement)
        of_that_time = covered_ranges().get(name, SpecifierSet()) & releases.OF_THAT_TIME.get(name, "")
        if not why_relaxed and rules.has_upper_bound(specifier):
            if step := self._already(wanted, name, specifier, Action.HAVE):
                return step
            found, why_relaxed = self._pinned(name, specifier)
            if found:
                return Step(wanted, Action.INSTALL, release=found)
        if why_relaxed:
            step = self._already(wanted, name, of_that_time, Action.RELAX)
            return replace(
                step or Step(wanted, Action.RELAX, release=self._find(name, of_that_time)), reason=why_relaxed
            )
        if of_that_time:
            with contextlib.suppress(pip.Failure):  # the project may ask for a later one
                reason = "later releases left the old interface" if name in releases.OF_THAT_TIME else ""
                return self._unpinned(wanted, name, specifier & of_that_time, reason)
        return self._unpinned(wanted, name, specifier, "")

    def _unpinned(self, wanted: Wanted, name: str, specifier: SpecifierSet, reason: str) -> Step:
        already = self._already(wanted, name, specifier, Action.HAVE)
        return already or Step(wanted, Action.INSTALL, reason, self._find(name, specifier))

    def _already(self, wanted: Wanted, name: str, specifier: SpecifierSet, action: Action) -> Step | None:
        present = rules.standing_in(name, self._present)
        if present is None or not rules.allows(specifier, present.version):
            return None
        return Step(
            wanted, action, f"{present.name} {present.version} is installed", requires=tuple(present.requires or ())
        )

    def _pinned(self, name: str, specifier: SpecifierSet) -> tuple[pip.Release | None, str]:
        """The pinned release, or why it cannot be had."""
        with contextlib.suppress(pip.Failure):
            wheel = self._find(name, specifier, only_wheels=True)
            uses_numpy = any(canonicalize_name(each.name) == "numpy" for each in requirements_of(wheel.requires))
            is_exact = not any(each.operator in ("<", "<=") for each in specifier) or name in releases.OPENCV
            if wheel.is_compiled and uses_numpy and is_exact:
                return None, "that release was compiled for the NumPy of its time"
            return wheel, ""
        with contextlib.suppress(pip.Failure):
            # Old C code seldom compiles for today's Python, and takes minutes to fail.
            if self._find(name, SpecifierSet(), only_wheels=True).is_compiled:
                return None, "that release has no build for this Python"
        try:
            return self._find(name, specifier), ""
        except pip.Failure:
            return None, "that release does not install on this Python"

    def _from_location(self, wanted: Wanted, location: str) -> Step:
        release = pip.find(location, self._requirements.options)
        named = Wanted(wanted.text, wanted.place, Requirement(release.name), location)
        if reason := rules.why_skipped(named):
            return Step(wanted, Action.SKIP, reason)
        if release.name == "keras" and not rules.allows(old_keras.SUPPORTED, release.version):
            return Step(wanted, Action.SKIP, f"it is Keras {release.version}, and only 1.2 to 2.3.1 run here")
        return Step(wanted, Action.INSTALL, release=release)

    def _keras(self, wanted: Wanted, specifier: SpecifierSet, is_indirect: bool) -> Step:
        aside = old_keras.set_aside()
        if aside and (is_indirect or rules.allows(specifier, aside.version)) and (specifier or is_indirect):
            return Step(wanted, Action.HAVE, f"Keras {aside.version} is installed, and `import keras` gives it")
        is_pinned = any(each.operator in ("==", "===", "~=") for each in specifier)
        built_in = f"`import keras` gives the built-in {old_keras.BUILT_IN}"
        if is_pinned or not rules.allows(specifier, old_keras.BUILT_IN):
            if any(rules.allows(specifier, version) for version in old_keras.RELEASES):
                release = self._find("keras", specifier & old_keras.SUPPORTED)
                return Step(
                    wanted, Action.INSTALL, "it goes beside today's Keras, and `import keras` gives it", release
                )
            built_in = f"only 1.2 to 2.3.1 run here, so {built_in}"
        return Step(wanted, Action.SKIP, built_in, drops_keras=aside is not None)

    def _find(self, name: str, specifier: SpecifierSet, only_wheels: bool = False) -> pip.Release:
        present = rules.standing_in(name, self._present)
        return pip.find(f"{present.name if present else name}{specifier}", self._requirements.options, only_wheels)


def _key_of(wanted: Wanted) -> str:
    if wanted.requirement is None or (wanted.requirement.marker and not wanted.requirement.marker.evaluate()):
        return wanted.text
    name = rules.todays_name(wanted.name)
    return releases.OPENCV[0] if name in releases.OPENCV else name


def _narrowed(wanted: Wanted, other: Requirement) -> Wanted:
    joined = Requirement(str(wanted.requirement))
    joined.specifier, joined.extras = joined.specifier & other.specifier, joined.extras | other.extras
    return replace(wanted, requirement=joined)
