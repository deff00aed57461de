"""The release of TensorFlow that legacy code gets, and the names that each release had. Imports no library."""

import functools
import json
import re
from importlib import resources

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from tf1compat.errors import UsageError
from tf1compat.legacy.table import RELEASE

# The last of each series, oldest first. Those before 0.12 cannot be installed any more, so they were not measured.
RELEASES = (
    *("0.8.0", "0.9.0", "0.10.0", "0.11.0", "0.12.1", "1.0.1", "1.1.0", "1.2.1", "1.3.0", "1.4.1", "1.5.1", "1.6.0"),
    *("1.7.1", "1.8.0", "1.9.0", "1.10.1", "1.11.0", "1.12.3", "1.13.2", "1.14.0", RELEASE),
)
_FIRST_MEASURED = "0.12"

# `legacy.names.select` sets it.
current = RELEASE


def series(version: str) -> str:
    return ".".join(version.split(".")[:2])


def named(text: str) -> str:
    """The release that a user means, as by `1.4`."""
    last = next((each for each in RELEASES if series(each) == series(text)), None)
    if last is None or not re.fullmatch(r"\d+\.\d+(\.\d+)?", text):
        raise UsageError(f"{text!r} is no release of TensorFlow from {series(RELEASES[0])} to {series(RELEASE)}.")
    return last if text == series(text) else text


def newest(specifiers: str | SpecifierSet) -> str | None:
    """The newest release that pip's `specifiers` allow."""
    allowed = SpecifierSet(str(specifiers))
    pinned = [found[0] for each in allowed if (found := re.match(r"\d+\.\d+\.\d+", each.version))]
    known = [each for each in (*RELEASES, *pinned) if series(each) in map(series, RELEASES)]
    candidates = [each for each in known if each in allowed or f"=={each}" in str(allowed)]
    return max(candidates, key=Version, default=None)


def is_before(version: str, release: str | None = None) -> bool:
    return Version(release or current) < Version(version)


def series_with(name: str) -> list[str] | None:
    """The series whose public API had a name. None if all had it, or if it was not measured."""
    return _series_by_name().get(name)


def lacks(name: str, release: str | None = None) -> bool:
    release = release or current
    had = series_with(name) if series(release) != series(RELEASE) else None
    return had is not None and (_FIRST_MEASURED if is_before(_FIRST_MEASURED, release) else series(release)) not in had


@functools.cache
def _series_by_name() -> dict[str, list[str]]:
    groups = json.loads(resources.files("tf1compat.legacy.older").joinpath("releases.json").read_bytes())
    return {
        f"{module}.{name}": had.split()
        for had, modules in groups.items()
        for module, listed in modules.items()
        for name in listed.split()
    }
