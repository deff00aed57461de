"""Finds a real Keras of that time: in the project, on its path, or where `install` put it."""

import os
import re
import site
import sys
import sysconfig
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

BUILT_IN = "2.2.4"
SUPPORTED = SpecifierSet(">=1.2,<2.4")
RELEASES = ["1.2.0", "1.2.1", "1.2.2"]
RELEASES += [f"2.{minor}.{patch}" for minor, last in enumerate((9, 6, 5, 1)) for patch in range(last + 1)]
# Today's Keras has the name `keras` in site-packages, so the old one gets a folder that is not on the path.
_FOLDER_NAME = "tf1compat-keras"
_VERSION = re.compile(rb"""^__version__\s*=\s*["'](\d+(?:\.\d+)*)""", re.MULTILINE)


class Copy(NamedTuple):
    folder: Path  # the package itself
    version: str

    @property
    def is_supported(self) -> bool:
        return bool(self.version) and self.version in SUPPORTED

    @property
    def needs_connected_helpers(self) -> bool:
        return self.version in ("2.2.0", "2.2.1", "2.2.2")

    @property
    def is_set_aside(self) -> bool:
        return self.folder.parent.name == _FOLDER_NAME


def folder_for_installing() -> Path:
    """Like pip, it takes the user's own folder if the environment's cannot be written."""
    shared, own = _folders()
    return shared if os.access(shared.parent, os.W_OK) else own


def set_aside() -> Copy | None:
    return _first_in([str(folder) for folder in _folders()])


def find(path: list[str] | None = None) -> Copy | None:
    """The copy that `import keras` would have given on the old stack, if there is one."""
    return _first_in(sys.path if path is None else path) or set_aside()


def _folders() -> tuple[Path, Path]:
    return Path(sysconfig.get_path("purelib"), _FOLDER_NAME), Path(site.getusersitepackages(), _FOLDER_NAME)


def _first_in(path: list[str]) -> Copy | None:
    spec = PathFinder.find_spec("keras", path)
    # A folder without `__init__.py` hid nothing.
    if not (spec and spec.origin and spec.submodule_search_locations):
        return None
    folder = Path(spec.origin).parent
    if not (folder / "backend" / "tensorflow_backend.py").is_file():  # Keras 2.4 dropped that file
        return None
    version = _VERSION.search(Path(spec.origin).read_bytes())
    return Copy(folder, version[1].decode() if version else "")
