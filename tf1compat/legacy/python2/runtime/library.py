"""The smaller removals and changes in the standard library and NumPy."""

import codecs
import functools
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.python2.runtime import text


def join(words: Any, sep: str = " ") -> Any:
    return text.join(sep, words)


def maketrans(fromstr: Any, tostr: Any) -> Any:
    return text.Bytes(bytes.maketrans(text.raw(fromstr), text.raw(tostr)))


def setdefaultencoding(name: str) -> None:
    """Scripts asked for UTF-8, with which text and bytes now always meet."""
    if codecs.lookup(name).name not in ("ascii", "utf-8"):
        raise ValueError(f"tf1compat mixes text and bytes only as UTF-8, not as {name}.")


def exc_clear() -> None:
    """Python 3 does this by itself, at the end of a handler."""


def writing_json(dump: Callable[..., Any]) -> Callable[..., Any]:
    def as_text(value: Any) -> str:
        if isinstance(value, bytes):
            return text.decode(value)
        raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")

    @functools.wraps(dump)
    def call(*arguments: Any, encoding: str = "utf-8", **keywords: Any) -> Any:
        return dump(*arguments, **({} if "cls" in keywords else {"default": as_text}) | keywords)

    return call


def reading_buffer(read: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(read)
    def call(string: Any, *arguments: Any, **keywords: Any) -> Any:
        is_parsed = len(arguments) > 2 or keywords.get("sep")
        return read(string if is_parsed else text.raw(string), *arguments, **keywords)

    return call
