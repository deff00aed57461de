"""Results of NumPy 1.18 that today's NumPy would change in silence, and operands that its operators must leave alone."""
import datetime
import fractions
import functools
import json
import warnings

import numpy as np
import scipy.sparse

from declared_errors import outcomes

warnings.simplefilter("ignore")
f, m, pixel = np.array([0.1, 0.7, 2.5, -1.3], "f4"), np.arange(12).reshape(3, 4), np.uint8(200)
wide = f[0] * 2
weights = [np.ones((2, 2)), np.ones(3)]
sparse = scipy.sparse.csr_matrix(np.eye(2, dtype="f4"))
ties, values = np.random.RandomState(1).randint(0, 9, 40), np.random.RandomState(1).rand(300)
large = np.random.RandomState(0).randint(0, 9, (1030, 1030))


class Overriding:
    __array_priority__ = 100

    def __rmul__(self, other):
        return "mine"

    __rfloordiv__ = __eq__ = __rmul__


def assigned(array, index):
    array = array.copy()
    array[index] = -1
    return array


def printed(value, **options):
    with np.printoptions(**options):
        return str(value)


def types(*arrays):
    return [str(each.dtype) for each in arrays]


def evaluate(expression):
    return " ".join(repr(eval(expression)).split())


PROBES = """
types(sparse * wide, wide * sparse, sparse.dot(wide), np.ma.array(f) * 2.0, wide / np.ma.array(f), np.matrix(f) / wide)
f * Overriding(), f[0] * Overriding(), f == Overriding(), np.float64(1) // Overriding()
f[0] * fractions.Fraction(1, 2), datetime.timedelta(1) * np.int32(2), np.timedelta64(1, "s") * np.float32(2)
functools.reduce(np.add, [pixel, 100, 1]), list(map(np.floor, [1])), types(np.add(f, wide, dtype="f8"), np.divmod(f, wide)[0])
np.add(weights, weights)[1], np.multiply(weights, 0.5)[1], np.array_equal([[1], [2, 3]], [[1], [2, 3]])
np.int32(2 ** 31 - 1) + 1, np.uint32(1) - 2, np.uint64(3) + 1, np.int32(1) << 40, types(f[0] * 1j)
types(pixel / pixel, pixel / np.int16(3), np.int16(3) / pixel, pixel / np.int8(3), np.uint16(3) / np.int8(3), pixel / 3)
0.1 in f, 0.1 in list(f), {np.float32(1): 2}[1], np.float32(1) // 0, f // 0
m[0] == [], m[0] != [1, 2], m[0] == "auto", np.array(["a"]) == 1, np.array(["a", "b"]) == "a"
["no", "yes"][pixel > 1], [0] * np.True_, list(range(np.True_)), np.arange(True), np.repeat(1, True), np.split(f, True)
np.zeros(True)  # raises TypeError
m[[[0, 1], [1, 2]]], m[[np.arange(2)]], m[[slice(1), 0]], m[[0, 1]], m[[[0]] * 32].shape, assigned(m, [range(2), [1, 2]])
np.clip(f, np.nan, 1), types(np.clip(a=f, a_min=0, a_max=wide), f.clip(max=wide)), np.clip(np.array([pixel]), -1, 300)
np.argsort(ties), (-ties.astype("f4")).argsort(), np.argsort(ties, kind="mergesort"), np.argsort([2 ** 63 - 1, 2 ** 63 - 2])
np.argpartition(values, 50)[:9], np.partition(ties, 20), np.argsort(large, axis=0)[::400, ::400]
types(np.percentile(f, 50, interpolation="lower"), np.nanpercentile(f, 30), np.quantile(a=f, q=0.3)), np.percentile([True, False], 30)
np.linspace(-1, 1, 4, retstep=True, dtype=int), types(np.linspace(f, 1.0, 2), np.logspace(f[0], f[1], 2), np.mgrid[f[0]:f[2]:2j])
np.histogram(ties, "auto")[0], len(np.histogram_bin_edges(values ** 9, "auto")), types(np.histogram(f, 2, (0, wide))[1])
np.histogram(values.astype("f4"), 7)[1].tolist(), np.histogram(f, 2, (0, 1), density=True), np.histogram(f[:1], 2)
np.linalg.solve(np.stack([np.eye(2)] * 2), [[1, 2], [3, 5]]), np.linalg.lstsq(np.diag([1, 3e-16]), [1, 1])[2]
types(np.linalg.norm(f, 3), np.linalg.norm(f), np.unwrap(f), np.fft.irfft(f), np.fix(m), np.ceil(pixel))
np.unique([np.nan, np.nan, 1], return_counts=True), np.union1d([np.nan], [np.nan]), np.setdiff1d([np.nan, np.nan], [1])
np.result_type(3, "u1"), np.result_type(f, wide), np.result_type(np.float32, 1.0), np.can_cast(100, "i1"), np.can_cast(f, "f2")
[type(each).__name__ for each in (np.gradient(m), np.broadcast_arrays(f, f), np.atleast_2d(f, f), np.ogrid[:2, :2])]
np.where(True), np.nonzero(0), np.sign(-3 + 4j), type(np.count_nonzero(m)).__name__
printed(f, formatter={"float": "{:.2f}".format}), printed(f, precision=0), printed(f, legacy="1.13"), printed(f, sign="+")
np.zeros(2000), str(np.float32(1e7)), np.array([1e7], "f4"), np.array([f[0], None]), np.zeros(1, "i4,f4")[0]
np.random.RandomState(1).multivariate_normal(np.zeros(8), np.cov(values[:128].reshape(8, 16))).round(5)
[getattr(np.random.RandomState(1), name)(0.3, size=3).round(5) for name in ("gamma", "geometric", "poisson", "weibull")]
"""
print("RESULT", json.dumps(outcomes(PROBES, evaluate)))
