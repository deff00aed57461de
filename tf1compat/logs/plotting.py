"""`plot`: from log folders to a picture, the steps at which curves cross a threshold, and a table."""

import difflib
import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tf1compat.errors import LogFolderError, UsageError
from tf1compat.logs import curves, layout, marks, picture
from tf1compat.logs import table as tables
from tf1compat.logs.curves import Curve
from tf1compat.logs.picture import View, figure
from tf1compat.logs.stored_run import StoredRun

MAX_RUNS = 100
MAX_SMOOTHING = 1_000_000
OVERLAY_FILE = "watch-plot.png"
_FORMATS = (".png", ".svg", ".pdf")
# A panel takes a tenth of a second, and the script's exit waits for this picture.
_MAX_PANELS_OF_OVERVIEW = 16

Location = str | os.PathLike[str]


def plot(
    logdirs: Location | Iterable[Location],
    names: str | Iterable[str] = (),
    output: Location | None = None,
    *,
    threshold: float | None = None,
    split: bool = False,
    smooth: int = 1,
    table: Location | None = None,
    labels: str | Iterable[str] = (),
    steps_per_epoch: float | None = None,
) -> Path:
    """Draws one run, or overlays several, and returns the picture's path.

    Args:
        logdirs: Log folders or CSV files. A folder also stands for the runs directly inside it.
        names: The names or globs to draw. All by default.
        output: A .png, .svg or .pdf file. By default the run's own watch.png if the picture shows
            all of one run, and otherwise watch-plot.png in the working folder.
        threshold: Draws this line, marks where each curve first crosses it, and prints those steps.
        split: Gives each member of a name, such as each layer, a panel of its own.
        smooth: Draws the mean of each curve's last `smooth` values. Crossings and the table stay as recorded.
        table: A .csv or .xlsx file to write too, with one row a step and one column a curve.
        labels: What to call the runs, in order. By default their folders.
        steps_per_epoch: For an axis of epochs. By default what the runs recorded, if they agree.
    """
    locations = [logdirs] if isinstance(logdirs, str | os.PathLike) else list(logdirs)
    patterns = _items(names)
    _check_suffix("picture", output, _FORMATS)
    _check_suffix("table", table, tables.FORMATS)
    _check_numbers(threshold, smooth, steps_per_epoch)
    files = list(dict.fromkeys(file for location in locations for file in _csv_files(Path(location))))
    if not 1 <= len(files) <= MAX_RUNS:
        raise UsageError(f"a plot shows 1 to {MAX_RUNS} runs, not {len(files)}.")
    if table is not None and Path(table).exists() and _is_recording(Path(table), files):
        raise UsageError(f"cannot write the table to {table}: that would replace recorded values.")
    run_names = _items(labels) or [_run_name(file) for file in files]
    if len(run_names) != len(files):
        raise UsageError(f"{len(run_names)} labels cannot name {len(files)} runs: {', '.join(map(_run_name, files))}.")
    if output is None:
        is_whole_run = len(files) == 1 and not patterns and files[0].name == layout.CSV_FILE
        output = files[0].with_name(layout.PLOT_FILE) if is_whole_run else OVERLAY_FILE
    runs = list(map(StoredRun, files))
    view = View(threshold, split, smooth, steps_per_epoch or _common_epoch(runs))
    loaded = _load(runs, patterns, view)
    if table is not None:
        tables.write(runs, run_names, patterns, Path(table))
    with picture.own_style():
        picture.save(figure(loaded, run_names, view), Path(output))
    if threshold is not None:
        _print_crossings(loaded, run_names, view)
    return Path(output)


def overview(file: Path) -> Path:
    """The picture that a recording leaves beside its `watch.csv`."""
    runs = [StoredRun(file)]
    view = View(steps_per_epoch=_common_epoch(runs), max_panels=_MAX_PANELS_OF_OVERVIEW)
    output = file.with_name(layout.PLOT_FILE)
    with picture.own_style():
        picture.save(figure(_load(runs, (), view), [""], view), output)
    return output


def _items(given: str | Iterable[str]) -> list[str]:
    return [item.strip() for item in (given.split(",") if isinstance(given, str) else given) if item.strip()]


def _check_suffix(what: str, path: Location | None, suffixes: Sequence[str]) -> None:
    if path is not None and Path(path).suffix.lower() not in suffixes:
        raise UsageError(f"cannot write a {what} as {path}: its name must end in {', '.join(suffixes)}.")


