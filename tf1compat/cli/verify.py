"""`tf1compat verify`."""

import json
import os
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from absl import flags

from tf1compat import machine
from tf1compat.cli import parsing
from tf1compat.errors import LogFolderError, UsageError
from tf1compat.logs import folder
from tf1compat.messages import say

_USAGE = "tf1compat verify [FLAGS] (SCRIPT | -m MODULE) [ITS ARGS...]"
_MAX_STEPS = 1_000_000
_STATUS = {"same": 0, "different": 1}
_CANNOT_TELL = 3


def _define_flags() -> flags.FlagValues:
    values = flags.FlagValues()
    flags.DEFINE_integer("steps", 10, "How many training steps to compare.", 1, _MAX_STEPS, flag_values=values)
    parsing.define(
        values, "reference", str, "A Python that has TensorFlow 0.12 to 1.15. Without it, 1.15.5 is set up and kept."
    )
    parsing.define(
        values, "logdir", str, "Where the plot and each run's output go. Without it, a new temporary folder."
    )
    flags.DEFINE_bool("json", False, "Print the verdict as JSON.", flag_values=values)
    return values


def main(arguments: Sequence[str]) -> int:
    values = _define_flags()
    ours, target = parsing.split_at_script(arguments, values)
    parsing.parse(values, ours, _USAGE)
    if not target or target == ["-m"]:
        raise UsageError(f"name the script or module to verify: {_USAGE}")
    if target[0] != "-m" and not os.path.exists(target[0]):
        raise UsageError(f"there is no script {target[0]}.")
    machine.require_posix("verify")
    # These load NumPy and Matplotlib, which --help can do without.
    from tf1compat.verify import reference, report, verification

    python, version, is_python_2 = (
        reference.Reference() if values.reference is None else reference.check(values.reference)
    )
    logdir = _claim(values.logdir)
    # As an exception, so that the running script is ended and its scratch files are removed.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        result = verification.verify(target, values.steps, logdir, python, version, is_python_2)
        as_json = json.dumps(result.as_json(), indent=1)
        (logdir / report.REPORT_FILE).write_text(as_json + "\n", encoding="utf-8")
    except KeyboardInterrupt:
        say("interrupted, so there is no verdict.")
        return 128 + signal.SIGINT
    except (OSError, LogFolderError) as error:  # status 1 would read as a difference
        result = report.Report(list(target), values.steps, logdir, version, reason=str(error))
        as_json = json.dumps(result.as_json(), indent=1)
    print(as_json if values.json else result.as_text())
    return _STATUS.get(result.verdict, _CANNOT_TELL)


def _claim(logdir: str | None) -> Path:
    try:
        return folder.claim(folder.check_writable(logdir or tempfile.mkdtemp(prefix="tf1compat-verify-")))
    except LogFolderError as error:
        raise UsageError(str(error)) from None
