"""Lays panels out as one picture."""

import contextlib
import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tf1compat.logs import folder, marks, panels
from tf1compat.logs.crossings import Crossings
from tf1compat.logs.curves import Curve
from tf1compat.logs.panels import Panel
from tf1compat.messages import say

MAX_PANELS = 256
# Beyond this, fitting the layout to each label takes longer than drawing.
_MAX_FITTED_PANELS = 36


@dataclass(frozen=True)
class View:
    threshold: float | None = None
    split: bool = False
    smooth: int = 1
    steps_per_epoch: float | None = None
    max_panels: int = MAX_PANELS


@contextlib.contextmanager
def own_style() -> Iterator[None]:
    """The script that we record may have changed Matplotlib's settings, for one to need LaTeX."""
    # Journals refuse the Type 3 fonts that a PDF gets by default.
    with matplotlib.style.context(["default", {"pdf.fonttype": 42}]), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def figure(runs: Sequence[Sequence[Curve]], run_names: Sequence[str], view: View = View()) -> Figure:
    by_name = _panels_by_name(runs)
    groups = [_split(panel) if view.split else [panel] for panel in by_name]
    if (total := sum(map(len, groups))) > view.max_panels:
        say(f"the plot shows the first {view.max_panels} of {total} panels. Choose others with `plot --names`.")
    count = min(total, view.max_panels)
    picture, grid = _grid(count, view)
    drawn = 0
    for whole, group in zip(by_name, groups, strict=True):
        if not (shown := group[: count - drawn]):
            break
        is_log = panels.spans_decades(whole.curves)
        of_name = [picture.add_subplot(grid[drawn + offset]) for offset in range(len(shown))]
        for axes, panel in zip(of_name, shown, strict=True):
            panels.draw(axes, panel, len(runs), is_log)
            if view.threshold is not None:
                panels.draw_threshold(axes, view.threshold)
            # Where the panels share their scales, the top row's is enough.
            if view.steps_per_epoch and (drawn < grid.ncols or len(group) == 1):
                panels.add_epoch_axis(axes, view.steps_per_epoch)
            drawn += 1
        if len(group) > 1:
            _align(of_name, whole.title, count)
    crowded = (each.title for each in by_name if len(panels.members_in(each.curves)) > len(panels.LINE_STYLES))
    if len(runs) > 1 and not view.split and (title := next(crowded, None)):
        say(f"colour tells the runs apart, but not the members of {title}. --split gives each a panel.")
    _add_key(picture, run_names, view, [curve.crossings for run in runs for curve in run if curve.crossings])
    return picture


def save(picture: Figure, output: Path) -> None:
    with folder.replacing(output) as partial:
        picture.savefig(partial, format=output.suffix[1:].lower())


def _panels_by_name(runs: Sequence[Sequence[Curve]]) -> list[Panel]:
    found: dict[str, Panel] = {}
    for run, run_curves in enumerate(runs):
        curves, run_marks = marks.separate(run_curves)
        for curve in curves:
            panel = found.setdefault(curve.panel, Panel(curve.panel))
            panel.curves_by_run.setdefault(run, []).append(curve)
            if curve.panel == marks.PANEL:
                panel.marks_by_run[run] = run_marks
    return list(found.values())


def _split(whole: Panel) -> list[Panel]:
    by_member = {name: Panel(name, marks_by_run=whole.marks_by_run) for name in panels.members_in(whole.curves)}
    for run, curves in whole.curves_by_run.items():
        for curve in curves:
            by_member[panels.member_of(curve)].curves_by_run.setdefault(run, []).append(curve)
    return list(by_member.values()) if len(by_member) > 1 else [whole]


