"""Finds a copy of Keras in the user's project, which `import keras` gave on the old stack."""

from importlib.machinery import PathFinder

from tf1compat import origins
from tf1compat.legacy.differences.keras import OWN_COPY_UNUSED


def tell_if_present() -> None:
    spec = PathFinder.find_spec("keras")
    # A folder without `__init__.py` hid nothing.
    if spec and spec.origin and spec.submodule_search_locations and not origins.is_installed(spec.origin):
        OWN_COPY_UNUSED.tell()
