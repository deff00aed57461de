"""Where the old modules and names are today: every area's table, joined. Reading it imports no library.

A name that no table mentions is looked up in the same place as its parent module: `tf.compat.v1`
for the public API, tf-keras for `tensorflow.python.keras`, and the library's own module for the rest.
"""

import pkgutil
import sys
from typing import Any

from tf1compat import origins
from tf1compat.errors import NotRestoredAttributeError, NotRestoredError
from tf1compat.legacy import release
from tf1compat.legacy.contrib import names as contrib
from tf1compat.legacy.core import names as core
from tf1compat.legacy.estimator import names as estimator
from tf1compat.legacy.keras import names as keras
from tf1compat.legacy.mnist import names as mnist
from tf1compat.legacy.older import names as older
from tf1compat.legacy.private import names as private
from tf1compat.legacy.science.tables import matplotlib, media, neighbours, numpy, pandas, scipy, sklearn, stdlib
from tf1compat.legacy.table import RELEASE, join
from tf1compat.patching.features import REMEDY

# The packages of which legacy code gets a view. Other libraries are patched where they are, by `science`.
REDIRECTED = ("tensorflow", "tensorflow_core", "keras")
PRIVATE_PACKAGES = core.PRIVATE_PACKAGES

_SCIENCE = (numpy, scipy, pandas, matplotlib, stdlib, sklearn, neighbours, media)
_AREAS = (core, private, keras, estimator, mnist, contrib, *_SCIENCE)
TABLES = [*(area.TABLE for area in _AREAS), *older.TABLES]
TABLE = join(TABLES, RELEASE)
OWNERS = {*TABLE.modules, *TABLE.moved, *TABLE.constants, *TABLE.signatures, *TABLE.adapted}


def _children() -> dict[str, set[str]]:
    children: dict[str, set[str]] = {}
    for name in (*TABLE.modules, *TABLE.aliases, *TABLE.moved, *TABLE.constants):
        name = name.partition(":")[0]
        while "." in name:
            name, _, child = name.rpartition(".")
            children.setdefault(name, set()).add(child)
    return children


# Old package -> the modules in it that a row gives, or that lead to a row.
CHILDREN = _children()


def select(version: str) -> None:
    """Gives the table the rows of an older release."""
    release.current = version
    vars(TABLE).update(vars(join(TABLES, version)))

    def as_told(_: object) -> str:
        """An installed library may be newer than the project's pin, and would refuse to load."""
        return RELEASE if origins.is_installed(sys._getframe(2).f_code.co_filename) else version

    for constants in TABLE.constants.values():
        constants.update({name: property(as_told) for name, value in constants.items() if value == RELEASE})
    CHILDREN.update(_children())


def older_releases_with(name: str) -> str | None:
    """For a full name that 1.15 lacks: the releases whose rows have it, as in "<1.0"."""
    module, _, attribute = name.rpartition(".")
    for table in older.TABLES:
        leads_to_a_row = any(f"{each}.".startswith(f"{name}.") for each in (*table.modules, *table.aliases))
        if (leads_to_a_row and name not in TABLE.modules) or attribute in table.moved.get(module, ()):
            return table.releases
    return None


def is_redirected(name: str) -> bool:
    return name.partition(".")[0] in REDIRECTED


def is_private(name: str) -> bool:
    return any(f"{name}.".startswith(f"{package}.") for package in PRIVATE_PACKAGES)


def supplied_to(owner: str) -> list[str]:
    """The names whose values come from a row, and not from today's `owner`."""
    return [*TABLE.moved.get(owner, ()), *TABLE.constants.get(owner, ())]


def supplied(owner: str, name: str) -> Any:
    if name in TABLE.constants.get(owner, ()):
        return TABLE.constants[owner][name]
    try:
        return pkgutil.resolve_name(TABLE.moved[owner][name])
    except (AttributeError, ImportError) as error:
        if isinstance(error, NotRestoredError) or not is_redirected(owner):
            raise
        raise NotRestoredAttributeError(f"{owner}.{name} needs a name that is missing: {error}. {REMEDY}") from error


def changed_in(owner: str) -> set[str]:
    """The names that `owner` still has, but with other parameters or another behaviour."""
    return {*TABLE.signatures.get(owner, ()), *TABLE.adapted.get(owner, ())}


def old_form(owner: str, name: str, value: Any) -> Any:
    """What `value`, which is today's `name` of `owner`, used to be."""
    if signature := TABLE.signatures.get(owner, {}).get(name):
        value = signature.restore(value)
    for adapter in TABLE.adapted.get(owner, {}).get(name, "").split():
        value = pkgutil.resolve_name(adapter)(value)
    return value


def has_row(name: str) -> bool:
    """Whether a row restores a full name, such as numpy.int or numpy.ndarray.tostring."""
    module, _, attribute = name.rpartition(".")
    owners = (module, ":".join(module.rsplit(".", 1)))
    return name in TABLE.modules or any(attribute in (*supplied_to(each), *changed_in(each)) for each in owners)
