"""What SciPy has removed or changed since 1.1."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import Table, each, layered, now_in, removed

_SIGNS = "tf1compat.legacy.linalg.signs"
_FUNCTIONS = f"{RESTORED}.scipy_functions"
_NOTED = f"{RESTORED}.noted_calls"
_SPARSE = f"{RESTORED}.scipy_sparse"
_IMAGES = now_in(f"{RESTORED}.scipy_images", "bytescale fromimage imfilter imread imresize imrotate imsave toimage")
_WINDOWS = (
    "barthann bartlett blackman blackmanharris bohman boxcar chebwin cosine exponential flattop gaussian "
    "general_gaussian hamming hann kaiser nuttall parzen triang tukey"
)
_SOLVER_MODULES = "dsolve.linsolve eigen.arpack eigen.arpack.arpack eigen.lobpcg isolve.iterative"
_DISTANCES = "chebyshev cityblock correlation cosine euclidean mahalanobis minkowski sqeuclidean"
_SOLVERS = "bicg bicgstab cg cgs gcrotmk gmres lgmres minres qmr"
_SUMMING = "__abs__ astype count_nonzero expm1 log1p max min power sign sqrt sum_duplicates tanh todok"
_DIVIDING = now_in(_SPARSE, __truediv__="dividing_densely")
_TO_KEYS = now_in(_SPARSE, todok="keyed_by_column")
_TO_LIST = now_in(_SPARSE, tocoo="not_yet_summed")
_BY_LINES = _DIVIDING | _TO_KEYS | _TO_LIST

TABLE = Table(
    modules={
        # SciPy offered all of NumPy's names as its own.
        "scipy": ("numpy",),
        "scipy.misc": (),
        "scipy.misc.pilutil": (),
        **{f"scipy.sparse.linalg.{name}": ("scipy.sparse.linalg",) for name in _SOLVER_MODULES.split()},
        **{f"scipy.sparse.linalg.{name}": ("scipy.sparse.linalg",) for name in ("dsolve", "eigen", "isolve")},
        **{f"scipy.sparse.{name}": ("scipy.sparse",) for name in ("base", "construct", "coo", "csc", "csr", "lil")},
    },
    moved={
        "scipy": {
            **now_in("numpy.lib.scimath", "arccos arcsin arctanh log log2 log10 logn power sqrt"),
            **now_in("numpy.fft", "ifft"),
            **now_in("numpy.random", "rand randn"),
        },
        "scipy.integrate": now_in("scipy.integrate", cumtrapz="cumulative_trapezoid", trapz="trapezoid")
        | now_in(_FUNCTIONS, "simps"),
        "scipy.interpolate": now_in(_FUNCTIONS, "spline"),
        "scipy.linalg": now_in("numpy", "kron tri tril triu") | now_in("scipy.linalg", pinv2="pinv"),
        "scipy.misc": {
            **_IMAGES,
            **now_in("scipy.special", "comb factorial factorial2 factorialk logsumexp"),
            **now_in("scipy.interpolate", "pade"),
            **now_in(_FUNCTIONS, "central_diff_weights derivative"),
        },
        "scipy.misc.pilutil": _IMAGES,
        "scipy.ndimage": {"imread": _IMAGES["imread"]},
        "scipy.signal": now_in("scipy.signal.windows", _WINDOWS, hanning="hann"),
        "scipy.sparse:dok_matrix": now_in(_FUNCTIONS, _update="update_entries"),
        "scipy.sparse:spmatrix": now_in(_FUNCTIONS, A="dense", H="conjugate_transpose"),
        "scipy.spatial.distance": now_in("scipy.spatial.distance", matching="hamming", sokalmichener="rogerstanimoto"),
        "scipy.stats": {
            **now_in("scipy.stats", frechet_l="weibull_max", frechet_r="weibull_min"),
            **now_in("scipy.stats", gilbrat="gibrat", trapz="trapezoid"),
            **now_in(_FUNCTIONS, "binom_test itemfreq"),
        },
    },
    adapted={
        "scipy": now_in(_FUNCTIONS, __all__="star_names"),
        "scipy.io": now_in(_SPARSE, "loadmat"),
        "scipy.linalg": now_in(_FUNCTIONS, "logm lstsq signm solve sqrtm")
        | now_in(_SIGNS, eigh="scipy_eigh", svd="scipy_svd")
        | each("circulant toeplitz", f"{_FUNCTIONS}:flattening_vectors"),
        "scipy.optimize": now_in(_FUNCTIONS, minimize="flattening_start"),
        "scipy.signal": each("firls firwin firwin2", f"{_FUNCTIONS}:taking_nyquist")
        | each("get_window istft periodogram spectrogram stft welch", f"{_FUNCTIONS}:taking_hanning"),
        "scipy.sparse": now_in(_SPARSE, find="finding_by_column")
        | each("hstack vstack", f"{_SPARSE}:stacking_as_coordinates"),
        "scipy.sparse:coo_matrix": layered(_DIVIDING, each(_SUMMING, f"{_SPARSE}:summing_by_column"), _TO_KEYS),
        **dict.fromkeys(("scipy.sparse:csc_matrix", "scipy.sparse:csr_matrix"), _BY_LINES | now_in(_SPARSE, "setdiag")),
        "scipy.sparse:lil_matrix": _BY_LINES,
        "scipy.sparse:dok_matrix": now_in(_SPARSE, __add__="adding_by_column"),
        "scipy.spatial.distance": each(_DISTANCES, f"{_FUNCTIONS}:taking_rows_and_columns") | now_in(_NOTED, "jaccard"),
        "scipy.stats": now_in(_FUNCTIONS, mode="mode_of_anything")
        | now_in(_NOTED, "mannwhitneyu", kurtosis="moments", skew="moments")
        | {"rankdata": f"{_FUNCTIONS}:rankdata {_NOTED}:rankdata"},
        "scipy.stats._multivariate:multinomial_gen": each("entropy logpmf pmf rvs", f"{_FUNCTIONS}:completing_chances"),
        **{
            f"scipy.stats._multivariate:{name}": now_in(_NOTED, rvs="other_draws")
            for name in ("invwishart_frozen", "invwishart_gen", "ortho_group_gen", "special_ortho_group_gen")
        },
    },
    signatures={
        "scipy.linalg": {
            **each("eigh eigvalsh", OldSignature(renamed={"eigvals": "subset_by_index", "turbo": None})),
            "pinv": OldSignature(renamed={"cond": "rtol", "rcond": "rtol"}),
        },
        "scipy.optimize": {"fmin_l_bfgs_b": OldSignature(renamed={"disp": None, "iprint": None})},
        "scipy.sparse.linalg": each(_SOLVERS, OldSignature(renamed={"tol": "rtol"})),
    },
    not_restored=removed(
        {
            **each("ascent electrocardiogram face", "scipy.datasets", "scipy.misc"),
            **each("info source who", "the inspect module", "scipy.misc"),
            **each("quadrature romberg", "scipy.integrate.quad", "scipy.integrate"),
            **each("spleval splmake spltopp", "scipy.interpolate.make_interp_spline", "scipy.interpolate"),
            **each("cascade cwt daub morlet qmf ricker", "the PyWavelets package", "scipy.signal"),
            **each("bspline cubic quadratic", "scipy.interpolate.BSpline", "scipy.signal"),
            **each("impulse2 lsim2 step2", "the function of that name without the 2", "scipy.signal"),
            **each("clpmn lpmn lpn", "scipy.special.assoc_legendre_p_all", "scipy.special"),
            **each("hyp1f2 hyp2f0 hyp3f0", "the mpmath package", "scipy.special"),
            "scipy.integrate.quad_explain": "help(scipy.integrate.quad)",
            "scipy.misc.imshow": "matplotlib.pyplot.imshow",
            "scipy.signal.cmplx_sort": "numpy.argsort on the absolute values",
            "scipy.signal.slepian": "scipy.signal.windows.dpss",
            "scipy.spatial.distance.kulsinski": "another of the boolean distances",
            "scipy.spatial.distance.wminkowski": "scipy.spatial.distance.minkowski, with w ** p for the weights",
            "scipy.special.bessel_diff_formula": "scipy.special.jvp and its siblings",
            "scipy.special.btdtr": "scipy.special.betainc",
            "scipy.special.btdtri": "scipy.special.betaincinv",
            "scipy.special.errprint": "scipy.special.errstate",
            "scipy.special.sph_harm": "scipy.special.sph_harm_y, whose degrees and angles come in the other order",
            "scipy.stats.find_repeats": "numpy.unique with return_counts",
        }
    ),
)
