"""`tf1compat run`."""

import importlib.util
import os
import sys
from collections.abc import Sequence

from tf1compat.cli import run_flags
from tf1compat.messages import say
from tf1compat.runtime import script, tracebacks, watching
from tf1compat.runtime.launching import command, environment, subprocesses
from tf1compat.source import files

_USAGE = "tf1compat run [FLAGS] (SCRIPT | NOTEBOOK | SHELL_SCRIPT | -m MODULE) [ITS ARGS...]"


def main(arguments: Sequence[str]) -> int:
    settings, (first, *rest) = run_flags.parse("run", arguments, _USAGE, "script or module")
    if files.is_shell_script(first):
        command.execute(command.of_shell_script(first, rest), settings)
    settings = settings.for_script(script.source_of_module(rest[0]) if first == "-m" else first)
    settings.apply()
    subprocesses.install()
    tracebacks.remember_launcher(sys._getframe())
    with tracebacks.cleaning_uncaught_errors():
        if files.is_notebook(first):
            from tf1compat.runtime.launching import notebook  # loads IPython

            # A notebook's `!python train.py` belongs to the run.
            environment.extend(settings.as_json(), os.getpid() if settings.may_stop else None)
            program = notebook.load(first, *rest)
        else:
            program = script.load_module(*rest) if first == "-m" else script.load_script(first, *rest)
            if settings.recording:
                watching.note_at_exit_if_unused()
        _note_unknown_packages(settings.native)
        program()
    return 0


def _note_unknown_packages(native: Sequence[str]) -> None:
    for package in {name.partition(".")[0] for name in native} - sys.modules.keys():
        if importlib.util.find_spec(package) is None:
            say(f"--native names {package}, which is not on the script's path. Spell it as it is imported.")
