"""Draws log folders as one picture, with a panel for each name."""

import difflib
import math
import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tf1compat.errors import LogFolderError, UsageError
from tf1compat.logs import curves, layout, marks, panels
from tf1compat.logs.curves import Curve
from tf1compat.messages import say

MAX_PANELS = 256
MAX_RUNS = 100
OVERLAY_FILE = "watch-plot.png"
_FORMATS = (".png", ".svg", ".pdf")
# Beyond this, fitting the layout to each label takes longer than drawing.
_MAX_FITTED_PANELS = 36

Location = str | os.PathLike[str]


def plot(
    logdirs: Location | Iterable[Location], names: str | Iterable[str] = (), output: Location | None = None
) -> Path:
    """Draws one run, or overlays several, and returns the picture's path.

    Args:
        logdirs: Log folders or CSV files. A folder also stands for the runs directly inside it.
        names: The names or globs to draw. All by default.
        output: A .png, .svg or .pdf file. By default the run's own watch.png if the picture shows
            all of one run, and otherwise watch-plot.png in the working folder.
    """
    locations = [logdirs] if isinstance(logdirs, str | os.PathLike) else list(logdirs)
    patterns = [name.strip() for name in (names.split(",") if isinstance(names, str) else names) if name.strip()]
    if output is not None and Path(output).suffix.lower() not in _FORMATS:
        raise UsageError(f"cannot write a picture as {output}: its name must end in {', '.join(_FORMATS)}.")
    files = list(dict.fromkeys(file for location in locations for file in _csv_files(Path(location))))
    if not 1 <= len(files) <= MAX_RUNS:
        raise UsageError(f"a plot shows 1 to {MAX_RUNS} runs, not {len(files)}.")
    if output is None:
        is_whole_run = len(files) == 1 and not patterns and files[0].name == layout.CSV_FILE
        output = files[0].with_name(layout.PLOT_FILE) if is_whole_run else OVERLAY_FILE
    runs = _load(files, patterns)
    # The script that we record may have changed Matplotlib's settings, for one to need LaTeX.
    with matplotlib.style.context("default"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        save(figure(runs, [_run_name(file) for file in files]), Path(output))
    return Path(output)


def figure(runs: Sequence[Sequence[Curve]], run_names: Sequence[str]) -> Figure:
    by_panel: dict[str, dict[int, list[Curve]]] = {}
    separated = [marks.separate(run_curves) for run_curves in runs]
    for run, (run_curves, _) in enumerate(separated):
        for curve in run_curves:
            by_panel.setdefault(curve.panel, {}).setdefault(run, []).append(curve)
    if len(by_panel) > MAX_PANELS:
        say(f"the plot shows the first {MAX_PANELS} of {len(by_panel)} names. Choose others with `plot --names`.")
    count = min(len(by_panel), MAX_PANELS)
    columns = count if count <= 2 else math.ceil(math.sqrt(count * 0.75))
    rows = math.ceil(count / columns)
    is_fitted = count <= _MAX_FITTED_PANELS
    width, height = (9, 5) if count == 1 else (5.5, 3.4) if is_fitted else (4.6, 2.9)
    picture = Figure(
        (width * columns, height * rows), 110 if is_fitted else 70, layout="constrained" if is_fitted else None
    )
    margins = {"left": 0.02, "right": 0.98, "bottom": 0.02, "top": 0.97, "wspace": 0.45, "hspace": 0.55}
    grid = picture.add_gridspec(rows, columns, **({} if is_fitted else margins))
    for position, (title, curves_by_run) in zip(range(count), by_panel.items(), strict=False):
        marks_by_run = {run: separated[run][1] for run in curves_by_run} if title == marks.PANEL else {}
        panels.draw(picture.add_subplot(grid[position]), title, curves_by_run, len(runs), marks_by_run)
    if len(runs) > 1:
        handles = [Line2D([], [], color=panels.run_colour(run, len(runs))) for run in range(len(runs))]
        per_row = max(1, int(width * columns * 10 // (max(map(len, run_names)) + 8)))
        legend = picture.legend(handles, run_names, loc="outside upper center", ncols=per_row, frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return picture


def _csv_files(location: Path) -> list[Path]:
    if not location.is_dir():
        if not location.exists():
            raise LogFolderError(f"{location} does not exist.")
        return [location]
    inside = [file for file in location.glob(f"*/{layout.CSV_FILE}") if file.parent.name != layout.EVALUATION_FOLDER]
    files = [*location.glob(layout.CSV_FILE), *sorted(inside, key=lambda file: (len(str(file)), file))]
    if not files:
        raise LogFolderError(f"{location} has no {layout.CSV_FILE}. Record one with `tf1compat run --watch`.")
    return files


def _load(files: Sequence[Path], patterns: Sequence[str]) -> list[list[Curve]]:
    shows_marks = any(
        pattern.startswith(f"{marks.PANEL}/") or curves.matches(marks.PANEL, pattern) for pattern in patterns
    )
    loaded = [curves.load(file, [*patterns, *marks.NAMES] if shows_marks else patterns) for file in files]
    present = list(dict.fromkeys(name for _, names in loaded for name in names))
    if not present:
        raise LogFolderError(f"there are no values in {', '.join(map(str, files))}.")
    for pattern in patterns:
        if not any(curves.matches(name, pattern) for name in present):
            known = list(dict.fromkeys(Curve(name).panel for name in present))
            close = difflib.get_close_matches(pattern, known) or known[:10]
            raise UsageError(f"no curve is named {pattern}. Names that are there: {', '.join(close)}.")
    return [_asked_for(run_curves, patterns) for run_curves, _ in loaded]


def _asked_for(loaded: list[Curve], patterns: Sequence[str]) -> list[Curve]:
    """Drops the `tolerance` and `switch_step` curves that nobody asked for, unless they are drawn as marks."""
    unmarked = marks.separate(loaded)[0]
    unwanted = [curve for curve in unmarked if not curves.is_wanted(curve.name, patterns)]
    return [curve for curve in loaded if curve not in unwanted]


def _run_name(file: Path) -> str:
    return str(file.parent if file.name == layout.CSV_FILE else file)


def save(picture: Figure, output: Path) -> None:
    """Replaces `output` only with a whole picture."""
    partial = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        try:
            picture.savefig(partial, format=output.suffix[1:].lower())
            partial.replace(output)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise LogFolderError(f"cannot write {output}: {error.strerror}.") from None
