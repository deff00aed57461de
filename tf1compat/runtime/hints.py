"""One line of advice for an error that comes from a name which is not restored, or from a known difference."""

import re
import traceback

from tf1compat.errors import NotRestoredError
from tf1compat.legacy import differences, missing


def hint_for(error: BaseException) -> str | None:
    if isinstance(error, NotRestoredError):
        return None
    # Unlike `str`, this copes with an error whose own `__str__` fails.
    message = "".join(traceback.format_exception_only(error))
    for name in _missing_names(error, message):
        if reason := missing.explain(name):
            return reason
    return next((each.message for each in differences.KNOWN if each.explains(error, message)), None)


def _missing_names(error: BaseException, message: str) -> list[str]:
    """The full dotted names that `error` may be about."""
    if isinstance(error, ImportError) and error.name:
        member = re.search(r"cannot import name '(\w+)'", message)
        return [f"{error.name}.{member[1]}" if member else error.name]
    if isinstance(error, AttributeError) and error.name:
        # A table names a class where it is public, which is the module that defines it or a package above.
        kind = type(error.obj)
        parts = kind.__module__.split(".")
        return [".".join([*parts[:count], kind.__name__, error.name]) for count in range(1, len(parts) + 1)]
    return []
