"""Hides probes from whatever saves or compiles a function: Keras's `Lambda`, cloudpickle, dill, Numba and the like.

All of those read the function's `__code__`. That attribute gives the code as the script wrote it, while the
interpreter, which does not go through the attribute, runs the code with the probes.
"""

import functools
from collections import defaultdict
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from tf1compat.patching import by_caller

_CODE = vars(FunctionType)["__code__"]
# File -> {code with probes: the same without}. Code objects compare by value, but leave their file out of that.
_plain_by_file: dict[str, dict[CodeType, CodeType]] = {}


def remember(plain_module: CodeType, probed_module: CodeType) -> None:
    """Takes one file's code from before and after its probes were added."""
    by_place = defaultdict(list)  # a line can hold several lambdas
    for code in nested(plain_module):
        by_place[code.co_name, code.co_firstlineno].append(code)
    known = _plain_by_file.setdefault(probed_module.co_filename, {})
    for code in nested(probed_module):
        candidates = by_place[code.co_name, code.co_firstlineno]
        if candidates and (plain := candidates.pop(0)) != code:
            known[code] = plain
    _hide_probes()


def running_code(function: FunctionType) -> CodeType:
    """With its probes, if it has any."""
    return _CODE.__get__(function)


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


class _PlainCode:
    def __get__(self, function: FunctionType | None, owner: type | None = None) -> Any:
        if function is None:
            return _CODE
        code = _CODE.__get__(function)
        known = _plain_by_file.get(code.co_filename)
        return known.get(code, code) if known else code

    def __set__(self, function: FunctionType, code: CodeType) -> None:
        _CODE.__set__(function, code)

    def __delete__(self, function: FunctionType) -> None:
        _CODE.__delete__(function)


@functools.cache
def _hide_probes() -> None:
    """For good, since a function keeps its probes after the watching has stopped."""
    by_caller.set_in_class(FunctionType, "__code__", "saved or compiled code must hold no probes", _PlainCode())
