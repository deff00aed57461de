"""What to tell a user about a TensorFlow 1.15 name that is not restored. Imports no TensorFlow."""

from fnmatch import fnmatchcase

from tf1compat.legacy.ancient import RENAMED_BEFORE_1_0
from tf1compat.legacy.names import NOT_RESTORED, PRIVATE_PACKAGES
from tf1compat.legacy.table import OLD_ENVIRONMENT


def explain(name: str) -> str | None:
    """Why a full dotted name is missing, or None if no TensorFlow is known to have had it."""
    if name.rpartition(".")[2].startswith("__"):
        return None
    path = name.removeprefix("tensorflow.")
    if path in RENAMED_BEFORE_1_0:
        return f"{name} was gone by TensorFlow 1.0, so 1.15 lacks it too. Use tf.{RENAMED_BEFORE_1_0[path]}."
    if matches := [each for each in NOT_RESTORED if fnmatchcase(path, each) or fnmatchcase(path, f"{each}.*")]:
        what, instead = NOT_RESTORED[max(matches, key=len)]
        return f"{name} was {what}. tf1compat does not restore it. Use {instead}."
    if name.startswith(tuple(f"{package}." for package in PRIVATE_PACKAGES)):
        return (
            f"{name} is not in today's TensorFlow. If TensorFlow 1 had it, it was private, and tf1compat does not "
            f"restore it. Use the public tf name for the same thing, or {OLD_ENVIRONMENT}."
        )
    return None
