"""Finds or sets up the reference: a Python that has real TensorFlow 1."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

import platformdirs

from tf1compat import environments
from tf1compat.errors import SetupError, UsageError
from tf1compat.legacy.table import RELEASE

_VERSION = "import sys, tensorflow; print(str(sys.version_info[0]) + ' ' + tensorflow.__version__)"
# Without this, pip would replace NumPy for a package that asks for a newer one.
_KEPT = ["numpy==1.18.5", *environments.TENSORFLOW_1]


class Reference(NamedTuple):
    # None for the one that `set_up` makes.
    python: str | None = None
    version: str = RELEASE
    is_python_2: bool = False


def check(python: str) -> Reference:
    """What an interpreter that the user has named is, and has."""
    in_folder = os.path.join(python, "bin", "python")
    found = shutil.which(os.path.expanduser(in_folder if os.path.isdir(os.path.expanduser(python)) else python))
    if not found:
        raise UsageError(f"--reference must name a Python interpreter, and there is no program {python}.")
    path = os.path.abspath(found)
    try:
        # From another folder and with no PYTHONPATH, so that only its own packages answer.
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        asked = subprocess.run(
            [path, "-c", _VERSION], stdin=subprocess.DEVNULL, capture_output=True, text=True, cwd="/", env=environment
        )
    except OSError as error:
        raise UsageError(f"cannot start the reference {python}: {error.strerror}.") from None
    major, _, version = asked.stdout.strip().rpartition("\n")[2].rpartition(" ")
    if asked.returncode or not version:
        cause = asked.stderr.strip().rpartition("\n")[2] or "it printed nothing"
        raise UsageError(f"the reference {python} cannot import TensorFlow: {cause}")
    if not re.fullmatch(r"(0\.12|1\.(\d|1[0-5]))\.\d+", version):
        raise UsageError(f"the reference {python} has TensorFlow {version}, and must have 0.12 to 1.15.")
    return Reference(path, version, major == "2")


def set_up(requirements: Sequence[str] = ()) -> str:
    """The Python of an environment with TensorFlow 1.15.5 and `requirements`. It is kept for the next time."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        raise SetupError(
            f"TensorFlow 1.15.5 was built only for x86-64, and this machine is {platform.machine()}. "
            "Verify on another machine, or name a build of your own with --reference."
        )
    cache = platformdirs.user_cache_path("tf1compat").absolute()
    base = cache / "tensorflow-1.15.5"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        python = environments.find_python37(cache / "python-3.7")
        interpreter = environments.ensure(base, python, _KEPT)
        if requirements:
            # Each set of packages has its own small environment, so that one project's never changes another's.
            folder = cache / f"with-{hashlib.sha256(repr(sorted(requirements)).encode()).hexdigest()[:12]}"
            arguments = ["--prefer-binary", *_KEPT, *sorted(requirements)]
            interpreter = environments.ensure(folder, python, arguments, base=base)
    except OSError as error:
        raise SetupError(f"cannot set up the reference in {cache}: {error.strerror}.") from None
    return str(interpreter)
