"""Settings of the whole process, which must be made before TensorFlow loads."""

import contextlib
import ctypes
import os
import platform
import sys
from collections.abc import Iterator

from tf1compat.patching import features
from tf1compat.runtime.fast import switch
from tf1compat.versions import installed_release

_ONEDNN = "TF_ENABLE_ONEDNN_OPTS"
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_MIB = 2**20
# The parameters of glibc's `mallopt`: M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD. The last is at its maximum.
_KEPT_MEMORY = {-1: 128 * _MIB, -2: 64 * _MIB, -3: 32 * _MIB}


def can_rewrite() -> bool:
    """Whether graphs can pass through our optimizer. TensorFlow aborts if a vendor's plug-in brings a second one."""
    has_plugins = "TF_PLUGGABLE_DEVICE_LIBRARY_PATH" in os.environ or any(
        os.path.isdir(os.path.join(folder, "tensorflow-plugins")) for folder in sys.path
    )
    return sys.platform == "linux" and not has_plugins


@contextlib.contextmanager
def configured() -> Iterator[None]:
    """Import TensorFlow inside this."""
    if switch.is_on:
        _keep_freed_memory()
    is_ours = _ONEDNN not in os.environ
    if is_ours:
        # oneDNN's kernels are faster, but give 1.15's results only with the rules in `rewriting/`.
        is_safe = can_rewrite() and platform.machine() == "x86_64" and not installed_release().has_faulty_onednn
        os.environ[_ONEDNN] = "1" if switch.is_on and is_safe else "0"
    try:
        yield
        with features.optional("the choice of oneDNN's kernels"):
            uses_onednn()
    finally:
        # TensorFlow has read it. A child process makes its own choice.
        if is_ours:
            del os.environ[_ONEDNN]


def prefer_stock_kernels() -> None:
    """For a project whose ops our rules cannot all reach, and for the processes that it starts."""
    os.environ.setdefault(_ONEDNN, "0")


def uses_onednn() -> bool:
    """TensorFlow settles this at the first call."""
    from tensorflow.python.util import _pywrap_util_port

    return _pywrap_util_port.IsMklEnabled()


def _keep_freed_memory() -> None:
    """By default, each step's tensors go back to the system, and the next step faults their pages in again."""
    is_tuned = any(name.startswith("MALLOC_") for name in os.environ) or "malloc" in os.getenv("GLIBC_TUNABLES", "")
    if _GLIBC and not is_tuned:
        for parameter, value in _KEPT_MEMORY.items():
            _GLIBC.mallopt(parameter, value)


def release_freed_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
