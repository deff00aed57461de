"""A saved function from any Python gives what its source gives, or is refused. It never runs as foreign bytecode."""

import base64
import json
import marshal
import random
import sys
import types

import pytest

from tests.fixtures.lambdas import functions
from tests.harness import ROOT
from tf1compat.errors import NotRestoredError
from tf1compat.legacy.keras.lambdas import loading

SAVED = json.loads((ROOT / "tests" / "fixtures" / "lambdas" / "bytecode.json").read_text())
OTHERS = [version for version in SAVED if version != "{}.{}".format(*sys.version_info)]


def load(encoded, like=functions.guarded):
    def func_load(code, defaults, closure, _):
        return types.FunctionType(marshal.loads(base64.b64decode(code)), {}, None, defaults, closure)

    return loading.load(func_load, [encoded, like.__defaults__, like.__closure__])


@pytest.mark.parametrize("version", SAVED)
def test_it_computes_what_its_source_does(version):
    for function, encoded in zip(functions.TRANSLATED, SAVED[version], strict=False):
        for x in ([3, 1, 4, 2], [9, 7, 1]):
            assert load(encoded, function)(x) == function(x), function


@pytest.mark.parametrize("version", OTHERS)
def test_what_cannot_be_translated_is_refused_with_advice(version):
    with pytest.raises(NotRestoredError, match=r"a try or with statement\. Build the model"):
        load(SAVED[version][-1])


def test_this_pythons_own_bytecode_is_taken_as_it_is():
    assert load(base64.b64encode(marshal.dumps(functions.guarded.__code__)).decode())([]) == 0


def test_damaged_bytecode_is_refused_or_at_least_compiled_here():
    generator, refused = random.Random(0), 0
    for _ in range(300):
        raw = bytearray(base64.b64decode(generator.choice(SAVED[generator.choice(["3.5", "3.7", "3.9"])])))
        raw[generator.randrange(len(raw))] = generator.randrange(256)
        try:
            code = loading.load(lambda code, *_: code, base64.b64encode(raw).decode())
        except NotRestoredError:
            refused += 1
        else:
            assert marshal.loads(base64.b64decode(code)).co_filename == "<saved Lambda>"
    assert refused > 100
