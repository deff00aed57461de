"""Keeps what was worked out from a project's files in the user's cache folder, so that a second start is quick."""

import contextlib
import functools
import hashlib
import importlib.util
import marshal
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from tf1compat.origins import PACKAGE_FOLDER

# The code whose results are kept. An edit to it makes them stale, also in a checkout.
_MAKERS = ("audit", "legacy/older", "legacy/python2", "source")


def remembered(key: tuple[Any, ...], compute: Callable[[], Any], holds: Callable[[Any], bool] = lambda _: True) -> Any:
    """What `compute` gives, which `marshal` must take. A cache that cannot be read or written only costs time."""
    name = hashlib.sha256(repr((_makers_stamp(), key)).encode()).hexdigest()
    path = platformdirs.user_cache_path("tf1compat") / "source" / name
    with contextlib.suppress(OSError, EOFError, TypeError, ValueError):
        if holds(value := marshal.loads(path.read_bytes())):
            return value
    value = compute()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(marshal.dumps(value))
        os.replace(file.name, path)
    return value


def stamp(path: str | Path) -> tuple[int, int] | None:
    """Changes whenever the file does. For a folder, whenever a file is added or removed."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@functools.cache
def _makers_stamp() -> Any:
    files = sorted(file for folder in _MAKERS for file in Path(PACKAGE_FOLDER, folder).rglob("*.py"))
    return importlib.util.MAGIC_NUMBER, [stamp(file) for file in files]
