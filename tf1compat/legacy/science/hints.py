"""One line of advice for an error that comes from a change which cannot be undone soundly."""

import re
import traceback

from tf1compat.errors import NotRestoredError
from tf1compat.legacy import missing

# (the error's class, a pattern in its message, the advice)
HINTS: tuple[tuple[str, str, str], ...] = (
    (
        "ValueError",
        r"inhomogeneous shape",
        "NumPy used to turn ragged lists into arrays of objects. If that is meant, pass np.array(x, dtype=object).",
    ),
    (
        "TypeError",
        r"only 0-dimensional arrays can be converted",
        "Inside today's libraries, NumPy no longer takes a one-element array for a number. Pass x.item().",
    ),
    (
        "OverflowError",
        r"Python integer -?\d+ out of bounds",
        "NumPy 2 no longer widens an array or wraps a number to make them fit. Cast with astype first.",
    ),
    (
        "ValueError",
        r"could not be broadcast together with shapes .*\(0,\)",
        "Comparing an array with an empty list used to give one truth value. If that is meant, test len(x).",
    ),
    (
        "IndexError",
        r"only integers, slices .* are valid indices",
        "NumPy used to take a list of slices, and before 1.12 a float, as an index. Use tuple(x) or int(x).",
    ),
    (
        "TypeError",
        r"type (float16|float32|int32) is not JSON serializable",
        "Inside today's libraries, a 32-bit scalar stays one after arithmetic with a Python number. Use x.item().",
    ),
    (
        "Exception",
        r"float64 that does not match type float32|float32 that does not match type float64"
        r"|returned by pyfunc_\d+ is double, but expects float",
        "Since NumPy 2, a float32 array and a float64 scalar, such as np.sqrt(n), give float64. "
        "If that is the cause, use float(scalar) or astype(np.float32).",
    ),
    (
        "TypeError",
        r"data type '[A-Z]\w+' not understood",
        "NumPy no longer knows capitalized type names. Write them in lower case, as in 'float32'.",
    ),
    ("Exception", r"global flags not at the start", "Python 3.11 wants flags such as (?i) first in a pattern."),
    (
        "TypeError",
        r"Invalid value '.*' for dtype",
        "pandas 3 no longer changes a column's type to fit a value. Cast with astype first, or install pandas 2.",
    ),
    ("ValueError", r"invalid mode: '\w*U", "Python 3.11 dropped the U from file modes. Text mode does the same."),
    (
        "AttributeError",
        r"'str' object has no attribute 'decode'",
        "If the value comes from an HDF5 file: h5py 3 reads string attributes as str. Drop the decode.",
    ),
)


def hint_for(error: BaseException) -> str | None:
    if isinstance(error, NotRestoredError):
        return None
    kinds = {kind.__name__ for kind in type(error).__mro__}
    # Unlike `str`, this copes with an error whose own `__str__` fails.
    message = "".join(traceback.format_exception_only(error))
    for name in _missing_names(error, message):
        if reason := missing.explain(name):
            return reason
    return next((advice for kind, pattern, advice in HINTS if kind in kinds and re.search(pattern, message)), None)


def _missing_names(error: BaseException, message: str) -> list[str]:
    """The full dotted names that `error` may be about."""
    if isinstance(error, ImportError) and error.name:
        member = re.search(r"cannot import name '(\w+)'", message)
        return [f"{error.name}.{member[1]}" if member else error.name]
    if isinstance(error, AttributeError) and error.name:
        # A table names a class where it is public, which is the module that defines it or a package above.
        kind = type(error.obj)
        parts = kind.__module__.split(".")
        return [".".join([*parts[:count], kind.__name__, error.name]) for count in range(1, len(parts) + 1)]
    return []
