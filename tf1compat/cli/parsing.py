"""Parses a command's absl flags. Each command has its own `FlagValues`: the global one belongs to the script."""

from collections.abc import Sequence

from absl import flags

from tf1compat.errors import UsageError


class HelpRequested(Exception):
    """Carries the text to print."""


def parse(values: flags.FlagValues, arguments: Sequence[str], usage: str) -> list[str]:
    """Returns the arguments that are not flags."""
    flags.DEFINE_bool("help", False, "Show this help.", short_name="h", flag_values=values)
    try:
        rest = values(["tf1compat", *arguments])[1:]
    except flags.Error as error:
        raise UsageError(f"{str(error).strip()} (see --help)") from None
    if values.help:
        described = "\n".join(_describe(values[name]) for name in values if values[name].name == name)
        raise HelpRequested(f"usage: {usage}\n\n{described}")
    return rest


def _describe(flag: flags.Flag) -> str:
    default = f" (default: {flag.default})" if flag.default and not flag.boolean else ""
    name = f"--no{flag.name}" if flag.default is True else f"--{flag.name}"
    text = flag.help.partition(";\n")[0]  # absl appends a remark to the help of a flag that may be repeated
    return flags.text_wrap(f"{text}{default}", length=100, indent=" " * 14, firstline_indent=f"  {name:12}")
