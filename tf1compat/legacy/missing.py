"""What to tell a user about an old name that is not restored. Imports no library."""

import re
from fnmatch import fnmatchcase

from packaging.specifiers import SpecifierSet

from tf1compat.legacy import names
from tf1compat.legacy.table import OLD_ENVIRONMENT, RELEASE, V1

# Each glob with its plain start, which rules most out without compiling them.
_GLOBS = [(re.split(r"[*?[]", glob)[0], glob) for glob in names.TABLE.not_restored]


def explain(name: str) -> str | None:
    """Why a full dotted name is missing, or None if no release is known to have had it."""
    if name.rpartition(".")[2].startswith("__"):
        return None
    return _of_an_older_release(name) or _not_restored(name) or _private(name)


def _of_an_older_release(name: str) -> str | None:
    module, _, attribute = name.rpartition(".")
    for table in names.TABLES:
        successor = table.aliases.get(name) or table.moved.get(module, {}).get(attribute)
        if successor and not table.holds_for(RELEASE):
            (end,) = (bound.version for bound in SpecifierSet(table.releases) if bound.operator == "<")
            spelling = successor.replace(V1, "tf").replace("tensorflow", "tf").replace(":", ".")
            return f"{name} was gone by TensorFlow {end}, so 1.15 lacks it too. Use {spelling}."
    return None


def _not_restored(name: str) -> str | None:
    candidates = (glob for start, glob in _GLOBS if name.startswith(start))
    matches = [glob for glob in candidates if fnmatchcase(name, glob) or fnmatchcase(name, f"{glob}.*")]
    if not matches:
        return None
    what, instead = names.TABLE.not_restored[max(matches, key=len)]
    return f"{name} was {what}. tf1compat does not restore it. Use {instead}."


def _private(name: str) -> str | None:
    if not names.is_private(name.rpartition(".")[0]):
        return None
    return (
        f"{name} is not in today's TensorFlow. If TensorFlow 1 had it, it was private, and tf1compat does not "
        f"restore it. Use the public tf name for the same thing, or {OLD_ENVIRONMENT}."
    )
