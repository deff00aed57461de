"""Reads requirements as projects wrote them: pip's files, conda's lists and environments, and typed arguments."""

import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from tf1compat.errors import UsageError
from tf1compat.origins import Place
from tf1compat.source import files

MAX_REQUIREMENTS = 2_000
_MAX_FILES = 100
_COMMENT = re.compile(r"(^|\s)#.*")
_OPTION = re.compile(r"(--[a-z-]+|-[a-z])[\s=]*(.*)")
_INDEX_OPTIONS = ("-i", "--index-url", "--extra-index-url", "--trusted-host", "--no-index", "--pre")
_LOCATION = re.compile(r"[\w+]+://|[.~/]|\S+\.(whl|zip|tar\.gz)$")
# `numpy=1.16.4=py36h7e9f1db_0` from conda, and `numpy 1.16.4` or `numpy (1.16.4)` from `pip list`.
_OTHER_SPELLING = re.compile(r"(?:[\w-]+::)?([\w.-]+)(?:\s*=\s*|\s+\(?v?)(\d[\w.*]*)\)?(?:[=\s]+\S+)*")


@dataclass(frozen=True)
class Wanted:
    """One line. It has a `requirement`, a `location`, or both."""

    text: str
    place: Place | None
    requirement: Requirement | None = None
    # A folder, an archive or a URL.
    location: str | None = None
    is_editable: bool = False
    # conda's names are not always pip's, and it also lists programs and C libraries.
    is_of_conda: bool = False

    @property
    def name(self) -> str:
        return canonicalize_name(self.requirement.name) if self.requirement else ""


@dataclass
class Requirements:
    wanted: list[Wanted] = field(default_factory=list)
    # Those of `-c` files, which only narrow what something else asks for.
    constraints: list[Wanted] = field(default_factory=list)
    # Where pip is to look.
    options: list[str] = field(default_factory=list)
    # The lines that are not requirements, each with its place.
    faults: list[tuple[Place | None, str]] = field(default_factory=list)
    _files: set[str] = field(default_factory=set)

    def add_file(self, path: str, as_constraints: bool = False) -> None:
        """Raises UsageError if it cannot be read."""
        if (real := os.path.realpath(path)) in self._files:
            return
        self._files.add(real)
        if len(self._files) > _MAX_FILES:
            raise UsageError(f"{path} is over the limit of {_MAX_FILES} files of requirements.")
        try:
            text = files.read_text(path)
        except files.Unreadable as cause:
            raise UsageError(f"cannot read {path}: {cause}.") from None
        if "\0" in text:
            raise UsageError(f"cannot read {path}: it is not text.")
        lines = _of_environment(path, text) if path.lower().endswith((".yml", ".yaml")) else _of_pip_file(text)
        for number, line, is_of_conda in lines:
            self.add_line(line, Place(path, number), as_constraints, is_of_conda)

    def add_line(
        self, line: str, place: Place | None = None, as_constraint: bool = False, is_of_conda: bool = False
    ) -> None:
        if len(self.wanted) + len(self.constraints) + len(self.faults) >= MAX_REQUIREMENTS:
            raise UsageError(f"there are more requirements than the limit of {MAX_REQUIREMENTS}.")
        line = re.sub(r"\s+--(hash|global-option|install-option|config-settings)\b.*", "", line).strip()
        if option := _OPTION.fullmatch(line):
            self._add_option(option[1], option[2].strip("'\""), line, place)
        elif wanted := _parse(line, place, is_of_conda):
            (self.constraints if as_constraint else self.wanted).append(wanted)
        else:
            self.faults.append((place, line))

    def _add_option(self, option: str, value: str, line: str, place: Place | None) -> None:
        beside = os.path.join(os.path.dirname(place.file) if place else "", value)
        if option in ("-r", "--requirement", "-c", "--constraint"):
            self.add_file(beside, as_constraints=option in ("-c", "--constraint"))
        elif option in ("-e", "--editable"):
            self.wanted.append(Wanted(line, place, _named_in(value), value, is_editable=True))
        elif option in ("-f", "--find-links"):
            self.options += [option, beside if os.path.exists(beside) else value]
        elif option in _INDEX_OPTIONS:
            self.options += [option, *shlex.split(value)]
        elif option not in ("--no-binary", "--only-binary", "--prefer-binary", "--require-hashes"):
            self.faults.append((place, line))


def _of_pip_file(text: str) -> Iterable[tuple[int, str, bool]]:
    is_of_conda = "conda create" in text[:500]  # the header of `conda list --export`
    pending, start = "", 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        pending, start = pending + _COMMENT.sub("", line).rstrip(), start if pending else number
        if pending.endswith("\\"):
            pending = pending[:-1]
            continue
        # The header of `pip list` is no requirement.
        if pending.strip() and not re.fullmatch(r"Package\s+Version.*|[-\s]+", pending):
            yield start, pending, is_of_conda and not pending.endswith("=pypi_0")
        pending = ""


def _of_environment(path: str, text: str) -> Iterable[tuple[int, str, bool]]:
    import yaml

    def member(mapping: yaml.Node, key: str) -> list[yaml.Node]:
        found = [value for name, value in mapping.value if name.value == key]
        return found[0].value if found and isinstance(found[0], yaml.SequenceNode) else []

    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"cannot read {path}: {' '.join(str(error).split())}") from None
    if not isinstance(root, yaml.MappingNode) or not member(root, "dependencies"):
        raise UsageError(f"cannot read {path}: it has no list of dependencies, as a conda environment has.")
    for entry in member(root, "dependencies"):
        is_of_pip = isinstance(entry, yaml.MappingNode)
        for item in member(entry, "pip") if is_of_pip else [entry]:
            yield item.start_mark.line + 1, str(item.value), not is_of_pip


def _parse(line: str, place: Place | None, is_of_conda: bool) -> Wanted | None:
    if _LOCATION.match(line):
        return Wanted(line, place, _named_in(line), os.path.expanduser(line))
    spelled = line.rpartition("::")[2] if is_of_conda else line
    if other := _OTHER_SPELLING.fullmatch(line):
        # To conda, `=1.16` means any 1.16.x.
        is_partial = "=" in line and other[2].count(".") < 2 and not other[2].endswith("*")
        spelled = f"{other[1]}=={other[2]}{'.*' * is_partial}"
    try:
        requirement = Requirement(spelled)
    except InvalidRequirement:
        # Old pip took versions such as `0.7.0.dev-abc` and `>=1.1.*`. The name still says what is needed.
        name = re.match(r"([A-Za-z0-9][\w.-]*)\s*[=<>~!]", spelled)
        return Wanted(line, place, Requirement(name[1].rstrip("._-")), is_of_conda=is_of_conda) if name else None
    location, requirement.url = requirement.url, None
    # `pip freeze` in a conda environment names the folder in which each package was once built.
    if location and location.startswith("file://") and not os.path.exists(location.removeprefix("file://")):
        location = None
    return Wanted(line, place, requirement, location, is_of_conda=is_of_conda)


def _named_in(location: str) -> Requirement | None:
    """As in `git+https://host/repo#egg=name`, or the name of a wheel."""
    found = re.search(r"[#&]egg=([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)|([A-Za-z0-9]\w*)-\d[^/]*\.whl$", location)
    return Requirement(found[1] or found[2]) if found else None
