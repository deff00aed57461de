"""Runs generated programs and prints what each gave, on the oracle or anywhere else.

A generator is a script in the folder above that calls `main`. tests/legacy/science/three_way.py compares its runs.
"""

import importlib
import itertools
import json
import random
import re
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

MODULE = "generated"


def main(prelude, generate, count):
    """Runs `count` programs, or as many as the command line's `[COUNT [SEED]]` asks for.

    `generate` takes a `random.Random` and gives one line of statements, parted by `;`, that sets `result`. It should
    draw only with `choice`, `randint` and `random`, which are the same on every Python. `prelude` comes above them all.
    """
    count, seed = [*map(int, sys.argv[1:]), *(count, 0)[len(sys.argv) - 1 :]]
    draws = random.Random(seed)
    _run(prelude, list(dict.fromkeys(generate(draws) for _ in range(count))))


def main_of_all(prelude, lines):
    """Runs every program that `lines` spell out, where `<x|y>` stands for each of x and y."""
    programs = []
    for line in lines.strip().splitlines():
        parts = [part.split("|") for part in re.split(r"<([^<>]*)>", line)]
        programs += map("".join, itertools.product(*parts))
    _run(prelude, programs)


def _run(prelude, programs):
    # They run from a file, as a user's would. Program N is on line N, so that a note's line tells whose it is.
    lines = ["def program_%d(): %s; return result" % each for each in enumerate(programs, 1)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, MODULE + ".py").write_text("\n".join([*lines, prelude]))
        sys.path.insert(0, folder)
        module = importlib.import_module(MODULE)
        warnings.simplefilter("ignore")
        outcomes = {text: _outcome(getattr(module, "program_%d" % line)) for line, text in enumerate(programs, 1)}
    print("RESULT", json.dumps(outcomes))


def _outcome(program):
    try:
        result = program()
    except Exception as error:
        if "tf1compat" in sys.modules and importlib.import_module("tf1compat.runtime.hints").hint_for(error):
            return {"error": type(error).__name__, "advised": True}
        return {"error": type(error).__name__}
    return describe(result)


def describe(value):
    """As JSON, with the types. What has a `dtype` becomes {that type: the values}."""
    if type(value).__name__ == "DataFrame":
        columns = [describe(value.iloc[:, position].to_numpy()) for position in range(value.shape[1])]
        return ["DataFrame", _labels(value.index), _labels(value.columns), columns]
    if type(value).__name__ == "Series":
        return ["Series", _labels(value.index), describe(value.to_numpy())]
    if isinstance(value, (np.ndarray, np.generic)):
        name = value.dtype.name + (str(list(value.shape)) if isinstance(value, np.ndarray) else "")
        return {name: [describe(each) for each in np.ravel(np.asarray(value)).tolist()]}
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, dict):
        return [[str(key), describe(each)] for key, each in value.items()]
    if isinstance(value, (list, tuple)):
        return [describe(each) for each in value]
    return value if value is None or isinstance(value, (int, float, str)) else str(value)


def _labels(index):
    return [str(tuple(map(str, each)) if isinstance(each, tuple) else each) for each in index]
