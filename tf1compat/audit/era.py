"""Decides for which Python and which TensorFlow a script was written.

Only what would surely stop the run counts, or a pin. So a script that runs as it is keeps its results.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from packaging.version import Version

from tf1compat.audit import dependencies, modules
from tf1compat.audit.catalog import PYTHON_2
from tf1compat.audit.reach import Reach
from tf1compat.errors import UsageError
from tf1compat.legacy import release
from tf1compat.legacy.table import RELEASE
from tf1compat.origins import Place
from tf1compat.packages.requirements import Requirements
from tf1compat.source import files

_TENSORFLOW = re.compile(r"tensorflow(-cpu|-gpu)?")
_IN_SETUP = re.compile(r"""["'](tensorflow(?:[-_]gpu)? *[=<>~][^"';]*)["']""")
_TOP_OF_A_PROJECT = (".git", "LICENSE", "setup.py")
# What only the flags of 1.5 and later have.
_OF_LATER_FLAGS = {"flag_values_dict", "flags_into_string", "is_parsed", "mark_as_parsed"}


class Evidence(NamedTuple):
    place: Place
    what: str


class Era(NamedTuple):
    python_2: Evidence | None = None
    release: str = RELEASE
    release_evidence: Evidence | None = None

    def meets(self, needs: str) -> bool:
        return bool(self.python_2) if needs == PYTHON_2 else release.is_before(needs.removeprefix("<"), self.release)


def of_run(reach: Reach) -> Era:
    sure: list[tuple[str, Evidence]] = []
    unsure: list[tuple[str, Evidence]] = []
    for file in reach.files:
        for found in file.found:
            if found.needs and found.place.scope in reach.scopes:
                is_sure = found.place.scope in reach.sure_scopes and not found.place.is_optional
                (sure if is_sure else unsure).append((found.needs, Evidence(file.place(found.line), found.what)))
    # A run that surely fails as it is has no results to keep, so from then on likely is enough.
    likely = [*unsure, *_signs_of_age(reach)] if sure else []
    python_2 = next((evidence for needs, evidence in (*sure, *likely) if needs == PYTHON_2), None)
    choices = [(release.newest(needs) or RELEASE, evidence) for needs, evidence in sure if needs != PYTHON_2]
    weaker = list(_pins(reach.script.source.path))[:1]
    weaker += [(release.newest(needs) or RELEASE, evidence) for needs, evidence in likely if needs != PYTHON_2]
    # What 1.1 ran, 1.0 ran too, and it allowed more.
    weaker += [("1.0.1", evidence) for needs, evidence in (*sure, *likely) if needs == "<1.2"]
    choices += [each for each in weaker if not _has_outgrown(reach, each[0])]
    oldest = min(choices, key=lambda choice: Version(choice[0]), default=None)
    return Era(python_2, *oldest) if oldest and release.is_before("1.15", oldest[0]) else Era(python_2)


def _signs_of_age(reach: Reach) -> Iterator[tuple[str, Evidence]]:
    has_tuple_states = any("state_is_tuple" in file.source.text for file in reach.files)
    for file in reach.files:
        for use in file.facts.uses:
            if use.name.endswith("initial_state.eval") and not has_tuple_states:
                yield "<0.11", Evidence(file.place(use.line), "a cell's state as one tensor")
            # Since 1.5 that dict holds objects, which a script must ask for their values.
            if ".__flags" in use.name and ".value" not in "".join(file.source.text.split("\n")[use.line - 1 :][:4]):
                yield "<1.5", Evidence(file.place(use.line), "the values in FLAGS.__flags")


def folders_with_pins(script: str) -> Iterator[str]:
    for folder in modules.above(os.path.dirname(os.path.abspath(script)))[:4]:
        yield folder
        if any(os.path.exists(os.path.join(folder, mark)) for mark in _TOP_OF_A_PROJECT):
            return


def files_with_pins(script: str) -> list[str]:
    folders = list(folders_with_pins(script))
    candidates = (file for each in folders for file in (*dependencies.requirements_in(each), f"{each}/setup.py"))
    return list(filter(os.path.isfile, candidates))


def possible_pins(script: str) -> list[str]:
    """The usual names of such files, whether or not they exist yet."""
    return [
        os.path.join(folder, name) for folder in folders_with_pins(script) for name in ("requirements.txt", "setup.py")
    ]


def _pins(script: str) -> Iterator[tuple[str, Evidence]]:
    """The nearest come first."""
    for path in files_with_pins(script):
        listed = Requirements()
        try:
            if path.endswith(".py"):
                for number, line in enumerate(files.read_text(path).split("\n"), 1):
                    for text in _IN_SETUP.findall(line.partition("#")[0]):
                        listed.add_line(text, Place(path, number))
            else:
                listed.add_file(path)
        except (UsageError, files.Unreadable):  # `check` and `install` report it
            continue
        for wanted in listed.wanted:
            if wanted.requirement and wanted.place and _TENSORFLOW.fullmatch(wanted.name):
                yield release.newest(wanted.requirement.specifier) or RELEASE, Evidence(wanted.place, wanted.text)


def _has_outgrown(reach: Reach, pinned: str) -> bool:
    """Projects often moved on, and left a pin or a rare branch behind."""
    for file in reach.files:
        if any(release.lacks(name, pinned) and not release.lacks(name, "1.14") for name in file.needed_names):
            return True
        if file.is_since_1_0 and release.is_before("1.0", pinned):
            return True
        has_later_flags = any(
            "FLAGS" in use.name and use.name.rpartition(".")[2] in _OF_LATER_FLAGS for use in file.facts.uses
        )
        if release.is_before("1.5", pinned) and (
            has_later_flags or re.search(r"FLAGS[(\[]|\babsl\b", file.source.text)
        ):
            return True
    return False
