"""Known differences of NumPy's neighbours and the standard library."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "The scientific stack"

SPLINE_ENDS = Difference(
    "`interpolate.spline` ends its curve with today's not-a-knot conditions.",
    names=within("scipy.interpolate", "spline"),
    noted=True,
)
MANN_WHITNEY = Difference(
    "`mannwhitneyu` is two-sided by default, and gives U of the first sample. Before SciPy 1.7 it gave half that "
    "p-value, and the smaller U.",
    "Pass `alternative`.",
    within("scipy.stats", "mannwhitneyu"),
    noted=True,
)
RANK_OF_NAN = Difference(
    "A NaN makes all the ranks of `rankdata` NaN, where it was ranked last.", "Pass `nan_policy`.", noted=True
)
MOMENTS_OF_CONSTANT = Difference(
    "The `skew` and `kurtosis` of equal values are NaN, where they were 0 and -3.", "Use `np.nan_to_num`.", noted=True
)
JACCARD = Difference("`jaccard` takes all numbers other than 0 as equal, where it compared them.", noted=True)
OTHER_DRAWS = Difference(
    "SciPy's random matrices and NetworkX's random regular graphs come out otherwise from the same seed.",
    "Make them on the old release, and load them.",
    noted=True,
)

_SCIPY = [
    SPLINE_ENDS,
    MANN_WHITNEY,
    RANK_OF_NAN,
    MOMENTS_OF_CONSTANT,
    JACCARD,
    OTHER_DRAWS,
    Difference(
        "`scipy.fft` is a module now.",
        "The function is `scipy.fft.fft`.",
        within("scipy", "fft"),
        error=("TypeError", r"'module' object is not callable"),
    ),
    Difference(
        "`interp2d` raises an error when called.",
        "Use `RectBivariateSpline`.",
        within("scipy.interpolate", "interp2d"),
        error=("NotImplementedError", r"interp2d"),
    ),
]

LOGISTIC_SOLVER = Difference(
    "`LogisticRegression` stops at a slightly different point. Before scikit-learn 0.22 its default was also another "
    "solver, which fitted each class apart.",
    'For that one, pass `solver="liblinear"` and use `OneVsRestClassifier`.',
    within("sklearn.linear_model", "LogisticRegression"),
    noted=True,
)
KERNEL_WIDTH = Difference(
    'Support vector machines have `gamma="scale"` by default. Before scikit-learn 0.22 it was `"auto"`.',
    "Pass `gamma`.",
    within("sklearn.svm", "SVC"),
    noted=True,
)
MUTUAL_INFORMATION = Difference(
    "Scores of mutual information divide by the arithmetic mean. Before scikit-learn 0.22, the normalized one took "
    "the geometric mean, and the adjusted one the maximum.",
    "Pass `average_method`.",
    within("sklearn.metrics", "normalized_mutual_info_score"),
    noted=True,
)
OTHER_FIT = Difference(
    "scikit-learn fits `TSNE`, `MDS`, `NMF`, `FastICA`, `MiniBatchKMeans` and `LogisticRegressionCV` by other methods "
    "or with other draws.",
    "For the old result, fit the model on the old release and load what it gave.",
    noted=True,
)
PIPELINE = Difference(
    "Inside a `Pipeline`, k-means has today's draws, `PCA` today's signs, and `max_features` today's choice of words.",
    "Fit that step by itself to get the old ones.",
    noted=True,
)
DEFAULT_FOLDS = Difference(
    "There are 3 folds by default, as before scikit-learn 0.22. Code written since expects 5.",
    "Pass `n_splits`.",
    noted=True,
)
GROUP_FOLDS = Difference(
    "`GroupKFold` can put groups of equal size into other folds.", "Save the folds on the old release.", noted=True
)
GREY = Difference(
    "Pillow rounds colours to grey. Before Pillow 7 it truncated, so a pixel can be 1 higher.",
    names=within("PIL.Image.Image", "convert"),
    noted=True,
)
RESIZE_FILTER = Difference(
    "`resize` takes the nearest pixel by default, as before Pillow 7. Code written since expects bicubic.",
    "Pass the filter.",
    noted=True,
)
FIT_FILTER = Difference(
    "`ImageOps.fit` is bicubic by default. Before Pillow 7 it took the nearest pixel.", "Pass `method`.", noted=True
)
FRAME_PADDING = Difference(
    "librosa mirrors the signal in the first and last frames, as before 0.9. Code written since expects zeros.",
    "Pass `pad_mode`.",
    noted=True,
)
OTHER_ANALYSIS = Difference(
    "librosa's constant-Q transforms, onsets, beats and effects give other numbers than before 0.9.",
    "Features that were stored with an old librosa will not match these.",
    noted=True,
)
LATER_GYM = Difference(
    "Since 0.22, gym has dropped `Monitor`, `seed` and its old renderer, and changed what `reset` and `step` return.",
    "`tf1compat install gym==0.17.3` gets a release of that time.",
    noted=True,
)
RESAMPLING = Difference(
    "librosa resamples with another filter.", "Install resampy, and the old filter is used.", noted=True
)

_NEIGHBOURS = [
    LOGISTIC_SOLVER,
    KERNEL_WIDTH,
    MUTUAL_INFORMATION,
    OTHER_FIT,
    PIPELINE,
    DEFAULT_FOLDS,
    GROUP_FOLDS,
    Difference(
        "`LogisticRegression` has lost `multi_class`, and liblinear fits only two classes.",
        "Drop that argument. To fit each class apart, wrap the model in `sklearn.multiclass.OneVsRestClassifier`.",
        error=("Exception", r"keyword argument 'multi_class'|'liblinear' solver does not support multiclass"),
    ),
    GREY,
    RESIZE_FILTER,
    FIT_FILTER,
    FRAME_PADDING,
    OTHER_ANALYSIS,
    RESAMPLING,
    LATER_GYM,
    Difference(
        "Matplotlib's `imshow` smooths an image that it shrinks.",
        'Pass `interpolation="nearest"`.',
        within("matplotlib.pyplot", "imshow"),
        harmless=True,
    ),
    Difference(
        "Inside installed packages that do not import TensorFlow, h5py 3 reads string attributes as `str`.",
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

ORDER_OF_TUPLES = Difference(
    "Python 3.8 changed the order of a set of tuples, so the same seed samples other ones.",
    "Sort the set first, on both releases.",
    noted=True,
)

_PYTHON = [
    ORDER_OF_TUPLES,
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
