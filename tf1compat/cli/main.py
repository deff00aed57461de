"""Picks the command, and turns our errors into a sentence and an exit status."""

import difflib
import importlib
import sys
from collections.abc import Sequence

import tf1compat
from tf1compat.cli.parsing import HelpRequested
from tf1compat.errors import Tf1CompatError, UsageError
from tf1compat.messages import say
from tf1compat.runtime import garbage, tracebacks

_COMMANDS = {
    "run": "Run a TensorFlow 1 script, notebook or shell script unmodified, and record tensors inside it.",
    "exec": "Run any command, with each Python inside it run in that way.",
    "install": "Install an old project's requirements, and leave TensorFlow's own alone.",
    "train": "Train a reference model with any optimizer, with full TensorBoard output.",
    "plot": "Draw the curves of one or more log folders.",
    "verify": "Compare a script's first training steps on TensorFlow 1.15.5 and here.",
    "check": "Say whether an old project will run, without running it.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 2 for a wrong call, 1 for another failure of ours, and otherwise ends as the script does."""
    command, *arguments = (sys.argv[1:] if argv is None else argv) or [""]
    if command == "--version":
        print(f"tf1compat {tf1compat.__version__}")
        return 0
    if command in ("", "help", "-h", "-help", "--help"):
        print(_overview(), file=sys.stdout if command else sys.stderr)
        return 0 if command else 2
    if command == "run" and argv is None:
        garbage.leave_tensorflow_to_the_system()
    try:
        if command not in _COMMANDS:
            raise UsageError(_unknown(command))
        return importlib.import_module(f"tf1compat.cli.{command}").main(arguments)
    except HelpRequested as request:
        print(request)
        return 0
    except Tf1CompatError as error:
        if tracebacks.passed_through_script(error):
            raise
        say(str(error))
        return 2 if isinstance(error, UsageError) else 1


def _overview() -> str:
    commands = "\n".join(f"  {name:9}{summary}" for name, summary in _COMMANDS.items())
    return f"usage: tf1compat COMMAND [FLAGS] ...\n\n{commands}\n\n`tf1compat COMMAND --help` lists a command's flags."


def _unknown(command: str) -> str:
    if command.endswith(".py"):
        return f"to run a script, type: tf1compat run {command}"
    close = difflib.get_close_matches(command, _COMMANDS, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"The commands are {', '.join(_COMMANDS)}."
    return f"there is no command {command!r}. {hint}"
