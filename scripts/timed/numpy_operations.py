"""Times NumPy's operations. For each expression on its input, it prints the seconds that one evaluation takes."""

import itertools
import sys
import time

import numpy as np

_LOOP = """
def repeat(turns, np, float32, float64, array, large):
    for _ in turns:
        {0}; {0}; {0}; {0}; {0}; {0}; {0}; {0}; {0}; {0}
"""
_VALUES = np, np.float32(1.5), np.float64(2.5), np.ones(8, np.float32), np.ones(10**6, np.float32)


def seconds(expression: str) -> float:
    # Compiled under this file's name, so that tf1compat takes it for this module's code.
    exec(compile(_LOOP.format(expression), __file__, "exec"), globals())
    turns = 1 if "large" in expression else 500
    start = time.process_time()
    globals()["repeat"](itertools.repeat(None, turns), *_VALUES)
    return (time.process_time() - start) / (10 * turns)


for line in iter(sys.stdin.readline, ""):
    print(seconds(line.strip()), flush=True)
