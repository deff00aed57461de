"""What can be decided about a requirement without asking an index."""

from importlib import metadata

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tf1compat.packages import releases, stack
from tf1compat.packages.requirements import Wanted


def todays_name(name: str) -> str:
    name = canonicalize_name(name)
    return releases.SUCCESSORS.get(name, name)


def why_skipped(wanted: Wanted) -> str | None:
    """Why it is not installed as it is written, or None. Keras has rules of its own."""
    if wanted.requirement is None:
        return None
    name, specifier, marker = todays_name(wanted.name), wanted.requirement.specifier, wanted.requirement.marker
    if marker and not marker.evaluate():
        return "it is meant for another Python or system"
    if releases.PROVIDED.fullmatch(name):
        return "tf1compat stands in for it"
    if name in releases.NOT_NEEDED:
        return releases.NOT_NEEDED[name]
    if name != "keras" and (version := stack.versions().get(name)):
        is_met = not wanted.location and allows(specifier, version)
        return None if is_met else f"TensorFlow's stack needs {name} {version}, which stays"
    if wanted.is_of_conda and not _is_known(name):
        return "it is conda's, and may be no Python package. If the project imports it, install it by name"
    return None


def _is_known(name: str) -> bool:
    return name in ("keras", *releases.PACKAGE_OF.values(), *releases.OF_THAT_TIME) or name in ("jupyter", "notebook")


def allows(specifier: SpecifierSet, version: str) -> bool:
    return specifier.contains(version, prereleases=True)


def has_upper_bound(specifier: SpecifierSet) -> bool:
    return any(each.operator in ("==", "===", "~=", "<", "<=") for each in specifier)


def why_relaxed(requirement: Requirement) -> str | None:
    """Why a later release than the pinned one is needed, where that is known beforehand."""
    name = todays_name(requirement.name)
    if not has_upper_bound(requirement.specifier):
        return None
    if name != canonicalize_name(requirement.name):
        return f"its name is now {name}"
    if name == "networkx" and allows(requirement.specifier, "1.11") and not allows(requirement.specifier, "2.0"):
        return None  # 1.x has another interface, and still runs
    if name in releases.RESTORED or releases.TOOLS.fullmatch(name):
        return "its old releases fail on today's Python or NumPy"
    return None


def standing_in(name: str, present: dict[str, metadata.Distribution]) -> metadata.Distribution | None:
    """What is installed of a package. OpenCV's four packages write the same files, so any one counts for all."""
    return next(
        (present[each] for each in (releases.OPENCV if name in releases.OPENCV else [name]) if each in present), None
    )
