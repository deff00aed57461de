"""Known differences of NumPy's neighbours and the standard library."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "The scientific stack"

_SCIPY = [
    Difference("`scipy.fft` is a module now.", "The function is `scipy.fft.fft`.", within("scipy", "fft")),
    Difference(
        "`simps` treats the last interval of an even number of samples as today's `simpson` does.",
        names=within("scipy.integrate", "simps"),
    ),
    Difference(
        "`interp2d` raises an error when called.", "Use `RectBivariateSpline`.", within("scipy.interpolate", "interp2d")
    ),
    Difference(
        "`interpolate.spline` ends its curve with today's not-a-knot conditions.",
        names=within("scipy.interpolate", "spline"),
    ),
    Difference(
        "`mannwhitneyu` is two-sided by default, and gives U of the first sample.",
        "Pass `alternative`.",
        within("scipy.stats", "mannwhitneyu"),
    ),
]

_NEIGHBOURS = [
    Difference(
        "Matplotlib's `imshow` smooths an image that it shrinks.",
        'Pass `interpolation="nearest"`.',
        within("matplotlib.pyplot", "imshow"),
    ),
    Difference(
        "Pillow's `convert` rounds colours to grey, where it truncated, so a pixel can be 1 higher.",
        names=within("PIL.Image.Image", "convert"),
    ),
    Difference(
        "scikit-learn's `KMeans` tries one initialization by default, where it tried ten.",
        "Pass `n_init=10`.",
        within("sklearn.cluster", "KMeans"),
    ),
    Difference(
        "`LogisticRegression` is multinomial and uses lbfgs by default, where it used liblinear.",
        names=within("sklearn.linear_model", "LogisticRegression"),
    ),
    Difference("`PCA` may give a component the other sign.", names=within("sklearn.decomposition", "PCA")),
    Difference(
        "`normalized_mutual_info_score` divides by the arithmetic mean, where it took the geometric.",
        'Pass `average_method="geometric"`.',
        within("sklearn.metrics", "normalized_mutual_info_score"),
    ),
    Difference('`SVC` has `gamma="scale"` by default.', 'Pass `gamma="auto"`.', within("sklearn.svm", "SVC")),
    Difference(
        "h5py 3 reads string attributes as `str`.",
        "If the value comes from an HDF5 file, drop the `decode`.",
        error=("AttributeError", r"'str' object has no attribute 'decode'"),
    ),
]

NONE_IS_MISSING = Difference(
    "Where `na_values` is a dict, pandas reads the text `None` as a missing value, which it used to keep.",
    "If the file has that text, pass `na_values` as a list.",
    noted=True,
)

_PANDAS = [
    NONE_IS_MISSING,
    Difference(
        "pandas no longer takes a set of labels.",
        "Use `list(labels)`.",
        error=("TypeError", r"Passing a set as an indexer|(index|columns) cannot be a set"),
    ),
    Difference(
        "pandas no longer takes a shortened `orient` in `to_dict`.",
        'Spell it out, as in `"records"`.',
        error=("ValueError", r"orient '\w+' not understood"),
    ),
    Difference(
        "pandas's `set_axis` and its methods for categories no longer take `inplace`.",
        "Assign their result.",
        error=("TypeError", r"(set_axis|_categories)\(\) got an unexpected keyword argument 'inplace'"),
    ),
    Difference(
        "pandas has renamed its frequencies. Only the commonest functions take the old names.",
        "Write `h`, `min`, `s`, `ME`, `QE` and `YE` for `H`, `T`, `S`, `M`, `Q` and `A`.",
        error=("ValueError", r"Invalid frequency|no longer supported for offsets"),
    ),
    Difference(
        "Inside today's libraries, pandas 3 does not widen a column's type to fit a value.",
        "Cast with `astype` first, or install pandas 2.",
        error=("TypeError", r"Invalid value '.*' for dtype"),
    ),
]

_PYTHON = [
    Difference(
        "Python 3.11 wants flags such as `(?i)` first in a pattern.",
        error=("Exception", r"global flags not at the start"),
    ),
    Difference(
        "Python 3.11 dropped the `U` from file modes.",
        "Text mode does the same.",
        error=("ValueError", r"invalid mode: '\w*U"),
    ),
]

DIFFERENCES = [*_SCIPY, *_NEIGHBOURS, *_PANDAS, *_PYTHON]