def _grid(count: int, view: View) -> tuple[Figure, Any]:
    is_fitted = count <= _MAX_FITTED_PANELS
    if view.split and count > 2:
        # Small panels keep the text legible at the width of a page.
        columns = 2 if count == 4 else 4 if count in (7, 8) else max(3, math.ceil(math.sqrt(count)))
        width, height = 2.9, 2.4
    else:
        columns = count if count <= 2 else math.ceil(math.sqrt(count * 0.75))
        width, height = (9, 5) if count == 1 else (6.2, 3.6) if is_fitted else (4.6, 2.9)
    rows = math.ceil(count / columns)
    size = width * columns, height * rows + 0.5
    picture = Figure(
        size, 70 if not is_fitted else 150 if view.split else 110, layout="constrained" if is_fitted else None
    )
    # Margins of a fixed width in inches.
    margins = {"left": 0.9 / size[0], "right": 1 - 0.3 / size[0], "bottom": 0.6 / size[1], "top": 1 - 1.3 / size[1]}
    gaps = {"wspace": 0.15, "hspace": 0.35} if view.split else {"wspace": 0.45, "hspace": 0.55}
    unfitted: dict[str, Any] = {} if is_fitted else margins | gaps
    return picture, picture.add_gridspec(rows, columns, **unfitted)


def _align(of_name: list[Axes], name: str, count: int) -> None:
    """The members of a name get the same scales, which are then written only at the edges."""
    x_limits = [limit for axes in of_name for limit in axes.get_xlim()]
    y_limits = [limit for axes in of_name for limit in axes.get_ylim()]
    for position, axes in enumerate(of_name):
        axes.set(xlim=(min(x_limits), max(x_limits)), ylim=(min(y_limits), max(y_limits)))
        axes.set_title(panels.shortened(axes.get_title(), 30), fontsize="medium", parse_math=False)
        place = axes.get_subplotspec()
        assert place
        if position == 0 or place.is_first_col():
            statistic = axes.get_ylabel()
            axes.set_ylabel(panels.shortened(name, 24) + (f" ({statistic})" if statistic else ""), parse_math=False)
        else:
            axes.set_ylabel("")
            axes.tick_params(axis="y", which="both", labelleft=False)
        if position + place.get_gridspec().ncols < len(of_name):
            axes.set_xlabel("")
            axes.tick_params(labelbottom=False)
        if count > _MAX_FITTED_PANELS:
            axes.yaxis.set_minor_locator(ticker.NullLocator())  # most of the time of drawing


def _add_key(picture: Figure, run_names: Sequence[str], view: View, crossings: Sequence[Crossings]) -> None:
    several = run_names if len(run_names) > 1 else ()
    entries = [(Line2D([], [], color=panels.run_colour(run, len(several))), name) for run, name in enumerate(several)]
    if view.threshold is not None:
        entries.append((Line2D([], [], color="black", linestyle="--", linewidth=0.9), f"threshold {view.threshold:g}"))
        look: dict[str, Any] = {"linestyle": "", "markerfacecolor": "white", "markeredgecolor": "black"}
        if any(each.rise is not None for each in crossings):
            entries.append((Line2D([], [], marker=panels.RISE, **look), "first rise"))
        if any(each.fall is not None for each in crossings):
            entries.append((Line2D([], [], marker=panels.FALL, **look), "first fall"))
    if view.smooth > 1:
        entries.append((Line2D([], [], color="grey"), f"mean of {view.smooth} values"))
    if entries:
        handles, texts = zip(*entries, strict=True)
        # An inch holds about 13 letters, and a line's sample is as wide as 8.
        letters = picture.get_figwidth() * 13
        fits_one_row = sum(len(text) + 8 for text in texts) <= letters
        per_row = len(texts) if fits_one_row else max(1, int(letters // (max(map(len, texts)) + 8)))
        is_fitted = picture.get_layout_engine() is not None
        place: Any = "outside upper center" if is_fitted else "upper center"
        size = "medium" if is_fitted else "xx-large"
        legend = picture.legend(handles, texts, loc=place, ncols=per_row, frameon=False, fontsize=size)
        for text in legend.get_texts():
            text.set_parse_math(False)
