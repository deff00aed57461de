"""The second stage, for small matrices: implicit QR sweeps of plane rotations make a band diagonal.

LAPACK 3.10 changed which way a rotation points, and so the signs of the vectors. These sweeps point the earlier way.
Each sweep can flip signs, so they also stop, shift and choose their direction by LAPACK's tests. The bidiagonal ones
are those of Demmel and Kahan, "Accurate singular values of bidiagonal matrices" (1990).
"""

import itertools
import math

import numpy as np

from tf1compat.legacy.linalg.reflections import Band

_ROUNDING = 2.0**-53
_TOLERANCE = _ROUNDING ** (7 / 8)


def raise_links(band: Band) -> None:
    """Moves the links of a bidiagonal matrix from below its diagonal to above it."""
    diagonal, links, _ = band
    for at in range(len(links)):
        cos, sin, diagonal[at] = _rotation(diagonal[at], links[at])
        links[at], diagonal[at + 1] = sin * diagonal[at + 1], cos * diagonal[at + 1]


def along_singular_vectors(band: Band) -> np.ndarray:
    """The probe's components along an upper band's right singular vectors, from the largest singular value down."""
    diagonal, links, probe = band
    size = len(diagonal)
    negligible = max(_TOLERANCE * min(_lower_bounds(diagonal, links)) / math.sqrt(size), 1e-300)
    end, swept, is_downward = size, range(0), True
    while end > 1:
        start = next((at for at in range(end - 1, 0, -1) if abs(links[at - 1]) <= negligible), 0)
        block = Band(diagonal[start:end], links[start : end - 1], probe[start:end])
        if end - start == 2:
            _, values, right = np.linalg.svd([[diagonal[start], links[start]], [0, diagonal[start + 1]]])
            diagonal[start:end], probe[start:end] = values.tolist(), (right @ block.probe).tolist()
        if end - start <= 2:
            end = start
            continue
        if start >= swept.stop or end <= swept.start:
            is_downward = abs(diagonal[start]) >= abs(diagonal[end - 1])
        block = block if is_downward else _mirrored(block)
        if _split_or_sweep(block, size, is_downward):
            swept = range(start, end)
        diagonal[start:end], links[start : end - 1], probe[start:end] = block if is_downward else _mirrored(block)
    return (np.array(probe) * np.copysign(1, diagonal))[np.argsort(-np.abs(diagonal), kind="stable")]


def _split_or_sweep(block: Band, size: int, is_downward: bool) -> bool:
    """Cuts a link that has converged, or else makes one sweep and returns True."""
    diagonal, links, probe = block
    bounds = _lower_bounds(diagonal, links)
    for at, scale in [(-1, abs(diagonal[-1])), *enumerate(bounds[:-1])]:
        if abs(links[at]) <= _TOLERANCE * scale:
            links[at] = 0
            return False
    shift = _smaller_singular_value(diagonal[-2], links[-1], diagonal[-1])
    # A shift would cost the smallest singular values their accuracy, or would be lost in rounding.
    is_graded = size * _TOLERANCE * min(bounds) <= _ROUNDING * max(map(abs, diagonal + links))
    is_unshifted = is_graded or (shift / diagonal[0]) ** 2 < _ROUNDING
    turns = _unshifted_sweep(diagonal, links) if is_unshifted else _shifted_sweep(diagonal, links, shift)
    # The mirror image is also transposed, which exchanges the two sides.
    for at, (right, left) in enumerate(turns):
        probe[at], probe[at + 1] = _turned(right if is_downward else left, probe[at], probe[at + 1])
    return True


# The cosine and sine of a rotation.
_Turn = tuple[float, float]


def _shifted_sweep(diagonal: list[float], links: list[float], shift: float) -> list[tuple[_Turn, _Turn]]:
    turns = []
    pivot = (abs(diagonal[0]) - shift) * (math.copysign(1, diagonal[0]) + shift / diagonal[0])
    bulge = links[0]
    for at in range(len(links)):
        cos, sin, length = _rotation(pivot, bulge)
        right = cos, sin
        if at:
            links[at - 1] = length
        pivot, above = _turned(right, diagonal[at], links[at])
        bulge, below = _turned(right, 0, diagonal[at + 1])
        cos, sin, diagonal[at] = _rotation(pivot, bulge)
        left = cos, sin
        pivot, diagonal[at + 1] = _turned(left, above, below)
        if at + 1 < len(links):
            bulge, links[at + 1] = _turned(left, 0, links[at + 1])
        turns.append((right, left))
    links[-1] = pivot
    return turns


