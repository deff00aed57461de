"""The standard library's removed functions, and the arguments that `random` took."""

import functools
import html
import inspect
import math
import sys
from collections.abc import MutableSequence, Set
from random import Random
from typing import Any, NamedTuple

from tf1compat.legacy.differences import science
from tf1compat.legacy.science.adapters import Function, converting, retrying, rewriting


class ArgSpec(NamedTuple):
    args: list[str]
    varargs: str | None
    keywords: str | None
    defaults: tuple[Any, ...] | None


def getargspec(func: Function) -> ArgSpec:
    """Python 3.7 refused annotations and keyword-only parameters, which today's libraries are full of."""
    return ArgSpec(*inspect.getfullargspec(func)[:4])


def gcd(a: Any, b: Any) -> Any:
    """Euclid's algorithm. Unlike `math.gcd`, it takes fractions and keeps the sign of `b`."""
    while b:
        a, b = b, a % b
    return a


def escape(s: str, quote: bool = False) -> str:
    escaped = html.escape(s, quote=False)
    return escaped.replace('"', "&quot;") if quote else escaped


def unescape(_: Any, s: str) -> str:
    return html.unescape(s)


def getchildren(element: Any) -> list[Any]:
    return list(element)


def getiterator(tree: Any, tag: str | None = None) -> list[Any]:
    return list(tree.iter(tag))


def sampling_sets(sample: Function) -> Function:
    def as_sequence(value: Any) -> Any:
        if isinstance(value, set | frozenset) and len(value) > 1 and isinstance(next(iter(value)), tuple):
            science.ORDER_OF_TUPLES.tell()
        return tuple(value) if isinstance(value, Set) else value

    return rewriting(sample, converting(as_sequence))


def taking_whole_floats(function: Function) -> Function:
    def as_integer(value: Any) -> Any:
        return int(value) if hasattr(value, "is_integer") and value.is_integer() else value

    return retrying(function, TypeError, "cannot be interpreted as an integer", converting(as_integer))


def _old_hash(value: Any) -> int:
    """Python 3.8 changed the hash of a tuple."""
    if not isinstance(value, tuple):
        return hash(value)
    mixed, factor = 0x345678, 1000003
    for position, item in enumerate(value, 1):
        mixed = (mixed ^ _old_hash(item)) * factor
        factor += 82520 + 2 * (len(value) - position)
    return mixed + 97531


def seeding_by_hash(seed: Function) -> Function:
    """Any hashable object was a seed, such as a NumPy integer or the time of day."""

    def as_seed(value: Any) -> Any:
        # The hash is read as an unsigned number. `self` passes too, when this wraps the method.
        is_accepted = value is None or isinstance(value, int | float | str | bytes | bytearray | Random)
        return value if is_accepted else _old_hash(value) % 2**sys.hash_info.width

    return rewriting(seed, converting(as_seed))


def shuffling_by_function(shuffle: Function) -> Function:
    @functools.wraps(shuffle)
    def call(x: MutableSequence[Any], random: Function | None = None) -> None:
        if random is None:
            shuffle(x)
            return
        for last in range(len(x) - 1, 0, -1):
            chosen = int(random() * (last + 1))
            x[last], x[chosen] = x[chosen], x[last]

    return call


def gammavariate(self: Random, alpha: float, beta: float) -> float:
    """For a shape of 1, Python 3.7 took the logarithm of a draw, where today takes that of its complement."""
    if alpha != 1 or beta <= 0:
        return Random.gammavariate(self, alpha, beta)
    while (draw := self.random()) <= 1e-7:
        pass
    return -math.log(draw) * beta


def betavariate(self: Random, alpha: float, beta: float) -> float:
    first = gammavariate(self, alpha, 1.0)
    return first and first / (first + gammavariate(self, beta, 1.0))


def drawing_as_before(draw: Function) -> Function:
    """For `gammavariate` and `betavariate`, as methods or as the module's functions."""
    old: Function = gammavariate if draw.__name__ == "gammavariate" else betavariate
    return functools.partial(old, draw.__self__) if inspect.ismethod(draw) else old
