"""Known differences of NumPy."""

from tf1compat.legacy.differences.difference import Difference

TITLE = "NumPy"
DELETE = Difference(
    "`np.delete` now counts a negative index in a list from the end, and takes booleans for a mask. Before NumPy 1.19 "
    "it ignored the first, and took the second for the indices 0 and 1.",
    "If today's meaning is intended, pass `np.arange(len(x))[indices]`.",
    noted=True,
)
HEAPSORT = Difference(
    '`argsort(kind="heapsort")` may put equal values in another order.',
    'Pass `kind="stable"`, which gives one order in every release.',
    noted=True,
)
DIRICHLET = Difference(
    "`Generator.dirichlet` draws other numbers when every `alpha` is below 0.1.",
    "`RandomState` draws the same in every release.",
    noted=True,
)
BINOMIAL = Difference(
    "From NumPy 2.5 on, `Generator.binomial` and `multinomial` may draw other numbers for more than 60 trials.",
    "`RandomState` draws the same in every release.",
    noted=True,
)
PERCENTILE = Difference(
    "A percentile next to an infinite value is NaN, where it could be infinite.",
    "Leave such values out, with `x[np.isfinite(x)]`.",
    noted=True,
)
DIFFERENCES = [
    DELETE,
    HEAPSORT,
    DIRICHLET,
    BINOMIAL,
    PERCENTILE,
    Difference(
        "NumPy 2.5 has dropped the letter `a` for a type of bytes, as in `a10`.",
        "Write `S10`.",
        error=("TypeError", r"data type '[<>|=]?a\d*' not understood"),
    ),
    Difference(
        "Inside today's libraries, a float32 array and a float64 scalar, such as `np.sqrt(n)`, give float64.",
        "If float32 is meant, use `float(scalar)` or `astype(np.float32)`.",
        error=(
            "Exception",
            r"float64 that does not match type float32|float32 that does not match type float64"
            r"|returned by pyfunc_\d+ is double, but expects float",
        ),
    ),
    Difference(
        "Inside today's libraries, a 32-bit scalar stays one after arithmetic with a Python number.",
        "Use `x.item()`.",
        error=("TypeError", r"type (float16|float32|int32) is not JSON serializable"),
    ),
    Difference(
        "NumPy 2 no longer wraps a number around to make it fit, as in `np.uint8(-1)` and `uint8_array[0] = 256`.",
        "Cast with `astype` first.",
        error=("Exception", r"OverflowError: Python integer -?\d+ out of bounds|Cannot cast scalar from dtype"),
    ),
    Difference(
        "A 64-bit scalar and a Python integer of more than 64 bits used to give a Python integer.",
        "Use `int(x)` first.",
        error=("OverflowError", r"Python int too large to convert to C long"),
    ),
    Difference(
        "NumPy used to turn ragged lists, and lists of tensors, into arrays of objects. Today's libraries and the "
        "rarer of NumPy's functions refuse them.",
        "If that is meant, pass `np.array(x, dtype=object)`.",
        error=("ValueError", r"inhomogeneous shape"),
    ),
    Difference(
        "Inside today's libraries, NumPy no longer takes a one-element array for a number.",
        "Pass `x.item()`.",
        error=("TypeError", r"only 0-dimensional arrays can be converted"),
    ),
    Difference(
        "NumPy used to take a list of slices, and before 1.12 a float, as an index.",
        "Use `tuple(x)` or `int(x)`.",
        error=("IndexError", r"only integers, slices .* are valid indices"),
    ),
    Difference(
        "NumPy no longer knows capitalized type names, or takes `np.floating` and `np.integer` for a type.",
        "Name the type in lower case, as in `'float32'`.",
        error=("TypeError", r"data type '[A-Z]\w+' not understood|Converting .np\.\w+.* to a dtype"),
    ),
    Difference(
        "NumPy no longer takes a shortened or capitalized `mode` or `side`.",
        "Write the whole word in lower case.",
        error=("ValueError", r"search side must be|for convolve/correlate mode"),
    ),
    Difference(
        "`fromstring` and `fromfile` used to stop in silence at text that is not a number.",
        "Remove that text, or pass `count`.",
        error=("ValueError", r"could not be read to its end due to unmatched data"),
    ),
    Difference(
        "`round(x)` of a NumPy scalar gives the same number as a Python `int`, as it has since NumPy 1.19. It kept "
        "the scalar's type, and so let NaN and infinity through.",
        "Use `np.round(x)`.",
        harmless=True,
    ),
]
