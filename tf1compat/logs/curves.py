"""Loads a run's curves for drawing, in memory that does not grow with its length."""

import fnmatch
import itertools
import math
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tf1compat.errors import LogFolderError
from tf1compat.logs.crossings import Crossings
from tf1compat.logs.stored_run import StoredRun, parts_of

MAX_CURVES = 50_000
_BUCKETS = 1_000
_THIN_AT = 8 * _BUCKETS


class Curve:
    """The rows of one name. Past a few thousand, only the extremes of each stretch of steps are kept."""

    def __init__(self, name: str, label: str | None = None, threshold: float | None = None, smooth: int = 1) -> None:
        self.name, self.label = name, label
        self.panel, self.member, self.statistic = parts_of(name)
        # A larger tensor is drawn as its mean, so that is what crosses.
        is_line = self.statistic in (None, "mean")
        self.crossings = Crossings(threshold) if threshold is not None and is_line else None
        self.smoothed = Curve(name, label) if smooth > 1 else None
        self._average = _MovingAverage(smooth)
        self.first_not_finite: tuple[int, float] | None = None
        self._steps: list[int] = []
        self._values: list[float] = []

    def add(self, step: int, value: float) -> None:
        if self.first_not_finite is None and not math.isfinite(value):
            self.first_not_finite = step, value
        if self._steps and step < self._steps[-1] and (self.smoothed or self.crossings):
            raise LogFolderError(f"the rows of {self.name} are not in order of step. Sort the file by that column.")
        if self.smoothed:
            self.smoothed.add(step, self._average.add(value))
        if self.crossings:
            self.crossings.add(step, value)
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


class _MovingAverage:
    """The mean of a curve's last finite values. One that is not finite stays as it is."""

    def __init__(self, width: int) -> None:
        self._width = width
        # Two stacks, and no running total: subtracting from one would leave the rounding error of a spike behind.
        self._newer: list[float] = []
        self._newer_total = 0.0
        self._older_totals: deque[float] = deque()

    def add(self, value: float) -> float:
        if not math.isfinite(value):
            return value
        if len(self._newer) + len(self._older_totals) == self._width:
            if not self._older_totals:
                self._older_totals.extendleft(itertools.accumulate(reversed(self._newer)))
                self._newer, self._newer_total = [], 0.0
            self._older_totals.popleft()
        self._newer.append(value)
        self._newer_total += value
        total = self._newer_total + (self._older_totals[0] if self._older_totals else 0)
        return total / (len(self._newer) + len(self._older_totals))


def load(
    run: StoredRun | Path, patterns: Sequence[str] = (), threshold: float | None = None, smooth: int = 1
) -> tuple[list[Curve], list[str]]:
    """The curves whose names match `patterns` (all, if there are none), and every name in the file."""
    run = run if isinstance(run, StoredRun) else StoredRun(run)
    curves: dict[str, Curve | None] = {}
    for step, name, value in run.rows():
        if name not in curves:
            if len(curves) >= MAX_CURVES:
                raise LogFolderError(f"{run.path} has more than {MAX_CURVES} names, which is too many to plot.")
            curves[name] = Curve(name, run.label(name), threshold, smooth) if is_wanted(name, patterns) else None
        if curve := curves[name]:
            curve.add(step, value)
    # By variable, a curve's first row may come late. The description has those in the model's order.
    order = {
        name: rank for rank, name in enumerate(run.description.curves, 1) if isinstance(parts_of(name).member, str)
    }
    return sorted(filter(None, curves.values()), key=lambda curve: order.get(curve.name, 0)), list(curves)


def is_wanted(name: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(matches(name, pattern) for pattern in patterns)


def matches(name: str, pattern: str) -> bool:
    """`lg_err` also takes in `lg_err/0`, and `w` takes in `w/mean`."""
    return name == pattern or fnmatch.fnmatchcase(name, pattern) or fnmatch.fnmatchcase(name, f"{pattern}/*")
