"""Makes or refreshes the checkout's `.venv`. Uses only the standard library."""

from __future__ import annotations

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 10)

sys.path.append(str(ROOT))  # tf1compat is not installed yet

from tf1compat.environments import ensure  # noqa: E402
from tf1compat.errors import SetupError  # noqa: E402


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
