"""Programs that stand in for a Python with TensorFlow 1.15.5, since the tests must do without one."""

import sys

_ANSWERS_FOR_ITS_VERSION = """#!{python}
import json, os, sys
if sys.argv[1] == "-c":
    sys.exit(print({version!r}))
"""
# The script runs under tf1compat here too, and finds ON_REFERENCE set.
RUNS_THE_SCRIPT = """
os.environ["ON_REFERENCE"] = "1"
os.execv(sys.executable, [sys.executable, "-m", "tf1compat.verify.recorded_run", *sys.argv[2:]])
"""


def replaying(recording):
    return f"os.write(json.loads(sys.argv[2])['records_file'], open({str(recording)!r}, 'rb').read())"


def write(folder, body, version="1.15.5"):
    """Returns the flag that names it."""
    path = folder / "reference"
    path.write_text(_ANSWERS_FOR_ITS_VERSION.format(python=sys.executable, version=version) + body)
    path.chmod(0o755)
    return f"--reference={path}"
