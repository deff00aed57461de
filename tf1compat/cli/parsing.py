"""Parses a command's absl flags. Each command has its own `FlagValues`: the global one belongs to the script."""

import contextlib
import difflib
from collections.abc import Callable, Collection, Sequence
from typing import Any

from absl import flags

from tf1compat.errors import UsageError

_HELP_INDENT = 22


class HelpRequested(Exception):
    """Carries the text to print."""


class _Converter(flags.ArgumentParser):
    def __init__(self, convert: Callable[[str], Any]) -> None:
        self._convert = convert

    def parse(self, argument: str) -> Any:
        return self._convert(argument)


def define(
    values: flags.FlagValues, name: str, convert: Callable[[str], Any] | None, text: str, short_name: str | None = None
) -> None:
    """A flag that is None unless it is given. `convert` raises ValueError with the cause; a switch has none."""
    if convert is None:
        flags.DEFINE_bool(name, None, text, flag_values=values, short_name=short_name)
    else:
        flags.DEFINE(_Converter(convert), name, None, text, values, flags.ArgumentSerializer(), short_name=short_name)


def number(rule: str, is_allowed: Callable[[float], bool], kind: type = float) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        with contextlib.suppress(ValueError):
            if is_allowed(value := kind(text)):
                return value
        raise ValueError(f"{text!r} is not {rule}")

    return convert


def whole_number(low: int, high: int) -> Callable[[str], int]:
    return number(f"a whole number from {low} to {high}", lambda value: low <= value <= high, int)


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text.lower() in choices:
            return text.lower()
        close = difflib.get_close_matches(text.lower(), choices, n=1)
        raise ValueError(
            f"{text!r} is not one of {', '.join(choices)}." + (f" Did you mean {close[0]}?" if close else "")
        )

    return convert


def list_of(convert: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    """For values separated by commas. A repeated one counts once."""
    return lambda text: list(dict.fromkeys(convert(item.strip()) for item in text.split(",")))


def split_at_script(arguments: Sequence[str], values: flags.FlagValues) -> tuple[list[str], list[str]]:
    """Our flags, and the script or `-m` with all that follows. absl must not see the script's own flags."""
    position = 0
    while position < len(arguments) and arguments[position].startswith("-") and arguments[position] != "-m":
        if arguments[position] == "--":
            return list(arguments[:position]), list(arguments[position + 1 :])
        name = arguments[position].lstrip("-")
        position += 2 if name == "flagfile" or (name in values and not values[name].boolean) else 1
    return list(arguments[:position]), list(arguments[position:])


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
    first = f"  {name} ".ljust(_HELP_INDENT)
    return flags.text_wrap(f"{text}{default}", length=100, indent=" " * _HELP_INDENT, firstline_indent=first)
