"""Wrappers that change the values of a call's arguments, for the adapters in `restored`."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

Function = Callable[..., Any]
# Takes a call's arguments and keywords, and gives those to use.
Rewrite = Callable[..., tuple[tuple[Any, ...], dict[str, Any]]]
# The class of an error, a phrase in its message, and the rewrite that avoids it.
Remedy = tuple[type[Exception], str, Rewrite]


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
    return with_remedies(function, (kind, phrase, rewrite))


def with_remedies(function: Function, *remedies: Remedy) -> Function:
    """`retrying` for several errors, at the cost of one wrapper. Each remedy is used at most once in a call."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        unused: Sequence[Remedy] = remedies
        while True:
            try:
                return function(*arguments, **keywords)
            except Exception as error:
                remedy = next((each for each in unused if isinstance(error, each[0]) and each[1] in str(error)), None)
                if remedy is None:
                    raise
            unused = [each for each in unused if each is not remedy]
            arguments, keywords = remedy[2](*arguments, **keywords)

    return call


def converting(convert: Callable[[Any], Any]) -> Rewrite:
    """The rewrite that passes every argument through `convert`."""
    return lambda *arguments, **keywords: call_of(
        *map(convert, arguments), **{name: convert(value) for name, value in keywords.items()}
    )


def converting_result(function: Function, convert: Callable[[Any], Any]) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return convert(function(*arguments, **keywords))

    return call


def converting_named(function: Function, convert: Callable[[Any], Any], *names: str) -> Function:
    """Converts the first parameters, which have these `names`, whether they are given by position or by keyword."""

    def rewrite(*arguments: Any, **keywords: Any) -> Any:
        converted = {name: convert(keywords[name]) for name in names if name in keywords}
        return (*map(convert, arguments[: len(names)]), *arguments[len(names) :]), keywords | converted

    return rewriting(function, rewrite)
