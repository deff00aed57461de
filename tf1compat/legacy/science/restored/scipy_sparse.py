"""The order in which SciPy 1.7 listed a sparse matrix's entries. A dropout mask or a split of edges follows it."""

import functools
from typing import Any

import numpy as np
import scipy.sparse

from tf1compat.legacy.science.adapters import Function


def finding_by_column(find: Function) -> Function:
    @functools.wraps(find)
    def call(A: Any) -> Any:
        rows, columns, values = find(A)
        order = np.lexsort((rows, columns))
        return rows[order], columns[order], values[order]

    return call


def _sum_by_column(matrix: Any) -> None:
    matrix.sum_duplicates()
    order = np.lexsort((matrix.row, matrix.col))
    matrix.row, matrix.col, matrix.data = matrix.row[order], matrix.col[order], matrix.data[order]
    # To today's SciPy the flag promises an order by rows.
    matrix.has_canonical_format = False


def summing_by_column(method: Function) -> Function:
    """For the methods of a list of coordinates that first added up its duplicates, which sorted it in place."""

    @functools.wraps(method)
    def call(matrix: Any, *arguments: Any, **keywords: Any) -> Any:
        was_summed = matrix.has_canonical_format
        result = method(matrix, *arguments, **keywords)
        if not was_summed and (method.__name__ != "astype" or result.dtype != matrix.dtype):
            _sum_by_column(matrix)
            if scipy.sparse.isspmatrix_coo(result) and result.shape == matrix.shape:
                _sum_by_column(result)
        return result

    return call


def setdiag(method: Function) -> Function:
    """Sorted rows stayed sorted. SciPy 1.15 puts the new entries last."""

    @functools.wraps(method)
    def call(matrix: Any, *arguments: Any, **keywords: Any) -> None:
        was_sorted = matrix.has_sorted_indices
        method(matrix, *arguments, **keywords)
        if was_sorted:
            matrix.has_sorted_indices = False
            matrix.sort_indices()

    return call


def loadmat(function: Function) -> Function:
    """It gave sparse matrices in the file's own format, also inside cells and structs, and never sparse arrays."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if "spmatrix" in keywords:
            return function(*arguments, **keywords)
        variables = function(*arguments, **keywords, spmatrix=False)
        return _with_matrices(variables)

    return call


def _with_matrices(value: Any) -> Any:
    if isinstance(value, scipy.sparse.sparray):
        return getattr(scipy.sparse, f"{value.format}_matrix")(value)
    if isinstance(value, np.ndarray) and value.dtype.names:
        for field in value.dtype.names:
            _with_matrices(value[field])
    elif isinstance(value, np.ndarray) and value.dtype == object:
        for position in np.ndindex(value.shape):
            value[position] = _with_matrices(value[position])
    elif isinstance(value, list):
        value[:] = map(_with_matrices, value)
    elif isinstance(value, dict) or hasattr(value, "_fieldnames"):
        members = value if isinstance(value, dict) else vars(value)
        members.update({name: _with_matrices(member) for name, member in members.items()})
    return value


def not_yet_summed(tocoo: Function) -> Function:
    """A list of coordinates made from rows did not know that it had no duplicates, so it was sorted again later."""

    @functools.wraps(tocoo)
    def call(matrix: Any, *arguments: Any, **keywords: Any) -> Any:
        listed = tocoo(matrix, *arguments, **keywords)
        listed.has_canonical_format = False
        return listed

    return call


def keyed_by_column(method: Function) -> Function:
    """For the methods that made a dictionary of keys by way of a list of coordinates."""

    @functools.wraps(method)
    def call(matrix: Any, *arguments: Any, **keywords: Any) -> Any:
        was_summed = matrix.format == "coo" and matrix.has_canonical_format
        keyed = method(matrix, *arguments, **keywords)
        if not was_summed:
            keyed._dict = dict(sorted(keyed._dict.items(), key=lambda entry: entry[0][::-1]))
        return keyed

    return call


def adding_by_column(add: Function) -> Function:
    """A dictionary of keys plus another kind of sparse matrix gave compressed columns."""

    @functools.wraps(add)
    def call(matrix: Any, other: Any) -> Any:
        return matrix.tocsc() + other if scipy.sparse.issparse(other) and other.format != "dok" else add(matrix, other)

    return call


def stacking_as_coordinates(hstack: Function) -> Function:
    """Compressed rows side by side gave a list of coordinates, block after block."""

    @functools.wraps(hstack)
    def call(blocks: Any, format: str | None = None, dtype: Any = None) -> Any:
        blocks = list(blocks)
        quick = "csr" if hstack.__name__ == "hstack" else "csc"
        if format in (None, "coo") and all(getattr(each, "format", None) == quick for each in blocks):
            blocks = [each.tocoo() for each in blocks]
        return hstack(blocks, format, dtype)

    return call


def dividing_densely(divide: Function) -> Function:
    """A sparse matrix over a dense array was a dense matrix."""

    @functools.wraps(divide)
    def call(matrix: Any, other: Any) -> Any:
        if isinstance(other, np.ndarray) and other.ndim and scipy.sparse.isspmatrix(matrix):
            return np.true_divide(matrix.todense(), other)
        return divide(matrix, other)

    return call
