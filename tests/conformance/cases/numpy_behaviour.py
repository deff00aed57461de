"""What NumPy 1.18 did with ragged lists, one-element arrays, narrow scalars and arguments that are now refused."""
import collections
import io
import json
import math
import warnings
import numpy as np

from declared_errors import outcomes

warnings.simplefilter("ignore")
one = np.array([1.5], np.float32)
ragged = [[1, 2], [3]]
weights = [np.ones((2, 2)), np.ones(3)]
pixel = np.uint8(200)


def assigned(array, value):
    array[0] = value
    return array


def reloaded(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    file.seek(0)
    loaded = np.load(file, allow_pickle=True)
    return (loaded["rows"] if named else loaded).tolist()


def evaluate(expression):
    return " ".join(repr(eval(expression)).split())


PROBES = """
float(one), int(one), complex(one), float(np.matrix([[2]])), float(np.array(3))
"%d %.2f" % (one, one)
math.sqrt(np.array([[4.0]]))
assigned(np.zeros(2), one)
float(np.ones(2))  # raises TypeError
float(np.ones(0))  # raises TypeError
"{:.2f}".format(one)  # raises TypeError
bool(np.array([])), bool(one), bool(np.zeros(1))
bool(np.ones(2))  # raises ValueError
np.array(ragged).tolist(), np.array(ragged).dtype, np.asarray(ragged).shape
np.array(collections.deque([(np.ones(2), 1, True), (np.ones(2), 0, False)])).shape
np.array([1.0, one], dtype=float)
np.array(ragged, dtype=float)  # raises ValueError
np.array([np.zeros((2, 3)), np.zeros((2, 4))])  # raises ValueError
np.array([1], copy=False), np.array([1, 2]), np.array([1], "int8", ndmin=2)
np.shape(ragged), np.size(ragged), np.ndim(ragged)
[each.tolist() for each in np.mean([weights, weights], axis=0)]
np.sum(ragged), np.sum(each for each in (1, 2)), np.sum([[1, 2]], axis=1)
np.concatenate([ragged, ragged]).tolist()
np.delete(ragged, 0).tolist(), np.transpose([[1, [2]], [3, [4]]]).tolist()
np.vstack(row for row in ([1], [2])), np.stack(map(abs, [one, one])), np.hstack({0: one}.values())
np.random.seed(1), np.random.permutation([[1], [2, 3], [4]]).tolist(), np.random.choice(ragged)
np.random.RandomState(2).permutation([[1], [2, 3], [4]]).tolist()
reloaded(np.save, ragged), reloaded(np.savez, rows=ragged), reloaded(np.savez_compressed, rows=ragged)
pixel * 2, 2 * pixel, pixel + 100, pixel - 201, 1 - pixel, pixel << 8, pixel ** 2, pixel // -3, pixel % 300, pixel & 511
(pixel * 2).dtype, (np.int16(3) + 1).dtype, (pixel + pixel).dtype, (pixel * 0.5).dtype, (pixel * np.ones(1, "u1")).dtype
pixel + pixel, pixel / 255, pixel + 2 ** 70, [0] * np.uint8(2), pixel * [] , pixel + np.int16(1), np.int8(1) + pixel
sum(np.full(3, 200, np.uint8))
np.int8(3) ** -1  # raises ValueError
pixel + "a"  # raises UFuncTypeError
[np.float32(0.1), np.float64(1e-20), np.float16(2), np.int64(3), np.int32(-4), pixel, np.bool_(1), np.complex64(1j)]
{np.str_("a"): np.bytes_(b"b")}
np.fromstring(b"ab", np.uint8), np.fromstring("abcd", "u1", 3), np.fromstring("1 2", sep=" ")
np.fromstring(b"ab", np.uint8).flags.writeable
np.unique([[1, 2], [2, 1]], return_inverse=True), np.unique([2, 2])
np.histogram([1, 2, 2], 2, normed=True)
np.percentile([1, 2, 3, 4], 40, interpolation="nearest")
np.reshape(np.arange(2), newshape=(2, 1))
np.loadtxt(["1,a"], delimiter=",", converters={1: lambda text: text == b"a"})
np.genfromtxt(["a,b"], dtype=None, delimiter=",").tolist()
"""
print("RESULT", json.dumps(outcomes(PROBES, evaluate)))
