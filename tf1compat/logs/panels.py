"""Draws one panel: all the curves of one name, from one run or several."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib import cm, colors, ticker
from matplotlib.axes import Axes

from tf1compat.logs.curves import Curve
from tf1compat.logs.marks import Marks

_MAX_LEGEND_ENTRIES = 10
_DECADES_FOR_LOG_AXIS = 2
_LINE_STYLES = ("-", "--", ":", "-.")
_MAX_MARKED_POINTS = 25
_ROUNDING_ERROR = 1e-12
# Past this, Matplotlib's own arithmetic on the axis limits overflows.
_LARGEST_DRAWN = 1e150

# A tensor's curves by statistic; None is the key of a single value.
_Member = dict[str | None, Curve]


def run_colour(index: int, run_count: int) -> Any:
    if run_count <= 20:
        return matplotlib.colormaps["tab10" if run_count <= 10 else "tab20"](index)
    return matplotlib.colormaps["turbo"](index / (run_count - 1))


def draw(
    axes: Axes,
    title: str,
    curves_by_run: Mapping[int, Sequence[Curve]],
    run_count: int,
    marks_by_run: Mapping[int, Marks],
) -> None:
    """With one run, colour tells the members of a name apart. With several, it tells the runs apart."""
    curves = [curve for run_curves in curves_by_run.values() for curve in run_curves]
    indices = sorted({curve.member or 0 for curve in curves})
    is_crowded = len(indices) > _MAX_LEGEND_ENTRIES
    is_log = _spans_decades(curves)
    shades = cm.ScalarMappable(colors.Normalize(indices[0], indices[-1]), "viridis")
    handles: dict[int, Any] = {}
    for run, run_curves in curves_by_run.items():
        for index, member in _members(run_curves).items():
            rank = indices.index(index)
            style: dict[str, Any] = {"linewidth": 0.7 if is_crowded else 1.3}
            if run_count > 1:
                style["color"] = run_colour(run, run_count)
                style["alpha"] = max(0.1, 10 / len(indices)) if is_crowded else 1
                style["linestyle"] = _LINE_STYLES[rank] if len(indices) <= len(_LINE_STYLES) else "-"
            else:
                style["color"] = shades.to_rgba(np.array(index)) if is_crowded else f"C{rank}"
            handles.setdefault(index, _draw_member(axes, member, style, is_log, with_band=not is_crowded))
            if run in marks_by_run and index in marks_by_run[run].switch_steps:
                axes.axvline(
                    marks_by_run[run].switch_steps[index], color=style["color"], linestyle="--", linewidth=1, zorder=3
                )
    if is_crowded and run_count == 1:
        bar = axes.inset_axes((1.02, 0, 0.03, 1))
        axes.figure.colorbar(shades, cax=bar, label="index", ticks=ticker.MaxNLocator(integer=True))
    elif 1 < len(indices) <= (_MAX_LEGEND_ENTRIES if run_count == 1 else len(_LINE_STYLES)):
        labels = [f"/{index}" if len(title) > 16 else f"{title}/{index}" for index in handles]
        beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        axes.legend(list(handles.values()), labels, fontsize="small", **beside)
    _decorate(axes, title, curves, is_log, has_band=not is_crowded)
    _explain_marks(axes, list(marks_by_run.values()))


def _members(curves: Sequence[Curve]) -> dict[int, _Member]:
    members: dict[int, _Member] = {}
    for curve in curves:
        members.setdefault(curve.member or 0, {})[curve.statistic] = curve
    return dict(sorted(members.items()))


def _points(curve: Curve, is_log: bool) -> tuple[np.ndarray, np.ndarray]:
    steps, values = curve.points()
    if is_log and len(values) > 1 and values[0] < values[1] * _ROUNDING_ERROR:
        values[0] = 0  # as lg_err is at first, but for rounding
    values = np.clip(values, -_LARGEST_DRAWN, _LARGEST_DRAWN)
    return steps, np.where(values > 0, np.maximum(values, 1 / _LARGEST_DRAWN), np.nan) if is_log else values


def _draw_member(axes: Axes, member: _Member, style: dict[str, Any], is_log: bool, with_band: bool) -> Any:
    steps, values = _points(member.get("mean") or next(iter(member.values())), is_log)
    # A line cannot show a point that has no finite neighbour.
    finite = np.pad(np.isfinite(values), 1)
    alone = finite[1:-1] & ~finite[:-2] & ~finite[2:]
    marked = np.ones_like(alone) if len(steps) <= _MAX_MARKED_POINTS else alone
    (line,) = axes.plot(steps, values, marker="." if marked.any() else "", markevery=marked.tolist(), **style)
    if with_band and {"mean", "min", "max"} <= member.keys():
        # Long curves are thinned each on its own, so they need not share steps.
        low, high = (np.interp(steps, *_points(member[key], is_log)) for key in ("min", "max"))
        axes.fill_between(steps, low, high, color=style["color"], alpha=0.15, linewidth=0)
    return line


def _spans_decades(curves: Sequence[Curve]) -> bool:
    """Zeros do not count against a log axis, if they are few: lg_err starts at exactly 0."""
    has_mean = any(curve.statistic == "mean" for curve in curves)
    values = np.concatenate([curve.points()[1] for curve in curves if not (has_mean and curve.statistic == "std")])
    positive = values[values > 0]
    if (values < 0).any() or positive.size <= (values == 0).sum():
        return False
    return bool(np.log10(positive.max()) - np.log10(positive.min()) >= _DECADES_FOR_LOG_AXIS)


def _decorate(axes: Axes, title: str, curves: Sequence[Curve], is_log: bool, has_band: bool) -> None:
    statistics = {curve.statistic for curve in curves}
    if has_band and {"mean", "min", "max"} <= statistics:
        axes.set_ylabel("mean, min to max")
    else:
        axes.set_ylabel("mean" if "mean" in statistics else curves[0].statistic or "")
    if is_log:
        axes.set_yscale("log")
    axes.set_title(title if len(title) <= 44 else f"\u2026{title[-43:]}", fontsize="medium", parse_math=False)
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
