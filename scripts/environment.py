"""Makes or refreshes the checkout's `.venv`. Uses only the standard library."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 10)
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


def main() -> int | str:
    if sys.version_info < OLDEST_PYTHON and not (ROOT / ".venv" / "installed.stamp").exists():
        return f"tf1compat needs Python 3.10 or later, and {sys.executable} is older. Set PYTHON to a newer one."
    constraints = ROOT / "constraints.txt"
    arguments = ["--constraint", str(constraints), "--editable", f"{ROOT}[dev]"]
    try:
        ensure(ROOT / ".venv", sys.executable, arguments, [ROOT / "pyproject.toml", constraints])
        _fetch_old_keras()
    except (SetupError, OSError) as error:
        return str(error)
    except KeyboardInterrupt:
        print("Set-up was interrupted. Run the same command to try again.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
