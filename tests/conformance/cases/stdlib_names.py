"""What the standard library has removed or refused since Python 3.7."""
import array
import base64
import cgi
import collections
import fractions
import imp
import inspect
import json
import os
import pipes
import random
import threading
import time
import unittest
import warnings
import xml.etree.ElementTree as ET
from collections import Iterable, Mapping
from html.parser import HTMLParser
import numpy as np


def seeded(seed, draw):
    random.seed(seed)
    return draw()


def shuffled(*source):
    items = list(range(6))
    random.shuffle(items, *source)
    return items


warnings.simplefilter("ignore")
os.makedirs("configs/package")
for path in ("configs/small.py", "configs/package/__init__.py"):
    with open(path, "w") as file:
        file.write("name = __name__")
numbers = array.array("B")
numbers.fromstring(b"ab")
root = ET.fromstring("<a><b><c/></b><c/></a>")
unittest.TestCase().assertEquals(1, 1)

print("RESULT", json.dumps({
    "collections": [isinstance([], Iterable), isinstance([], Mapping), isinstance({}, collections.MutableMapping), isinstance(len, collections.Callable)],
    "clock": abs(time.clock() - time.process_time()) < 1,
    "gcd": [fractions.gcd(12, 18), fractions.gcd(12, -18), fractions.gcd(-4, 0), fractions.gcd(1.5, 0.5)],
    "getargspec": repr(inspect.getargspec(lambda a, b=1, *rest, **more: None)),
    "base64": [base64.encodestring(b"ab").decode(), base64.decodestring(b"YWI=").decode()],
    "array": numbers.tostring().decode(),
    "escape": [cgi.escape("<'\">&"), cgi.escape("'\"", True), HTMLParser().unescape("&lt;"), pipes.quote("a b")],
    "isAlive": threading.current_thread().isAlive(),
    "xml": [[each.tag for each in found] for found in (root.getchildren(), root.getiterator("c"), ET.ElementTree(root).getiterator())],
    "json": json.loads("[1]", encoding="utf-8"),
    "imp": [imp.load_source("first", "configs/small.py").name] + [imp.load_module(name, *imp.find_module(name, ["configs"])).name for name in ("small", "package")],
    "sample": [seeded(1, lambda: random.sample({1, 5, 9, 2}, 2)), seeded(1, lambda: random.sample({3: 0, 4: 0}.keys(), 1)), random.Random(2).sample({1, 2, 3}, 2)],
    "seed": [seeded(each, random.random) for each in (3, np.int64(3), np.int32(-3), fractions.Fraction(1, 3), 2.5, "a")] + [random.Random(np.int64(4)).random()],
    "randint": seeded(1, lambda: [random.randint(0, 10.0), random.randrange(1e3)]),
    "shuffle": [seeded(1, shuffled), seeded(1, lambda: shuffled(random.random)), shuffled(lambda: 0.3)],
}))
