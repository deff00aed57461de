import ast
import inspect
import sys
from pathlib import Path

import pytest

from tf1compat.errors import UsageError
from tf1compat.watch.names import selectors
from tf1compat.watch.names.rewriting import Rewriter


def run_rewritten(source, *names):
    rewriter = Rewriter("model.py", [selectors.parse(name) for name in names])
    namespace = {"__name__": "model"}
    exec(compile(rewriter.visit(ast.parse(source)), "model.py", "exec"), namespace)
    return namespace, rewriter.probe_count


def test_awkward_code_behaves_the_same():
    source = """
import asyncio
calls = []
class WriteOnly:
    x = property(None, lambda self, value: calls.append(value))
    def __init__(self):
        self.x = 1
def owner():
    calls.append("owner")
    return WriteOnly()
owner().x = 2
def numbers(x):
    for x in range(x):
        yield x
    else:
        x: int
pairs = list(zip(numbers(2), numbers(3)))
async def later():
    x = await asyncio.sleep(0, 5)
    return x
def documented(x):
    "Only a docstring."
def sets_global():
    global x
    x = 9
sets_global()
result = calls, pairs, asyncio.run(later()), documented.__doc__, x
"""
    plain = {}
    exec(source, plain)
    namespace, probe_count = run_rewritten(source, "x")
    assert namespace["result"] == plain["result"]
    assert probe_count == 6


@pytest.mark.parametrize("module", [ast, inspect, sys.modules["argparse"]], ids=lambda module: module.__name__)
def test_a_large_module_compiles_with_every_name_watched(module):
    source = Path(module.__file__).read_text(encoding="utf-8")
    names = sorted({node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)})
    namespace, probe_count = run_rewritten(source, *names)
    assert probe_count > 300
    assert namespace["__doc__"] == module.__doc__


@pytest.mark.parametrize("text", ["", "a b", "=cmd()", "-x.py:loss", "model.py:", "loss\n1", "a:b", "x" * 1001])
def test_a_malformed_name_is_refused(text):
    with pytest.raises(UsageError):
        selectors.parse(text)
