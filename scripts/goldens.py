"""Sets up real TensorFlow 1.15.5 in `.oracle`, and regenerates the tests' expected values from it.

usage: python3 scripts/goldens.py [--check] [CASE ...]
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT

from tf1compat.environments import TENSORFLOW_1, ensure, find_python37
from tf1compat.errors import SetupError

CASES = ROOT / "tests" / "conformance" / "cases"
# TensorFlow 1.15.5 itself fails these, so their results are written by hand.
NOT_FROM_ORACLE = {"log_dir_flag", "cudnn_lstm_on_cpu", "cv2_float_corners", "nchw_on_cpu"}
NOT_FROM_ORACLE |= {"before_1_0_names", "keras_merge_function", "python2_xrange", "tensor_has_len"}
# Scripts that only the oracle runs. Other tests read their results.
PROBES = ROOT / "tests" / "goldens"
# Scripts for Python 2.7, each with the packages of its line `# reference: ...`.
OF_PYTHON_2 = ROOT / "tests" / "older" / "cases"
# Scripts that write files, such as checkpoints, into the folder of their name. They run only when named.
FIXTURES = ROOT / "tests" / "fixtures"


def extra_packages(oracle: Path, script: Path) -> str:
    """Installs the pins of a line `# oracle: NAME==VERSION ...` or `# reference: ...`, and returns their folder."""
    line = re.search(r"^# (?:oracle|reference): (.+)", script.read_text(encoding="utf-8"), re.MULTILINE)
    if not line:
        return ""
    pins = sorted(line[1].split())
    folder = ROOT / ".oracle-extras" / "+".join(pins)
    is_python_2 = script.parent == OF_PYTHON_2
    folder = folder.with_name(f"python2+{folder.name}") if is_python_2 else folder
    how = "--prefer-binary" if is_python_2 else "--no-deps"
    install = [
        str(oracle),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-warn-conflicts",
        how,
        "--target",
        str(folder),
        *pins,
    ]
    if not folder.exists() and subprocess.run(install).returncode:
        raise SetupError(f"Could not install {line[1]} for {script.name}.")
    if is_python_2 and (folder / "google").exists():
        (folder / "google" / "__init__.py").touch()  # outside site-packages, nothing reads protobuf's .pth file
    return str(folder)


def python_2() -> Path:
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [os.environ.get("ORACLE_PYTHON2"), *pyenv.glob("versions/2.7*/bin/python"), shutil.which("python2.7")]
    if not any(candidates):
        raise SetupError("This case needs Python 2.7 with pip. Install it with pyenv, or set ORACLE_PYTHON2.")
    return Path(next(filter(None, candidates)))


def result_of(oracle: Path, script: Path) -> str:
    """The script's last `RESULT` line, as the text of its golden."""
    with tempfile.TemporaryDirectory() as home:
        environment = dict(os.environ, KERAS_HOME=home, TMPDIR=home, PYTHONDONTWRITEBYTECODE="1")
        environment["PYTHONPATH"] = extra_packages(oracle, script)
        folder = script.with_suffix("") if script.parent == FIXTURES else Path(home)
        folder.mkdir(exist_ok=True)
        done = subprocess.run([oracle, script], cwd=folder, env=environment, capture_output=True, text=True)
    results = [line.removeprefix("RESULT ") for line in done.stdout.splitlines() if line.startswith("RESULT ")]
    if done.returncode or not results:
        raise SetupError(f"{done.stderr[-3000:]}\n{script.name} gave no result on its reference.")
    result = json.loads(results[-1])
    if isinstance(result, dict) and len(results[-1]) > 500:  # a key a line keeps diffs readable
        return "{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in result.items()) + "\n}\n"
    return results[-1] + "\n"


def main() -> int | str:
    scripts = {path.stem: path for folder in (CASES, PROBES, FIXTURES) for path in sorted(folder.glob("*.py"))}
    scripts |= {path.stem: path for path in OF_PYTHON_2.glob("*.py2")}
    parser = argparse.ArgumentParser(description="Regenerate the tests' expected values from TensorFlow 1.15.5.")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a golden would change")
    parser.add_argument("cases", nargs="*", metavar="CASE", help="a script's name without .py (default: all)")
    options = parser.parse_args()
    if unknown := set(options.cases) - scripts.keys():
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    usual = [name for name, path in scripts.items() if path.parent != FIXTURES]
    stale = []
    try:
        oracle = ensure(ROOT / ".oracle", find_python37(ROOT / ".oracle-python"), TENSORFLOW_1)
        for name in sorted(set(options.cases or usual) - NOT_FROM_ORACLE):
            python = python_2() if scripts[name].parent == OF_PYTHON_2 else oracle
            golden, text = scripts[name].with_suffix(".json"), result_of(python, scripts[name])
            is_same = golden.exists() and json.loads(golden.read_text()) == json.loads(text)
            print("same   " if is_same else "differs", name, flush=True)
            if not is_same:
                stale.append(name)
                if not options.check:
                    golden.write_text(text)
    except SetupError as error:
        return str(error)
    return int(options.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
