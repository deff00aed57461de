"""Makes or refreshes the checkout's `.venv`. Uses only the standard library."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 10)


class SetupError(Exception):
    """The environment could not be made."""


def ensure(folder: Path, python: str, pip_arguments: Sequence[str], inputs: Sequence[Path] = ()) -> Path:
    """Brings the virtual environment `folder` up to date with `pip_arguments` and `inputs`. Returns its Python."""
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


def main() -> int | str:
    if sys.version_info < OLDEST_PYTHON and not (ROOT / ".venv" / "installed.stamp").exists():
        return f"tf1compat needs Python 3.10 or later, and {sys.executable} is older. Set PYTHON to a newer one."
    constraints = ROOT / "constraints.txt"
    arguments = ["--constraint", str(constraints), "--editable", f"{ROOT}[dev]"]
    try:
        ensure(ROOT / ".venv", sys.executable, arguments, [ROOT / "pyproject.toml", constraints])
    except (SetupError, OSError) as error:
        return str(error)
    except KeyboardInterrupt:
        print("Set-up was interrupted. Run the same command to try again.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
