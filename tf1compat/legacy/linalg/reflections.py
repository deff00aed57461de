"""The first stage of LAPACK's decompositions: Householder reflections bring a matrix down to two or three diagonals.

Only signs are wanted in the end. So in place of all the vectors, one `probe` vector goes through each change of basis.
"""

import math
from typing import NamedTuple

import numpy as np


class Band(NamedTuple):
    """A bidiagonal or a symmetric tridiagonal matrix, and the probe in its basis. Lists are quickest at this size."""

    diagonal: list[float]
    # Entry i joins the diagonal's entries i and i + 1.
    links: list[float]
    probe: list[float]


def has_lower_band(rows: int, columns: int) -> bool:
    """Whether the links of a matrix of this shape come to lie below the diagonal."""
    return rows < columns and not _is_long(rows, columns)


def _is_long(*shape: int) -> bool:
    """Such a matrix is made square first."""
    return max(shape) >= min(shape) * 11 // 6


def bidiagonal(matrix: np.ndarray, probe: np.ndarray) -> Band:
    """The probe multiplies `matrix` from the right."""
    if _is_long(*matrix.shape):
        if matrix.shape[0] > matrix.shape[1]:
            matrix = np.asarray(np.linalg.qr(matrix, "r"))
        else:
            basis, triangle = np.linalg.qr(matrix.T)
            matrix, probe = triangle.T, probe @ basis
    is_upper = matrix.shape[0] >= matrix.shape[1]
    size = min(matrix.shape)
    stacked = np.vstack([matrix, probe])
    rows, columns = stacked[:-1], stacked.T
    first, second = (rows, columns) if is_upper else (columns, rows)
    for step in range(size):
        _reflect(first[step:], first[step:, step])
        _reflect(second[step + 1 :], second[step + 1 :, step])
    links = rows.diagonal(1 if is_upper else -1)
    return Band(rows.diagonal().tolist(), links.tolist(), stacked[-1, :size].tolist())


def tridiagonal(matrix: np.ndarray, probe: np.ndarray, is_lower: bool) -> Band:
    """Of the symmetric matrix whose lower triangle, or upper one, `matrix` holds."""
    if not is_lower:
        mirrored = tridiagonal(matrix[::-1, ::-1], probe[::-1], True)
        return Band(*(each[::-1] for each in mirrored))
    stacked = np.vstack([np.tril(matrix) + np.tril(matrix, -1).T, probe])
    rows, columns = stacked[:-1], stacked.T
    for step in range(len(matrix) - 2):
        column = rows[step + 1 :, step].copy()
        _reflect(rows[step + 1 :], column)
        _reflect(columns[step + 1 :], column)
    return Band(rows.diagonal().tolist(), rows.diagonal(-1).tolist(), stacked[-1].tolist())


def _reflect(block: np.ndarray, column: np.ndarray) -> None:
    """Applies to `block` the reflection that turns `column` onto its first axis, against the sign that it has there."""
    if column[1:].any():
        normal = column.copy()
        normal[0] += math.copysign(math.sqrt(column @ column), column[0])
        block -= normal[:, None] * (normal @ block * (2 / (normal @ normal)))
