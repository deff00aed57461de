"""Wrappers that change the values of a call's arguments, for the adapters in `restored`."""

import functools
from collections.abc import Callable
from typing import Any

Function = Callable[..., Any]
# Takes a call's arguments and keywords, and gives those to use.
Rewrite = Callable[..., tuple[tuple[Any, ...], dict[str, Any]]]


def call_of(*arguments: Any, **keywords: Any) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """What a `Rewrite` returns."""
    return arguments, keywords


def rewriting(function: Function, rewrite: Rewrite) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        arguments, keywords = rewrite(*arguments, **keywords)
        return function(*arguments, **keywords)

    return call


def retrying(function: Function, kind: type[Exception], phrase: str, rewrite: Rewrite) -> Function:
    """Rewrites only a call that has failed with `phrase`, so that the calls which work today stay as they are."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except kind as error:
            if phrase not in str(error):
                raise
        arguments, keywords = rewrite(*arguments, **keywords)
        return function(*arguments, **keywords)

    return call


def converting(convert: Callable[[Any], Any]) -> Rewrite:
    """The rewrite that passes every argument through `convert`."""
    return lambda *arguments, **keywords: call_of(
        *map(convert, arguments), **{name: convert(value) for name, value in keywords.items()}
    )
