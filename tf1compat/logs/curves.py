"""Loads a run's curves for drawing, in memory that does not grow with its length."""

import fnmatch
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tf1compat.errors import LogFolderError
from tf1compat.logs import layout, reading

MAX_CURVES = 50_000
_BUCKETS = 1_000
_THIN_AT = 8 * _BUCKETS
_PARTS = re.compile(rf"(.+?)(?:/(\d+))?(?:/({'|'.join(layout.STATISTICS)}))?", re.DOTALL)


class Curve:
    """The rows of one name. Past a few thousand, only the extremes of each stretch of steps are kept."""

    def __init__(self, name: str) -> None:
        self.name = name
        parts = _PARTS.fullmatch(name)
        # "w/3/mean" is the statistic "mean" of member 3 in the panel "w".
        self.panel: str = parts[1] if parts else name
        self.member = int(parts[2]) if parts and parts[2] else None
        self.statistic: str | None = parts[3] if parts else None
        self.first_not_finite: tuple[int, float] | None = None
        self._steps: list[int] = []
        self._values: list[float] = []

    def add(self, step: int, value: float) -> None:
        if self.first_not_finite is None and not math.isfinite(value):
            self.first_not_finite = step, value
        self._steps.append(step)
        self._values.append(value)
        if len(self._steps) >= _THIN_AT:
            self._thin()

    def points(self) -> tuple[np.ndarray, np.ndarray]:
        """Steps in order, and their values, with NaN for each that is not finite."""
        steps, values = np.array(self._steps, dtype=float), np.array(self._values, dtype=float)
        order = np.argsort(steps, kind="stable")
        return steps[order], np.where(np.isfinite(values), values, np.nan)[order]

    def _thin(self) -> None:
        steps, values = self.points()
        # A power of two, so that the buckets of later passes hold whole buckets of earlier ones.
        width = 2 ** math.ceil(math.log2(max(1, (steps[-1] - steps[0]) / _BUCKETS)))
        buckets = steps // width
        firsts = np.flatnonzero(np.diff(buckets, prepend=-np.inf))
        # NaN sorts last in both directions, so it is kept only where a bucket has nothing else.
        extremes = [np.lexsort((signed, buckets))[firsts] for signed in (values, -values)]
        kept = np.unique(np.concatenate([*extremes, [0, len(steps) - 1]]))
        self._steps, self._values = steps[kept].tolist(), values[kept].tolist()


def load(path: Path, patterns: Sequence[str] = ()) -> tuple[list[Curve], list[str]]:
    """The curves whose names match `patterns` (all, if there are none), and every name in the file."""
    curves: dict[str, Curve | None] = {}
    for step, name, value in reading.read_rows(path):
        if name not in curves:
            if len(curves) >= MAX_CURVES:
                raise LogFolderError(f"{path} has more than {MAX_CURVES} names, which is too many to plot.")
            curves[name] = Curve(name) if is_wanted(name, patterns) else None
        if curve := curves[name]:
            curve.add(step, value)
    return [curve for curve in curves.values() if curve], list(curves)


def is_wanted(name: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(matches(name, pattern) for pattern in patterns)


def matches(name: str, pattern: str) -> bool:
    """`lg_err` also takes in `lg_err/0`, and `w` takes in `w/mean`."""
    return name == pattern or fnmatch.fnmatchcase(name, pattern) or fnmatch.fnmatchcase(name, f"{pattern}/*")
