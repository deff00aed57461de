"""What rewritten code calls. Nothing here may raise, or change what the script sees.

A binding's path tells a later value of a name from a further value. It has one number for the
function call and one for each loop iteration around the assignment.
"""

import itertools
import threading
from collections.abc import Callable
from typing import Any

from tf1compat.watch.names.selectors import Site

Path = tuple[int, ...]
# Called with the site, the path, the object whose attribute it is (or None), and the value.
Listener = Callable[[Site, Path, Any, Any], None]

listeners: list[Listener] = []

_numbers = itertools.count(1)
_MODULE_PATH = (0,)


class _OpenPaths(threading.local):
    def __init__(self) -> None:
        self.by_scope: dict[tuple[str, str], list[Path]] = {}


_open = _OpenPaths()


class Call:
    """Encloses the body of a function."""

    def __init__(self, file: str, scope: str) -> None:
        self._stack = _open.by_scope.setdefault((file, scope), [_MODULE_PATH])
        self._path: Path = (next(_numbers),)

    def __enter__(self) -> None:
        self._stack.append(self._path)

    def __exit__(self, *error: object) -> None:
        # Not `pop`: generators finish in any order.
        self._stack.remove(self._path)


class Iteration(Call):
    """Encloses the body of a loop."""

    def __init__(self, file: str, scope: str) -> None:
        super().__init__(file, scope)
        self._path = self._stack[-1] + self._path


def bind(fields: tuple[Any, ...], value: Any, owner: Any = None) -> Any:
    site = Site(*fields)
    path = _open.by_scope.get((site.file, site.scope), [_MODULE_PATH])[-1]
    for listener in tuple(listeners):
        listener(site, path, owner, value)
    return value


def bind_attribute(fields: tuple[Any, ...], owner: Any, attribute: str) -> None:
    try:
        value = getattr(owner, attribute)
    except Exception:  # a property can be written and still refuse to be read
        return
    bind(fields, value, owner)


# AutoGraph calls a function that has this attribute as it is, and converts any other.
for _probe in (bind, bind_attribute):
    vars(_probe)["autograph_info__"] = None
