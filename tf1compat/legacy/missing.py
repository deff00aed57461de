"""What to tell a user about an old name that is not restored. Imports no library."""

import re
from fnmatch import fnmatchcase

from packaging.specifiers import SpecifierSet

from tf1compat.legacy import names, release
from tf1compat.legacy.table import OLD_ENVIRONMENT, RELEASE

# Each glob with its plain start, which rules most out without compiling them.
_GLOBS = [(re.split(r"[*?[]", glob)[0], glob) for glob in names.TABLE.not_restored]


def explain(name: str) -> str | None:
    """Why a full dotted name is missing, or None if no release is known to have had it."""
    if name.rpartition(".")[2].startswith("__"):
        return None
    return _of_an_older_release(name) or _not_restored(name) or _gone_before_1_15(name) or _private(name)


def _of_an_older_release(name: str) -> str | None:
    releases = names.older_releases_with(name)
    if not releases or release.current in SpecifierSet(releases):
        return None
    return (
        f"{name} was gone by TensorFlow {releases[1:]}, so {release.series(release.current)} lacks it too. "
        f"For code of that time, pass --tensorflow={release.newest(releases)}."
    )


def _gone_before_1_15(name: str) -> str | None:
    had = release.series_with(name)
    if not had or release.series(RELEASE) in had:
        return None
    return f"{name} was last in TensorFlow {had[-1]}. tf1compat does not restore it. Use that release."


def _not_restored(name: str) -> str | None:
    candidates = (glob for start, glob in _GLOBS if name.startswith(start))
    matches = [glob for glob in candidates if fnmatchcase(name, glob) or fnmatchcase(name, f"{glob}.*")]
    if not matches:
        return None
    what, instead = names.TABLE.not_restored[max(matches, key=len)]
    if instead == OLD_ENVIRONMENT and (gone := _gone_before_1_15(name)):
        return gone  # 1.15 would not help
    return f"{name} was {what}. tf1compat does not restore it. Use {instead}."


def _private(name: str) -> str | None:
    if not names.is_private(name.rpartition(".")[0]):
        return None
    return (
        f"{name} is not in today's TensorFlow. If TensorFlow 1 had it, it was private, and tf1compat does not "
        f"restore it. Use the public tf name for the same thing, or {OLD_ENVIRONMENT}."
    )
