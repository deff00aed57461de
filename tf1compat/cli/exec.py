"""`tf1compat exec`."""

from collections.abc import Sequence

from tf1compat.cli import run_flags
from tf1compat.runtime.launching import command

_USAGE = "tf1compat exec [FLAGS] COMMAND [ITS ARGS...]"


def main(arguments: Sequence[str]) -> int:
    settings, target = run_flags.parse("exec", arguments, _USAGE, "command")
    command.execute(target, settings)
