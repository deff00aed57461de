"""`tf.flags` before 1.5, which stood on argparse.

A flag held a plain value, of any type if it was the default. Scripts could add attributes, and unknown flags were left.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

__all__ = [
    "FLAGS",
    "DEFINE_bool",
    "DEFINE_boolean",
    "DEFINE_float",
    "DEFINE_integer",
    "DEFINE_string",
    "_FlagValues",
    "_global_parser",
    "mark_flag_as_required",
    "mark_flags_as_required",
]

_global_parser = argparse.ArgumentParser()
_required: set[str] = set()


class _FlagValues:
    """Scripts read `__flags` and `__parsed` under those very names."""

    def __init__(self) -> None:
        vars(self).update({"__flags": {}, "__parsed": False})

    def _parse_flags(self, args: Sequence[str] | None = None) -> list[str]:
        known, others = _global_parser.parse_known_args(args)
        vars(self)["__flags"].update(vars(known))
        vars(self)["__parsed"] = True
        if absent := sorted(name for name in _required if vars(self)["__flags"].get(name) is None):
            raise AttributeError(f"The flag --{absent[0]} is required.")
        return others

    def __getattr__(self, name: str) -> Any:
        # `copy` and `pickle` ask an object that has no state yet.
        if "__flags" in vars(self) and name in (values := _values_of(self)):
            return values[name]
        raise AttributeError(name)

    def __setattr__(self, name: str, value: Any) -> None:
        _values_of(self)[name] = value


def _values_of(flags: _FlagValues) -> dict[str, Any]:
    if not vars(flags)["__parsed"]:
        flags._parse_flags()
    return vars(flags)["__flags"]


FLAGS = _FlagValues()


def _defining(kind: type) -> Callable[[str, Any, str], None]:
    def define(flag_name: str, default_value: Any, docstring: str) -> None:
        _global_parser.add_argument(f"--{flag_name}", default=default_value, help=docstring, type=kind)

    return define


DEFINE_float, DEFINE_integer, DEFINE_string = map(_defining, (float, int, str))


def DEFINE_boolean(flag_name: str, default_value: Any, docstring: str) -> None:
    def is_true(text: str) -> bool:
        return text.lower() in ("1", "t", "true")

    add = _global_parser.add_argument
    stored_as = add(f"--{flag_name}", nargs="?", const=True, default=default_value, help=docstring, type=is_true).dest
    add(f"--no{flag_name}", action="store_false", dest=stored_as)


DEFINE_bool = DEFINE_boolean


def mark_flag_as_required(item: str) -> None:
    _required.add(item)


def mark_flags_as_required(flag_names: Sequence[str]) -> None:
    _required.update(flag_names)


def run(main: Callable[[list[str]], Any] | None = None, argv: Sequence[str] | None = None) -> NoReturn:
    """`tf.app.run`."""
    others = FLAGS._parse_flags(argv[1:] if argv else None)
    sys.exit((main or sys.modules["__main__"].main)([sys.argv[0], *others]))
