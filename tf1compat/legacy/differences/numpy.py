"""Known differences of NumPy."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "NumPy"
DIFFERENCES = [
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
