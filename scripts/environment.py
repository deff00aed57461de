"""Makes or refreshes the checkout's `.venv`. Uses only the standard library."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.13", "3.12", "3.11", "3.10")
OLD_KERAS = ("1.2.2", "2.1.6")

sys.path.append(str(ROOT))  # tf1compat is not installed yet

from tf1compat.environments import ensure  # noqa: E402
from tf1compat.errors import SetupError  # noqa: E402


def _fetch_old_keras() -> None:
    """For the tests of a project that brings its own. It lies off the path, since today's Keras has its name."""
    folder = ROOT / ".venv" / "old-keras"
    install = [str(ROOT / ".venv" / "bin" / "python"), "-m", "pip", "install", "--no-deps", "--upgrade", "--target"]
    for release in OLD_KERAS:
        if not (folder / release / "keras").exists():
            done = subprocess.run(
                [*install, str(folder / release), f"keras=={release}"], capture_output=True, text=True
            )
            if done.returncode:
                raise SetupError(f"{done.stderr[-2000:]}\nCould not fetch Keras {release}. Run the same command again.")


def suitable_python() -> str:
    """This one, or else one on the path. Raises SetupError where TensorFlow could not be installed."""
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        raise SetupError(
            "TensorFlow has no recent release for Intel Macs. Use Linux, for instance in a container. "
            "On Apple silicon, set PYTHON to a Python for arm64."
        )
    version = ".".join(platform.python_version_tuple()[:2])
    if version in PYTHONS:
        return sys.executable
    for name in () if "PYTHON" in os.environ else (f"python{each}" for each in PYTHONS):
        # pyenv puts a command on the path for each version, which fails unless that version is selected.
        path = shutil.which(name)
        if path and not subprocess.run([path, "-c", ""], capture_output=True).returncode:
            return path
    raise SetupError(
        f"tf1compat needs Python {PYTHONS[-1]} to {PYTHONS[0]}, and {sys.executable} is {version}. "
        "Install one of those, or set PYTHON to it."
    )


def main() -> int | str:
    constraints = ROOT / "constraints.txt"
    arguments = ["--constraint", str(constraints), "--editable", f"{ROOT}[dev]"]
    try:
        existing = ROOT / ".venv" / "bin" / "python"
        # An environment that works keeps its Python, unless it has to be made anew.
        is_set_up = existing.exists() and (ROOT / ".venv" / "installed.stamp").exists()
        python = os.path.realpath(existing) if is_set_up and "PYTHON" not in os.environ else suitable_python()
        ensure(ROOT / ".venv", python, arguments, [ROOT / "pyproject.toml", constraints])
        _fetch_old_keras()
    except (SetupError, OSError) as error:
        return str(error)
    except KeyboardInterrupt:
        print("Set-up was interrupted. Run the same command to try again.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