def _check_numbers(threshold: float | None, smooth: int, steps_per_epoch: float | None) -> None:
    if threshold is not None and not math.isfinite(threshold):
        raise UsageError(f"the threshold must be a finite number, not {threshold}.")
    if not isinstance(smooth, int) or not 1 <= smooth <= MAX_SMOOTHING:
        raise UsageError(f"smooth must be a whole number from 1 to {MAX_SMOOTHING}, not {smooth!r}.")
    if steps_per_epoch is not None and not 0 < steps_per_epoch < 2**63:
        raise UsageError(f"steps_per_epoch must be a count of at least 1, not {steps_per_epoch!r}.")


def _is_recording(path: Path, files: Sequence[Path]) -> bool:
    return path.name in (layout.CSV_FILE, layout.TRAINING_STEPS_FILE) or any(map(path.samefile, files))


def _common_epoch(runs: Sequence[StoredRun]) -> float | None:
    lengths = {run.description.steps_per_epoch for run in runs}
    return lengths.pop() if len(lengths) == 1 else None


def _print_crossings(runs: Sequence[Sequence[Curve]], run_names: Sequence[str], view: View) -> None:
    rows = [
        (*([run_name] if len(runs) > 1 else []), curve.name, _label_beside_name(curve), str(curve.crossings))
        for run_curves, run_name in zip(runs, run_names, strict=True)
        for curve in marks.separate(run_curves)[0]
        if curve.crossings
    ]
    print(f"First crossings of {view.threshold:g}:")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip())


def _label_beside_name(curve: Curve) -> str:
    return curve.label or "" if isinstance(curve.member, int) else ""


def _csv_files(location: Path) -> list[Path]:
    if not location.is_dir():
        if not location.exists():
            raise LogFolderError(f"{location} does not exist.")
        return [location]
    inside = [file for file in location.glob(f"*/{layout.CSV_FILE}") if file.parent.name != layout.EVALUATION_FOLDER]
    files = [*location.glob(layout.CSV_FILE), *sorted(inside, key=_by_numbers)]
    if not files:
        raise LogFolderError(f"{location} has no {layout.CSV_FILE}. Record one with `tf1compat run --watch`.")
    return files


def _by_numbers(file: Path) -> list[str | float]:
    """`run-2` before `run-10`, and `lr0.0003` before `lr0.001`."""
    parts = re.split(r"([0-9]+(?:\.[0-9]+)?(?:e-[0-9]+)?)", file.parent.name)
    return [float(part) if position % 2 else part for position, part in enumerate(parts)]


def _load(runs: Sequence[StoredRun], patterns: Sequence[str], view: View) -> list[list[Curve]]:
    shows_marks = any(
        pattern.startswith(f"{marks.PANEL}/") or curves.matches(marks.PANEL, pattern) for pattern in patterns
    )
    wanted = [*patterns, *marks.NAMES] if shows_marks else patterns
    loaded = [curves.load(run, wanted, view.threshold, view.smooth) for run in runs]
    present = list(dict.fromkeys(name for _, names in loaded for name in names))
    if not present:
        raise LogFolderError(f"there are no values in {', '.join(str(run.path) for run in runs)}.")
    for pattern in patterns:
        if not any(curves.matches(name, pattern) for name in present):
            known = list(dict.fromkeys(Curve(name).panel for name in present))
            close = difflib.get_close_matches(pattern, known) or known[:10]
            raise UsageError(f"no curve is named {pattern}. Names that are there: {', '.join(close)}.")
    # A run from before there were labels takes those of the others.
    labels = {curve.name: curve.label for run_curves, _ in loaded for curve in run_curves if curve.label}
    for curve in (curve for run_curves, _ in loaded for curve in run_curves):
        curve.label = curve.label or labels.get(curve.name)
    return [_asked_for(run_curves, patterns) for run_curves, _ in loaded]


def _asked_for(loaded: list[Curve], patterns: Sequence[str]) -> list[Curve]:
    """Drops the `tolerance` and `switch_step` curves that nobody asked for, unless they are drawn as marks."""
    unmarked = marks.separate(loaded)[0]
    unwanted = [curve for curve in unmarked if not curves.is_wanted(curve.name, patterns)]
    return [curve for curve in loaded if curve not in unwanted]


def _run_name(file: Path) -> str:
    return str(file.parent if file.name == layout.CSV_FILE else file)
