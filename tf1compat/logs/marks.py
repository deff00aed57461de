"""The tolerance and the switch steps of SWATS. Each is a curve of one row, and is drawn as a mark on `lg_err`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tf1compat.logs.curves import Curve

PANEL = "lg_err"
TOLERANCE = "tolerance"
SWITCH_STEP = "switch_step"
NAMES = (TOLERANCE, SWITCH_STEP)


@dataclass
class Marks:
    tolerance: float | None = None
    switch_steps: dict[int | str, int] = field(default_factory=dict)  # by member; a single one is member 0


def separate(curves: Sequence[Curve]) -> tuple[list[Curve], Marks]:
    """The curves to draw as such, and the marks."""
    others, marks = [], Marks()
    has_panel = any(curve.panel == PANEL for curve in curves)
    for curve in curves:
        points = list(zip(*curve.points(), strict=True)) if has_panel and curve.panel in NAMES else []
        if len(points) == 1 and curve.name == TOLERANCE:
            marks.tolerance = float(points[0][1])
        elif len(points) == 1 and curve.panel == SWITCH_STEP and points[0][1] > 0:
            marks.switch_steps[curve.member or 0] = int(points[0][0])
        else:
            others.append(curve)
    return others, marks
