# oracle: scipy==1.1.0
"""The modules, names and arguments that SciPy has removed since 1.1."""
import json
import numpy as np
import scipy as sp
import scipy.sparse
from scipy import integrate, interpolate, linalg, misc, signal, stats
from scipy.ndimage.filters import maximum_filter
from scipy.sparse.linalg import cg
from scipy.sparse.linalg.eigen.arpack import eigsh
from scipy.spatial import distance

matrix = np.diag([1.0, 2.0, 3.0, 4.0]) + 0.5
sparse = scipy.sparse.csr_matrix([[1, 2j], [0, 3]])
flags = np.array([[1, 0, 1, 1], [1, 1, 0, 1]], bool)
starred = {"__name__": __name__}
exec("from scipy import *", starred)

print("RESULT", json.dumps({
    "numpy": [sp.zeros(2).tolist(), sp.float32.__name__, sp.mat("1 2").shape, sp.pi, sp.sqrt(-4).imag, sp.random.RandomState(0).rand()],
    "star": [name in starred for name in ["array", "mat", "randn", "max", "int", "stats"]],
    "misc": [misc.comb(5, 2), float(misc.factorial(4)), misc.logsumexp([1, 2])],
    "derivative": [misc.derivative(np.exp, 1.0, 0.1), misc.derivative(pow, 2.0, 0.5, n=2, args=(5,), order=5), misc.derivative(np.sin, 1.0, 0.2, 3, order=7)],
    "weights": misc.central_diff_weights(5, 2).tolist(),
    "filters": maximum_filter([1, 3, 2], 2).tolist(),
    "eigsh": eigsh(matrix, 1, which="LM")[0].tolist(),
    "cg": cg(matrix, np.ones(4), tol=1e-10, atol=0)[0].tolist(),
    "sparse": [str(sparse.A.tolist()), sparse.H.A.imag.tolist(), sparse.tocoo().A.real.tolist()],
    "integrate": [integrate.simps([1, 4, 9, 2, 5], dx=2), integrate.simps([1, 4, 9], [0, 1, 3]), integrate.trapz([1, 4]), integrate.cumtrapz([1, 4, 9]).tolist()],
    "spline": interpolate.spline(np.arange(4.0), np.array([0, 1, 4, 9.0]), [0.5, 2.25], order=1).tolist(),
    "linalg": [linalg.pinv2(matrix)[0].tolist(), linalg.triu(matrix)[1].tolist(), linalg.eigh(matrix, eigvals=(0, 1))[0].tolist(), linalg.pinv(matrix, rcond=0.5)[0].tolist()],
    "windows": [signal.gaussian(3, 1).tolist(), signal.hanning(4).tolist(), signal.hamming(3, sym=False).tolist()],
    "distance": [distance.matching(*flags), distance.sokalmichener(*flags)],
    "binom_test": [stats.binom_test(3, 10), stats.binom_test([3, 7], p=0.6, alternative="less")],
    "itemfreq": stats.itemfreq([2, 1, 2]).tolist(),
    "mode": [stats.mode([2, 1, 2])[0].tolist(), stats.mode([[1, 2], [1, 2]], 1)[0].tolist()],
    "distributions": [stats.frechet_r.pdf(1.5, 2), stats.frechet_l.pdf(-1.5, 2), stats.gilbrat.pdf(2), stats.trapz.pdf(0.1, 0.2, 0.8)],
}))
