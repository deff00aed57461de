"""Turns a fetched array into the numbers that are logged for it."""

from typing import NamedTuple

import numpy as np

from tf1compat.logs import layout
from tf1compat.logs.rows import Row

_BUCKETS = 30


class Histogram(NamedTuple):
    """The distribution of a tensor's finite elements."""

    step: int
    name: str
    minimum: float
    maximum: float
    total: float
    total_of_squares: float
    upper_edges: list[float]
    counts: list[int]


def single_value(array: np.ndarray | np.generic) -> float:
    """Exact: an int for integers and booleans, otherwise the double that holds the same number."""
    return int(array.item()) if array.dtype.kind in "biu" else float(array.item())


def summarize(step: int, name: str, array: np.ndarray | np.generic) -> tuple[list[Row], list[Histogram]]:
    """The statistics of all the elements, and a histogram unless none is finite."""
    elements = array.astype(np.float64).ravel()
    # The script may have told NumPy to raise on NaN, which is just what must be recorded.
    with np.errstate(all="ignore"):
        statistics = (elements.mean(), elements.std(), elements.min(), elements.max())
        rows = [Row(step, f"{name}/{key}", float(x)) for key, x in zip(layout.STATISTICS, statistics, strict=True)]
        finite = elements if np.isfinite(statistics[0]) else elements[np.isfinite(elements)]
        return rows, [_histogram(step, name, finite)] if finite.size else []


def _histogram(step: int, name: str, elements: np.ndarray) -> Histogram:
    low, high = float(elements.min()), float(elements.max())
    try:
        counts, edges = np.histogram(elements, _BUCKETS if low < high else 1, range=(low, high))
    except (ValueError, IndexError):  # a range too narrow or too wide to divide in floating point
        counts, edges = np.array([elements.size]), np.array([low, high])
    upper_edges = [*edges[1:-1].tolist(), high]
    total, squares = float(elements.sum()), float(np.square(elements).sum())
    return Histogram(step, name, low, high, total, squares, upper_edges, counts.tolist())
