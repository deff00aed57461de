"""Times translated Python 2 against Python 2.7 itself, and a second start against that of Python 3 code.

usage: .venv/bin/python scripts/benchmark_python2.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from goldens import python_2

_TURNS = 9
_BODY = """
total, mean = 0, 0.0
for i in xrange(1, 2000000):
    total += i * 3 / 7 - total / (i + 1)
    if i % 3 < total:
        mean += (i - mean) / i
"""
_LOOPS = {
    "a loop at the top level": _BODY,
    "a loop in a function": "def work():" + _BODY.replace("\n", "\n    ") + "\nwork()",
    "the same on a function's arguments": "def work(total, mean):"
    + _BODY.replace("total, mean = 0, 0.0", "").replace("\n", "\n    ")
    + "\nwork(0, 0.0)",
}
_TIMED = "import time\nstart = time.time()\n{}\nprint time.time() - start\n"
_FUNCTIONS = "".join(
    f"def f{number}(a, b):\n    return [a / b + i for i in range(b) if i < a]\n" for number in range(1500)
)
_PROJECT = "import tensorflow as tf\nimport helpers\nprint{}\n"
_OURS = [sys.executable, "-m", "tf1compat", "run"]


def _output(command: list[str], script: Path) -> str:
    # Python 3 code must get its bytecode cache, as it does for a user.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.run([*command, str(script)], capture_output=True, text=True, check=True, env=variables).stdout


def _seconds_to_run(script: Path) -> float:
    start = time.perf_counter()
    _output(_OURS, script)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, loop in _LOOPS.items():
            (script := folder / "loop.py").write_text(_TIMED.format(loop))
            ratios = [float(_output(_OURS, script)) / float(_output([str(python_2())], script)) for _ in range(_TURNS)]
            print(f"{title}: {statistics.median(ratios):.2f} times as long as on Python 2.7")
        (folder / "helpers.py").write_text(_FUNCTIONS)
        old, new = folder / "old.py", folder / "new.py"
        old.write_text(_PROJECT.format(" 1"))
        new.write_text(_PROJECT.format("(1)"))
        first, *later = (_seconds_to_run(old) / _seconds_to_run(new) for _ in range(_TURNS + 1))
        print(f"the first start with 3,000 lines: {first:.2f} times as long as for Python 3 code")
        print(f"a later start: {statistics.median(later):.2f} times")


if __name__ == "__main__":
    main()
