"""A private name of a library can go in any release. The feature that needs it is then turned off, with a note."""

import contextlib
import importlib
import inspect
import pkgutil
from collections.abc import Iterator, Mapping

from tf1compat import notes

TURNED_OFF = "One part of tf1compat is turned off"
REMEDY = "Upgrade tf1compat, or reinstall it to get library releases that it knows."


def tell_missing(feature: str, cause: object) -> None:
    notes.note(f"{TURNED_OFF} ({feature}), because it needs a private name that is missing: {cause}. {REMEDY}")


@contextlib.contextmanager
def optional(feature: str) -> Iterator[None]:
    """The block sets up `feature`, and is left at the first missing name."""
    try:
        yield
    except (AttributeError, ImportError) as error:
        tell_missing(feature, error)


def install_each(package: str, features: Mapping[str, str]) -> None:
    """Calls `install()` of each module of `package` that `features` describes. Its imports may fail too."""
    for module, feature in features.items():
        with optional(feature):
            importlib.import_module(f"{package}.{module}").install()


def require(owner: str, names: str) -> None:
    """Raises now for a name that is only used later. It may be an attribute that the class gives its instances."""
    found = pkgutil.resolve_name(owner)
    constructors = (inspect.unwrap(vars(base).get("__init__", id)) for base in getattr(found, "__mro__", ()))
    of_instances = {name for each in constructors if inspect.isfunction(each) for name in each.__code__.co_names}
    for name in set(names.split()) - of_instances:
        getattr(found, name)
