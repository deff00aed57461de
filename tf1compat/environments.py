"""Makes virtual environments: the reference of `verify`, and a checkout's own.

A checkout uses this before anything is installed, on whichever Python it finds, so it needs only the standard library.
"""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from tf1compat.errors import SetupError

# What the last release of TensorFlow 1 needs in order to work, with the Keras of its time.
TENSORFLOW_1 = ["tensorflow==1.15.5", "protobuf<3.21", "keras==2.2.4", "h5py<3"]


def ensure(
    folder: Path, python: str, pip_arguments: Sequence[str], inputs: Sequence[Path] = (), base: Path | None = None
) -> Path:
    """Brings the virtual environment `folder` up to date with `pip_arguments` and `inputs`. Returns its Python.

    It also sees the packages of the environment `base`, so pip installs only what that lacks.
    """
    interpreter = folder / "bin" / "python"
    # A virtual environment holds its own path, so a moved one is stale too.
    description = [str(folder), *pip_arguments, *(path.read_text(encoding="utf-8") for path in inputs)]
    wanted = hashlib.sha256(repr(description).encode()).hexdigest()
    stamp = folder / "installed.stamp"
    # Lies beside the folder, so that it outlives a removal that is itself cut short.
    unfinished = folder.with_name(f"{folder.name}.unfinished")

    def is_current() -> bool:
        return not unfinished.exists() and interpreter.exists() and stamp.exists() and stamp.read_text() == wanted

    if is_current():
        return interpreter
    with open(folder.with_name(f"{folder.name}.lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_current():  # another process did the work while we waited
            return interpreter
        # pip takes a half-written package for an installed one, so an unfinished install starts over.
        start_over = unfinished.exists() or not interpreter.exists() or _has_moved(folder)
        unfinished.touch()
        print(f"Setting up {folder}. The first time takes a few minutes.", file=sys.stderr, flush=True)
        if start_over:
            shutil.rmtree(folder, ignore_errors=True)
            _run([python, "-m", "venv", str(folder)], "making a virtual environment (Debian needs python3-venv)", lock)
            if base:
                (_packages_of(folder) / "base.pth").write_text(f"{_packages_of(base)}\n", encoding="utf-8")
        _install(folder, pip_arguments, lock)
        stamp.write_text(wanted)
        unfinished.unlink()
    return interpreter


def _install(folder: Path, pip_arguments: Sequence[str], lock: IO[str]) -> None:
    module = [str(folder / "bin" / "python"), "-m"]
    _run([*module, "pip", "install", "--quiet", "--no-compile", *pip_arguments], "installing the packages", lock)
    # pip would compile on one core, and the packages' own tests too. Like pip, go on past a file that does not compile.
    options = ["-qq", "-j0", "-x", "site-packages/.*/tests/"]
    with contextlib.suppress(SetupError):
        _run([*module, "compileall", *options, str(folder / "lib")], "compiling", lock)


def _packages_of(folder: Path) -> Path:
    return next(folder.glob("lib/python*/site-packages"))


def _has_moved(folder: Path) -> bool:
    activate = folder / "bin" / "activate"
    return not activate.exists() or str(folder) not in activate.read_text(encoding="utf-8")


def _run(command: list[str], what: str, lock: IO[str]) -> None:
    # Standard input and output belong to the command that the user is waiting for. The child shares
    # the lock, so that if we are killed, the next attempt waits for it.
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, pass_fds=[lock.fileno()]
    )
    if done.returncode:
        output = done.stdout.decode(errors="replace")[-4000:]
        raise SetupError(f"{output}\nSet-up failed while {what}. Run the same command to try again.")


def find_python37(conda_prefix: Path) -> str:
    """The last Python that TensorFlow 1.15 was built for. Failing all else, conda installs it in `conda_prefix`."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [
        os.environ.get("ORACLE_PYTHON"),
        shutil.which("python3.7"),
        *sorted(pyenv.glob("versions/3.7*/bin/python"), reverse=True),
        conda_prefix / "bin" / "python",
    ]
    for candidate in map(str, filter(None, candidates)):
        is_37 = [candidate, "-c", "import sys; sys.exit(sys.version_info[:2] != (3, 7))"]
        if shutil.which(candidate) and subprocess.run(is_37, capture_output=True).returncode == 0:
            return candidate
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    create = ["create", "-y", "-q", "-p", str(conda_prefix), "--override-channels", "-c", "conda-forge", "python=3.7"]
    if not conda or subprocess.run([conda, *create], stdout=sys.stderr).returncode:
        raise SetupError(
            "TensorFlow 1.15.5 needs Python 3.7, and there is none. Put python3.7 on the path, install it with pyenv, "
            "or install micromamba or conda, which can fetch it."
        )
    return str(conda_prefix / "bin" / "python")
