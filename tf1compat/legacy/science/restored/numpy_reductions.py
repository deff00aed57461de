"""Restores what `np.mean` and its relatives gave for a pandas table: a value for each column.

This module is a go-between, so that the table's own method treats the call as the script's.
"""

import functools
import sys
from typing import Any

from tf1compat.legacy.science.adapters import Function
from tf1compat.legacy.science.restored.numpy_arrays import taking_ragged_lists


def reducing(function: Function) -> Function:
    reduce = taking_ragged_lists(function)
    method = {"amax": "max", "amin": "min"}.get(function.__name__, function.__name__)
    defaults = {"ddof": 0} if method in ("std", "var") else {}

    @functools.wraps(function)
    def call(a: Any, *arguments: Any, **keywords: Any) -> Any:
        table = getattr(sys.modules.get("pandas"), "DataFrame", None)
        if (
            isinstance(table, type)
            and isinstance(a, table)
            and len(arguments) < 2
            and keywords.keys() <= {"axis", "ddof"}
        ):
            axis = arguments[0] if arguments else keywords.pop("axis", None)
            return getattr(a, method)(axis=axis or 0, **defaults | keywords)
        return reduce(a, *arguments, **keywords)

    return call
