"""Finds C++ functions of TensorFlow's runtime that have no Python wrapper."""

import ctypes
from typing import Any

from tensorflow.python.client import _pywrap_tf_session

# An extension that links to the runtime's libraries.
_library = ctypes.PyDLL(_pywrap_tf_session.__file__)


def find(mangled_name: str) -> Any:
    """None if this build of TensorFlow does not export it."""
    return getattr(_library, mangled_name, None)
