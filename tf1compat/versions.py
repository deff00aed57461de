"""Checks the installed TensorFlow, tf-keras and NumPy from their metadata, before a bad mix can fail obscurely."""

import functools
from importlib import metadata

from tf1compat.errors import InstallationError
from tf1compat.messages import say

SUPPORTED = "2.22"
_TENSORFLOW = ("tensorflow", "tensorflow-cpu", "tensorflow-intel", "tensorflow-rocm", "tf-nightly")
_KERAS = ("tf-keras", "tf-keras-nightly")
_REMEDY = f"Run: pip install 'tensorflow=={SUPPORTED}.*' 'tf-keras=={SUPPORTED}.*'"


@functools.cache
def check_installation() -> None:
    """Raises InstallationError for a mix that cannot work. One that only is untested gets a note."""
    tensorflow, keras = _version_of(_TENSORFLOW), _version_of(_KERAS)
    if tensorflow is None:
        return  # it may have been built from source
    if keras is None:
        raise InstallationError(f"tf-keras is not installed. {_REMEDY}")
    if _release(tensorflow) != _release(keras):
        raise InstallationError(f"TensorFlow {tensorflow} and tf-keras {keras} are not of one release. {_REMEDY}")
    if _release(tensorflow) != SUPPORTED:
        say(f"TensorFlow {tensorflow} is not supported, and may fail or give other numbers. {_REMEDY}")
    elif (numpy := _version_of(("numpy",))) and numpy.startswith("1."):
        # TensorFlow's own requirements allow it, so pip does not object.
        raise InstallationError(f"TensorFlow {tensorflow} crashes with NumPy {numpy}. Run: pip install --upgrade numpy")


def _version_of(distributions: tuple[str, ...]) -> str | None:
    return next((found.version for name in distributions for found in metadata.distributions(name=name)), None)


def _release(version: str) -> str:
    return ".".join(version.split(".")[:2])
