"""The draws of Python 2's `random`. The generator is today's, but whole numbers were scaled from one float each."""

import math
import random
from typing import Any

from tf1compat.legacy.python2.runtime import containers, text

_BITS_OF_A_FLOAT = 53
_WORD = 2**64


def _below(generator: random.Random, limit: int) -> int:
    if limit < 2**_BITS_OF_A_FLOAT:
        return int(generator.random() * limit)
    bits = int(1.00001 + math.log2(limit - 1))
    return next(each for each in iter(lambda: generator.getrandbits(bits), None) if each < limit)


def _whole(number: Any) -> int:
    if int(number) != number:
        raise ValueError(f"randrange() takes whole numbers, not {number!r}")
    return int(number)


def randrange(generator: random.Random, start: Any, stop: Any = None, step: Any = 1) -> int:
    first, end = (0, _whole(start)) if stop is None else (_whole(start), _whole(stop))
    count = -((first - end) // _whole(step))
    if count <= 0:
        raise ValueError(f"empty range for randrange() ({first}, {end})")
    return first + _whole(step) * _below(generator, count)


def randint(generator: random.Random, a: Any, b: Any) -> int:
    return randrange(generator, a, b + 1)


def choice(generator: random.Random, seq: Any) -> Any:
    return seq[_below(generator, len(seq))]


def shuffle(generator: random.Random, x: Any, random: Any = None) -> None:
    draw = random or generator.random
    for last in range(len(x) - 1, 0, -1):
        other = int(draw() * (last + 1))
        x[last], x[other] = x[other], x[last]


def sample(generator: random.Random, population: Any, k: int) -> list[Any]:
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("sample larger than population")
    is_indexable = hasattr(population, "__getitem__") and not hasattr(population, "keys")
    # A small population was drawn without replacement. From a large one, repeats were drawn again.
    is_small = size <= 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0)
    if is_small or hasattr(population, "keys"):
        left, drawn = list(containers.iterated(population)), []
        for _ in range(k):
            index = _below(generator, len(left))
            drawn.append(left[index])
            left[index] = left[-1]
            left.pop()
        return drawn
    if not is_indexable:
        generator.random()  # it drew once before it found that a set has no index
        population = tuple(containers.iterated(population))
    indices: dict[int, None] = {}
    while len(indices) < k:
        indices[_below(generator, size)] = None
    return [population[index] for index in indices]


def seed(generator: random.Random, a: Any = None, **options: Any) -> None:
    """Anything but a whole number gave its hash."""
    if isinstance(a, text.STRINGS):
        data = text.raw(a)
        value = data[0] << 7 if data else 0
        for byte in data:
            value = (value * 1000003 ^ byte) % _WORD
        a = value ^ len(data)
    elif isinstance(a, float) and math.isfinite(a) and not a.is_integer():
        fraction, exponent = math.frexp(a)
        high = int(fraction * 2**31)
        a = (high + int((fraction * 2**31 - high) * 2**31) + (exponent << 15)) % _WORD
    elif a is not None and not isinstance(a, int):
        a = hash(a) % _WORD
    random.Random.seed(generator, a, **options)
