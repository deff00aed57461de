"""The types that NumPy 1.18 gave to arithmetic on float32 scalars, and arguments that it let pass."""
import io
import json
import warnings

import numpy as np

from declared_errors import outcomes

warnings.simplefilter("ignore")
loss, weights, one = np.float32(0.1), np.full(2, 0.1, np.float32), np.array([1.5])


def evaluate(expression):
    value = eval(expression)
    return [" ".join(repr(each).split()) + " " + str(getattr(each, "dtype", "")) for each in value]


PROBES = """
0 + loss, loss + 0.5, loss / 3, 3 / loss, loss * 2, 1 - loss, loss ** 2, 2 ** loss, loss // 1, loss % 1
loss * loss, loss * np.float64(2), loss * weights, loss + True, np.float16(1) / 3, np.float32(1) / 0
json.dumps(sum([loss, loss]) / 2), isinstance(loss / 2, float)
np.max([one, 2.0]), np.amin([one, 2.0]), np.argmax([one, 2.0]), np.std([one, 2.0]), np.zeros_like([[1], [2, 3]])
np.array([-1, 300], np.uint8), np.asarray([256], dtype="uint8")
np.delete(np.arange(3), np.array([])), np.delete(np.arange(4), [1.0, 9]), np.delete(np.eye(2), [5], axis=0)
np.delete(np.arange(3), 5),  # raises IndexError
np.unravel_index(3, dims=(2, 2))
np.issubdtype(np.float32, float), np.issubdtype(np.int8, int), np.issubdtype(np.int8, float), np.issubdtype("f", "d")
np.loadtxt(io.StringIO("1::2\\n3::4"), delimiter="::"), np.loadtxt(["1, 2"], int, delimiter=", ")
np.loadtxt(io.StringIO("1\\n2"), delimiter="\\n"),
np.loadtxt(["1.0 2.5"], dtype="int32"),
"""
print("RESULT", json.dumps(outcomes(PROBES, evaluate)))