def _unshifted_sweep(diagonal: list[float], links: list[float]) -> list[tuple[_Turn, _Turn]]:
    """Without a shift no subtraction is needed, so the smallest entries keep all their digits."""
    turns = []
    right = left = (1.0, 0.0)
    for at in range(len(links)):
        cos, sin, length = _rotation(diagonal[at] * right[0], links[at])
        right = cos, sin
        if at:
            links[at - 1] = left[1] * length
        cos, sin, diagonal[at] = _rotation(left[0] * length, diagonal[at + 1] * sin)
        left = cos, sin
        turns.append((right, left))
    diagonal[-1], links[-1] = (diagonal[-1] * right[0] * each for each in left)
    return turns


def _lower_bounds(diagonal: list[float], links: list[float]) -> list[float]:
    """Estimates of the smallest singular value of each leading block."""
    bounds = [abs(diagonal[0])]
    for entry, link in zip(diagonal[1:], links, strict=True):
        bounds.append(bounds[-1] and abs(entry) * (bounds[-1] / (bounds[-1] + abs(link))))
    return bounds


def _smaller_singular_value(first: float, link: float, second: float) -> float:
    larger = (math.hypot(first + second, link) + math.hypot(first - second, link)) / 2
    return abs(first / larger * second)


def along_eigenvectors(band: Band) -> np.ndarray:
    """The probe's components along the eigenvectors, from the smallest eigenvalue up."""
    diagonal, links, probe = band
    cuts = [at + 1 for at in range(len(links)) if _is_cut(band, at)]
    for start, end in itertools.pairwise([0, *cuts, len(diagonal)]):
        block = Band(diagonal[start:end], links[start : end - 1], probe[start:end])
        # The eigenvalues appear at the end whose entry is the smaller.
        is_mirrored = abs(diagonal[end - 1]) < abs(diagonal[start])
        block = _mirrored(block) if is_mirrored else block
        _diagonalize(block, is_mirrored)
        diagonal[start:end], _, probe[start:end] = _mirrored(block) if is_mirrored else block
    return np.array(probe)[np.argsort(diagonal, kind="stable")]


def _diagonalize(block: Band, is_mirrored: bool) -> None:
    diagonal, links, probe = block
    first = 0
    while first < len(links):
        last = next((at for at in range(first, len(links)) if _is_cut(block, at)), len(links))
        links[last : last + 1] = [0] * (last < len(links))
        if last > first + 1:
            _symmetric_sweep(block, first, last)
            continue
        if last > first:
            one, other = (last, first) if is_mirrored else (first, last)
            values, vectors = np.linalg.eigh([[diagonal[one], 0], [links[first], diagonal[other]]])
            diagonal[first : last + 1] = values.tolist()
            probe[first : last + 1] = ([probe[one], probe[other]] @ vectors).tolist()
        first = last + 1


def _symmetric_sweep(block: Band, first: int, last: int) -> None:
    """From `last` up to `first`, shifted by the nearer eigenvalue of the top corner (Wilkinson's shift)."""
    diagonal, links, probe = block
    slope = (diagonal[first + 1] - diagonal[first]) / (2 * links[first])
    pivot = diagonal[last] - diagonal[first] + links[first] / (slope + math.copysign(math.hypot(slope, 1), slope))
    cos, sin, moved = 1.0, 1.0, 0.0
    for at in reversed(range(first, last)):
        link = cos * links[at]
        cos, sin, length = _rotation(pivot, sin * links[at])
        if at + 1 < last:
            links[at + 1] = length
        lower = diagonal[at + 1] - moved
        mixed = (diagonal[at] - lower) * sin + 2 * cos * link
        moved, pivot = sin * mixed, cos * mixed - link
        diagonal[at + 1] = lower + moved
        probe[at + 1], probe[at] = _turned((cos, sin), probe[at + 1], probe[at])
    diagonal[first] -= moved
    links[first] = pivot


def _is_cut(band: Band, at: int) -> bool:
    return band.links[at] ** 2 <= _ROUNDING**2 * abs(band.diagonal[at] * band.diagonal[at + 1]) + 1e-300


def _rotation(kept: float, cleared: float) -> tuple[float, float, float]:
    """The cosine and sine that turn (kept, cleared) onto the first axis, and where on that axis it lands.

    Today it lands on the side of `kept`. It used to only if `kept` was the larger, and otherwise on the positive side.
    """
    if not cleared:
        return 1.0, 0.0, kept
    if not kept:
        return 0.0, 1.0, cleared
    length = math.hypot(kept, cleared)
    if -kept > abs(cleared):
        length = -length
    return kept / length, cleared / length, length


def _turned(turn: _Turn, x: float, y: float) -> tuple[float, float]:
    cos, sin = turn
    return cos * x + sin * y, cos * y - sin * x


def _mirrored(band: Band) -> Band:
    return Band(*(each[::-1] for each in band))
