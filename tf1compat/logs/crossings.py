"""Where a curve first crosses a threshold."""

import math

# A first value this much smaller than the second is zero but for rounding, as `lg_err` is at its first step.
ROUNDING_ERROR = 1e-6


class Crossings:
    """Sees every row, in order of step, so that thinning a long curve cannot move them.

    A curve that starts below the threshold can have two: its first rise, and its first fall after that. An error that
    grows from zero before it shrinks is such a curve, and there the fall is the one of interest.
    """

    def __init__(self, threshold: float) -> None:
        self.threshold = threshold
        self.rise: int | None = None
        self.fall: int | None = None
        self._starts_below_at: int | None = None
        self._has_been_above = False
        self._first_value = 0.0
        self._count = 0

    def add(self, step: int, value: float) -> None:
        self._count += 1
        if self._count == 1:
            self._first_value = value
        elif self._count == 2 and 0 <= self._first_value < value * ROUNDING_ERROR < math.inf:
            self._starts_below_at, self._has_been_above = None, False  # a zero at the start does not count
        if value > self.threshold and not self._has_been_above:
            self._has_been_above = True
            self.rise = None if self._starts_below_at is None else step
        elif value < self.threshold:
            if self._has_been_above:
                self.fall = step if self.fall is None else self.fall
            elif self._starts_below_at is None:
                self._starts_below_at = step

    def __str__(self) -> str:
        fall = f"falls below at step {self.fall}"
        if self.rise is not None:
            return f"starts below, rises above at step {self.rise}" + ("" if self.fall is None else f", {fall}")
        if self._starts_below_at is not None:
            return f"below from step {self._starts_below_at} on"
        return "never below" if self.fall is None else fall
