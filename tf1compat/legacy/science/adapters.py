"""Wrappers that let today's functions take yesterday's calls."""

import functools
import inspect
from collections.abc import Callable, Mapping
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


def with_old_keywords(function: Function, renamed: Mapping[str, str | None]) -> Function:
    try:
        still_accepted = set(inspect.signature(function).parameters)
    except ValueError:  # older NumPy gives no signature for a compiled function
        still_accepted = set()

    def rename(*arguments: Any, **keywords: Any) -> Any:
        for old, new in renamed.items():
            if old in keywords and old not in still_accepted:
                value = keywords.pop(old)
                if new and value is not None:
                    keywords[new] = value
        return arguments, keywords

    return rewriting(function, rename)


def with_old_defaults(function: Function, defaults: Mapping[str, object]) -> Function:
    parameters = list(inspect.signature(function).parameters)

    def fill(*arguments: Any, **keywords: Any) -> Any:
        not_given = parameters[len(arguments) :]
        return arguments, {name: value for name, value in defaults.items() if name in not_given} | keywords

    return rewriting(function, fill)


def with_positional_options(function: Function) -> Function:
    """Takes by position the parameters that have since become keyword-only."""
    parameters = inspect.signature(function).parameters.values()
    options = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
    count = sum(each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD) for each in parameters)

    def name_options(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) > count + len(options):
            return arguments, keywords
        return call_of(*arguments[:count], **dict(zip(options, arguments[count:], strict=False)), **keywords)

    return rewriting(function, name_options)
