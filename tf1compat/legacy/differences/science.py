"""Known differences of NumPy, its neighbours and the standard library."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "The scientific stack"

_NUMPY = [
    Difference(
        "Since NumPy 2, a float32 array and a float64 scalar, such as `np.sqrt(n)`, give float64.",
        "If float32 is meant, use `float(scalar)` or `astype(np.float32)`.",
        error=(
            "Exception",
            r"float64 that does not match type float32|float32 that does not match type float64"
            r"|returned by pyfunc_\d+ is double, but expects float",
        ),
    ),
    Difference(
        "A 32-bit integer scalar with a Python integer keeps its type, where it became 64-bit.", "Use `int(x)` first."
    ),
    Difference(
        "Inside today's libraries, a 32-bit scalar stays one after arithmetic with a Python number.",
        "Use `x.item()`.",
        error=("TypeError", r"type (float16|float32|int32) is not JSON serializable"),
    ),
    Difference(
        "NumPy 2 no longer widens an array or wraps a number to make them fit, as in `uint8_array * 256` and "
        "`np.uint8(-1)`.",
        "Cast with `astype` first.",
        error=("OverflowError", r"Python integer -?\d+ out of bounds"),
    ),
    Difference(
        "NumPy used to turn ragged lists, and lists of tensors, into arrays of objects. Ufuncs such as `np.add`, and "
        "today's libraries, refuse them.",
        "If that is meant, pass `np.array(x, dtype=object)`.",
        error=("ValueError", r"inhomogeneous shape"),
    ),
    Difference(
        "Inside today's libraries, NumPy no longer takes a one-element array for a number.",
        "Pass `x.item()`.",
        error=("TypeError", r"only 0-dimensional arrays can be converted"),
    ),
    Difference(
        "Comparing an array with an empty list used to give one truth value.",
        "If that is meant, test `len(x)`.",
        error=("ValueError", r"could not be broadcast together with shapes .*\(0,\)"),
    ),
    Difference(
        "NumPy used to take a list of slices, and before 1.12 a float, as an index.",
        "Use `tuple(x)` or `int(x)`.",
        error=("IndexError", r"only integers, slices .* are valid indices"),
    ),
    Difference(
        "A list of lists indexes the first axis, with no error, where each list took an axis.", "Use `tuple(index)`."
    ),
    Difference(
        "NumPy no longer knows capitalized type names.",
        "Write them in lower case, as in `'float32'`.",
        error=("TypeError", r"data type '[A-Z]\w+' not understood"),
    ),
    Difference(
        "`argsort` puts equal values in another order.",
        'Pass `kind="stable"`, which gives one order in every release.',
        within("numpy numpy.ndarray", "argsort"),
    ),
    Difference(
        "`ceil`, `floor` and `trunc` keep an integer array's type, where they gave floats.",
        "Cast to float first.",
        within("numpy", "ceil floor trunc"),
    ),
    Difference(
        "`linalg.lstsq` treats more of the small singular values as zero.",
        "Pass `rcond=-1`.",
        within("numpy.linalg", "lstsq"),
    ),
    Difference(
        "`linalg.solve` reads a 2-D `b` as one matrix, where it could be a stack of vectors.",
        "For a stack, use `solve(a, b[..., None])[..., 0]`.",
        within("numpy.linalg", "solve"),
    ),
    Difference("`result_type` no longer looks at the values of scalars.", names=within("numpy", "result_type")),
]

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
        'In pandas 3 a column is a copy, so `frame["a"][0] = 1` and `frame.a.fillna(0, inplace=True)` warn and change '
        "nothing.",
        "Install pandas 2.",
        within("pandas.DataFrame", "__getitem__"),
    ),
    Difference(
        "pandas 3 no longer changes a column's type to fit a value.",
        "Cast with `astype` first, or install pandas 2.",
        error=("TypeError", r"Invalid value '.*' for dtype"),
    ),
    Difference(
        "h5py 3 reads string attributes as `str`.",
        "If the value comes from an HDF5 file, drop the `decode`.",
        error=("AttributeError", r"'str' object has no attribute 'decode'"),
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

DIFFERENCES = [*_NUMPY, *_SCIPY, *_NEIGHBOURS, *_PYTHON]
