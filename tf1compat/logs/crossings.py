"""Where a curve first crosses a threshold."""

import math
from typing import NamedTuple

# A first value this much smaller than the second is zero but for rounding, as `lg_err` is at its first step.
ROUNDING_ERROR = 1e-12


class Crossing(NamedTuple):
    """The first step at which a curve is below the threshold, and the first at which it is above."""

    below: int | None
    above: int | None

    @property
    def step(self) -> int | None:
        """The first step on the other side from where the curve starts."""
        return None if self.below is None or self.above is None else max(self.below, self.above)

    def __str__(self) -> str:
        if self.below is None:
            return "never below" if self.above is not None else "neither below nor above"
        if self.above is None:
            return f"below from step {self.below} on"
        if self.below > self.above:
            return f"falls below at step {self.below}"
        return f"below at step {self.below}, rises above at step {self.above}"


class CrossingFinder:
    """Sees every row, in any order, so that thinning a long curve cannot move its crossing."""

    def __init__(self, threshold: float) -> None:
        self.threshold = threshold
        # The two earliest points overall and on each side, since the very first may turn out not to count.
        self._earliest: list[tuple[int, float]] = []
        self._below: list[tuple[int, float]] = []
        self._above: list[tuple[int, float]] = []

    def add(self, step: int, value: float) -> None:
        _keep_earliest(self._earliest, step, value)
        if value != self.threshold and not math.isnan(value):
            _keep_earliest(self._below if value < self.threshold else self._above, step, value)

    def result(self) -> Crossing:
        """A positive curve's first value does not count if it is zero."""
        start = self._earliest
        starts_at_zero = len(start) == 2 and 0 <= start[0][1] <= start[1][1] * ROUNDING_ERROR < math.inf
        skipped = start[0][0] if starts_at_zero and start[1][1] > 0 else None
        below, above = ([step for step, _ in side if step != skipped] for side in (self._below, self._above))
        return Crossing(min(below, default=None), min(above, default=None))


def _keep_earliest(points: list[tuple[int, float]], step: int, value: float) -> None:
    if len(points) < 2 or step < points[1][0]:
        points[:] = sorted([*points, (step, value)])[:2]
