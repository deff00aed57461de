"""Wraps today's decompositions, and turns each vector the way that LAPACK 3.9 did. Only signs change.

The probe is the sum of today's vectors. So its component along each old vector is 1 or -1: the sign that is wanted.
"""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1compat.legacy.differences.linalg import OTHER_SIGNS
from tf1compat.legacy.linalg import reflections, rotations

Function = Callable[..., Any]

# LAPACK splits a larger matrix in two, and the way that it joins the halves settles the signs.
_LARGEST_SWEPT = 25
# With more than one join, some vectors keep the sign that an earlier join gave them.
_LARGEST_JOINED_ONCE = 2 * _LARGEST_SWEPT + 1
# For a larger stack of matrices, working out the signs would take more than a few seconds.
_MOST_SWEPT_ROWS = 50_000


def svd(today: Function) -> Function:
    """For NumPy's, which always computes in double precision."""

    @functools.wraps(today)
    def call(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
        result = today(a, full_matrices, compute_uv, hermitian)
        if compute_uv:
            _turn_singular_vectors(np.asarray(a), result, can_follow=not hermitian)
        return result

    return call


def scipy_svd(today: Function) -> Function:
    @functools.wraps(today)
    def call(
        a: Any,
        full_matrices: bool = True,
        compute_uv: bool = True,
        overwrite_a: bool = False,
        check_finite: bool = True,
        lapack_driver: str = "gesdd",
    ) -> Any:
        result = today(a, full_matrices, compute_uv, overwrite_a and not compute_uv, check_finite, lapack_driver)
        if compute_uv and lapack_driver != "gesdd":
            OTHER_SIGNS.tell()
        elif compute_uv:
            _turn_singular_vectors(np.asarray(a), result, can_follow=result[1].dtype == np.float64)
        return result

    return call


def eigh(today: Function) -> Function:
    @functools.wraps(today)
    def call(a: Any, UPLO: str = "L") -> Any:
        result = today(a, UPLO)
        matrices, values, vectors = map(np.asarray, (a, *result))
        if 2 < matrices.shape[-1] <= _LARGEST_SWEPT:
            for at in _followed(matrices, True):
                band = reflections.tridiagonal(_scaled(matrices[at]), vectors[at].sum(1), UPLO.upper() == "L")
                vectors[at] *= _signs(rotations.along_eigenvectors(band), values[at])
        return result

    return call


def eig(today: Function) -> Function:
    """Its iteration has changed in more than the rotations, so the user is told."""

    @functools.wraps(today)
    def call(a: Any) -> Any:
        result = today(a)
        if result[0].shape[-1] > 2:
            OTHER_SIGNS.tell()
        return result

    return call


def scipy_eigh(today: Function) -> Function:
    """It uses another method than NumPy's, whose signs have changed only for larger matrices."""

    @functools.wraps(today)
    def call(*arguments: Any, **keywords: Any) -> Any:
        result = today(*arguments, **keywords)
        if isinstance(result, tuple) and len(result[1]) > _LARGEST_SWEPT:
            OTHER_SIGNS.tell()
        return result

    return call


def _turn_singular_vectors(matrices: np.ndarray, result: Any, can_follow: bool) -> None:
    left, values, right = map(np.asarray, result)
    size, is_lower = min(matrices.shape[-2:]), reflections.has_lower_band(*matrices.shape[-2:])
    is_swept = size <= _LARGEST_SWEPT
    if size < 2 or not (is_swept or is_lower):
        return
    # A join passes over the vectors that have converged, as they do among values of very different sizes.
    is_joined_whole = size <= _LARGEST_JOINED_ONCE and (values[..., 0] <= 1000 * values[..., -1]).all()
    for at in _followed(matrices, can_follow and (is_swept or is_joined_whole)):
        band = reflections.bidiagonal(_scaled(matrices[at]), right[at][:size].sum(0))
        if is_lower:
            rotations.raise_links(band)
        signs = _signs(rotations.along_singular_vectors(band), values[at]) if is_swept else _signs_of_join(band)
        left[at][:, :size] *= signs
        right[at][:size] *= signs[:, None]


def _signs_of_join(band: reflections.Band) -> np.ndarray:
    """Joining two halves makes every left vector negative at the middle row. So they all turn, or none does."""
    middle = len(band.diagonal) // 2
    entry = band.diagonal[middle] * band.probe[middle] + band.links[middle] * band.probe[middle + 1]
    return np.full(len(band.diagonal), -1 if entry > 0 else 1)


def _followed(matrices: np.ndarray, can_follow: bool) -> list[tuple[int, ...]]:
    """The index of each matrix in the stack that needs its signs. If they cannot be had, the user is told."""
    rows = math.prod(matrices.shape[:-2]) * min(matrices.shape[-2:])
    if not can_follow or np.iscomplexobj(matrices) or rows > _MOST_SWEPT_ROWS:
        OTHER_SIGNS.tell()
        return []
    return [at for at in np.ndindex(matrices.shape[:-2]) if matrices[at].any() and np.isfinite(matrices[at]).all()]


def _scaled(matrix: np.ndarray) -> np.ndarray:
    """Near 1, so that no square overflows. Scaling by a power of two changes no digit."""
    matrix = matrix.astype(np.float64)
    return np.ldexp(matrix, -math.frexp(np.abs(matrix).max())[1])


def _signs(components: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Components of another size mean other vectors: where values repeat, any basis of their space will do."""
    # The vectors for a value of zero were never more than rounding error.
    is_meaningful = np.abs(values) > 1e-10 * np.abs(values).max()
    if (is_meaningful & (np.abs(np.abs(components) - 1) > 0.01)).any():
        OTHER_SIGNS.tell()
        return np.ones(len(components), int)
    return np.where(components < 0, -1, 1)
