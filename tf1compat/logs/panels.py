"""Draws one panel: all the curves of one name, from one run or several."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import matplotlib
import numpy as np
from matplotlib import cm, colors, ticker
from matplotlib.axes import Axes

from tf1compat.logs.crossings import ROUNDING_ERROR
from tf1compat.logs.curves import Curve
from tf1compat.logs.marks import Marks

RISE, FALL = "^", "v"
LINE_STYLES = ("-", "--", ":", "-.")
_MAX_LEGEND_ENTRIES = 10
_DECADES_FOR_LOG_AXIS = 2
_MAX_MARKED_POINTS = 25
_MAX_LABEL_LENGTH = 36
# Past this, Matplotlib's own arithmetic on the axis limits overflows.
_LARGEST_DRAWN = 1e150

# A tensor's curves by statistic; None is the key of a single value.
_Member = dict[str | None, Curve]


@dataclass
class Panel:
    title: str
    curves_by_run: dict[int, list[Curve]] = field(default_factory=dict)
    marks_by_run: dict[int, Marks] = field(default_factory=dict)

    @property
    def curves(self) -> list[Curve]:
        return [curve for run_curves in self.curves_by_run.values() for curve in run_curves]


def run_colour(index: int, run_count: int) -> Any:
    if run_count <= 20:
        return matplotlib.colormaps["tab10" if run_count <= 10 else "tab20"](index)
    return matplotlib.colormaps["turbo"](index / (run_count - 1))


def member_of(curve: Curve) -> str:
    """What a member is called. Runs are matched by it, since the index of a layer can differ between them."""
    return curve.label or (curve.panel if curve.member is None else f"{curve.panel}/{curve.member}")


def members_in(curves: Sequence[Curve]) -> list[str]:
    by_index = sorted(curves, key=lambda curve: curve.member if isinstance(curve.member, int) else 0)
    return list(dict.fromkeys(map(member_of, by_index)))


def draw(axes: Axes, panel: Panel, run_count: int, is_log: bool) -> None:
    """With one run, colour tells the members of a name apart. With several, it tells the runs apart."""
    ranks = {name: rank for rank, name in enumerate(members_in(panel.curves))}
    is_crowded = len(ranks) > _MAX_LEGEND_ENTRIES
    line_width = 0.7 if is_crowded else 1.3 if len(panel.curves) == 1 else 1.0
    shades = cm.ScalarMappable(colors.Normalize(0, len(ranks) - 1), "viridis")
    handles: dict[str, Any] = {}
    for run, run_curves in panel.curves_by_run.items():
        switch_steps = panel.marks_by_run.get(run, Marks()).switch_steps
        for name, member in _members(run_curves).items():
            rank = ranks[name]
            style: dict[str, Any] = {"linewidth": line_width}
            if run_count > 1:
                style["color"] = run_colour(run, run_count)
                style["alpha"] = max(0.1, 10 / len(ranks)) if is_crowded else 0.85
                style["linestyle"] = LINE_STYLES[rank] if len(ranks) <= len(LINE_STYLES) else "-"
            else:
                style["color"] = shades.to_rgba(np.array(rank)) if is_crowded else f"C{rank}"
            handles.setdefault(name, _draw_member(axes, member, style, is_log, with_band=not is_crowded))
            if (index := next(iter(member.values())).member or 0) in switch_steps:
                axes.axvline(switch_steps[index], color=style["color"], linestyle="--", linewidth=1, zorder=3)
    if is_crowded and run_count == 1:
        _add_colour_bar(axes, shades, list(ranks))
    elif 1 < len(ranks) <= (_MAX_LEGEND_ENTRIES if run_count == 1 else len(LINE_STYLES)):
        beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        legend = axes.legend(list(handles.values()), list(map(shortened, handles)), fontsize="small", **beside)
        for text in legend.get_texts():
            text.set_parse_math(False)
    _decorate(axes, panel, is_log, has_band=not is_crowded)
    _explain_marks(axes, list(panel.marks_by_run.values()))


def draw_threshold(axes: Axes, threshold: float) -> None:
    if abs(threshold) < _LARGEST_DRAWN and (threshold > 0 or axes.get_yscale() != "log"):
        axes.axhline(threshold, color="black", linestyle="--", linewidth=0.9, zorder=3)


def add_epoch_axis(axes: Axes, steps_per_epoch: float) -> None:
    there_and_back: Any = lambda step: step / steps_per_epoch, lambda epoch: epoch * steps_per_epoch
    top = axes.secondary_xaxis("top", there_and_back)
    top.xaxis.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    top.set_xlabel("epoch", fontsize="small", labelpad=2)
    top.tick_params(labelsize="small", pad=1)


def shortened(text: str, length: int = _MAX_LABEL_LENGTH) -> str:
    """The end of a graph name says more than its start."""
    return text if len(text) <= length else f"\u2026{text[1 - length :]}"


def spans_decades(curves: Sequence[Curve]) -> bool:
    """Zeros do not count against a log axis, if they are few: lg_err starts at exactly 0."""
    has_mean = any(curve.statistic == "mean" for curve in curves)
    values = np.concatenate([curve.points()[1] for curve in curves if not (has_mean and curve.statistic == "std")])
    positive = values[values > 0]
    if (values < 0).any() or positive.size <= (values == 0).sum():
        return False
    return bool(np.log10(positive.max()) - np.log10(positive.min()) >= _DECADES_FOR_LOG_AXIS)


def _members(curves: Sequence[Curve]) -> Mapping[str, _Member]:
    members: dict[str, _Member] = {name: {} for name in members_in(curves)}
    for curve in curves:
        members[member_of(curve)][curve.statistic] = curve
    return members


def _points(curve: Curve, is_log: bool) -> tuple[np.ndarray, np.ndarray]:
    steps, values = curve.points()
    if is_log and len(values) > 1 and values[0] < values[1] * ROUNDING_ERROR:
        values[0] = 0
    values = np.clip(values, -_LARGEST_DRAWN, _LARGEST_DRAWN)
    return steps, np.where(values > 0, np.maximum(values, 1 / _LARGEST_DRAWN), np.nan) if is_log else values


def _draw_member(axes: Axes, member: _Member, style: dict[str, Any], is_log: bool, with_band: bool) -> Any:
    curve = member.get("mean") or next(iter(member.values()))
    if curve.smoothed and with_band:
        axes.plot(*_points(curve, is_log), color=style["color"], alpha=0.25, linewidth=0.6, zorder=1)
    steps, values = _points(curve.smoothed or curve, is_log)
    # A line cannot show a point that has no finite neighbour.
    finite = np.pad(np.isfinite(values), 1)
    alone = finite[1:-1] & ~finite[:-2] & ~finite[2:]
    marked = np.ones_like(alone) if len(steps) <= _MAX_MARKED_POINTS else alone
    (line,) = axes.plot(steps, values, marker="." if marked.any() else "", markevery=marked.tolist(), **style)
    if with_band and {"mean", "min", "max"} <= member.keys():
        # Long curves are thinned each on its own, so they need not share steps.
        low, high = (np.interp(steps, *_points(member[key], is_log)) for key in ("min", "max"))
        axes.fill_between(steps, low, high, color=style["color"], alpha=0.15, linewidth=0)
    if crossings := curve.crossings:
        look: dict[str, Any] = {"s": 50 if with_band else 20, "edgecolors": "black", "linewidths": 0.7, "zorder": 5}
        for step, marker in ((crossings.rise, RISE), (crossings.fall, FALL)):
            if step is not None:
                axes.scatter([step], [crossings.threshold], marker=marker, color=style["color"], **look)
    return line


def _add_colour_bar(axes: Axes, shades: cm.ScalarMappable, names: list[str]) -> None:
    ranks = sorted({round(rank) for rank in np.linspace(0, len(names) - 1, _MAX_LEGEND_ENTRIES)})
    bar = axes.figure.colorbar(shades, cax=axes.inset_axes((1.02, 0, 0.03, 1)))
    bar.set_ticks(ranks, labels=[shortened(names[rank]) for rank in ranks], fontsize="small", parse_math=False)
    bar.ax.invert_yaxis()  # the first layer on top, as in a legend


def _decorate(axes: Axes, panel: Panel, is_log: bool, has_band: bool) -> None:
    curves = panel.curves
    statistics = {curve.statistic for curve in curves}
    if has_band and {"mean", "min", "max"} <= statistics:
        axes.set_ylabel("mean, min to max")
    else:
        axes.set_ylabel("mean" if "mean" in statistics else curves[0].statistic or "")
    if is_log:
        axes.set_yscale("log")
    axes.set_title(shortened(panel.title, 44), fontsize="medium", parse_math=False)
    axes.set_xlabel("step")
    axes.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.grid(alpha=0.3)
    if broken := [curve.first_not_finite for curve in curves if curve.first_not_finite]:
        step, value = min(broken, key=lambda point: point[0])
        axes.axvline(step, color="crimson", linewidth=1, linestyle="--")
        note = f"{'NaN' if math.isnan(value) else value} first at step {step}"
        axes.text(0.98, 0.97, note, color="crimson", fontsize="small", ha="right", va="top", transform=axes.transAxes)


def _explain_marks(axes: Axes, marks: Sequence[Marks]) -> None:
    if any(each.switch_steps for each in marks):
        axes.set_xlabel("step (dashed: the switch to SGD)")
    for tolerance in {each.tolerance for each in marks if each.tolerance and 0 < each.tolerance < _LARGEST_DRAWN}:
        axes.axhline(tolerance, color="black", linestyle=":", linewidth=1.3, zorder=3)
        box = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
        place: dict[str, Any] = {"ha": "right", "va": "center", "transform": axes.get_yaxis_transform(), "zorder": 4}
        axes.text(0.98, tolerance, f"tolerance {tolerance:g}", fontsize="small", bbox=box, **place)
