"""What can be known of the computer without starting TensorFlow or CUDA."""

import functools
import os
import sys

from tf1compat.errors import UsageError

_GPU_DRIVER_FILES = ("/dev/nvidiactl", "/dev/dxg", "/dev/kfd")


def has_gpu_driver() -> bool:
    return any(map(os.path.exists, _GPU_DRIVER_FILES))


@functools.cache
def has_avx512() -> bool:
    """False where it is not known, which is anywhere but on Linux."""
    try:
        with open("/proc/cpuinfo", "rb") as description:
            return b" avx512bw" in description.read(1 << 14)
    except OSError:
        return False


def require_posix(what: str) -> None:
    """For what needs POSIX's signals, process groups or `exec`."""
    if sys.platform == "win32":
        raise UsageError(f"{what} does not work on Windows itself. Use WSL for it.")
