"""Tells of a difference that the arguments of a call give away."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from tf1compat.legacy.differences.difference import Difference

_Function = Callable[..., Any]


def telling(difference: Difference, applies: Callable[[Mapping[str, Any]], Any]) -> Callable[[_Function], _Function]:
    """`applies` gets the arguments that the script gave, by name."""

    def adapt(function: _Function) -> _Function:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            result = function(*arguments, **keywords)
            if applies(signature.bind_partial(*arguments, **keywords).arguments):
                difference.tell()
            return result

        return call

    return adapt
