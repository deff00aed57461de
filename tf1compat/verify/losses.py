"""Writes both runs' losses as curves, and draws them with their difference."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tf1compat.logs import layout, picture, rows
from tf1compat.verify import comparison, judgement
from tf1compat.verify.recording import Recording

PLOT_FILE = "verify.png"
_MAX_CURVES = 6

# For each loss: a row for each step, with its number, the reference's value and ours.
Curves = dict[str, list[tuple[int, float, float]]]


def record(reference: Recording, ours: Recording, logdir: Path, reference_name: str) -> Path | None:
    """Returns the picture's path, or None if no step had a loss."""
    curves: Curves = {}
    writer = rows.RowWriter(logdir / layout.CSV_FILE)
    for step, pairs in enumerate(comparison.losses(reference, ours), 1):
        for expected, found in pairs:
            name = expected.name.removesuffix(":0")
            if expected.number is not None and found.number is not None:
                curves.setdefault(name, []).append((step, expected.number, found.number))
                writer.write([(step, f"reference/{name}", expected.number), (step, f"tf1compat/{name}", found.number)])
    writer.close()
    if not curves:
        return None
    with picture.own_style():
        picture.save(figure(curves, reference_name), logdir / PLOT_FILE)
    return logdir / PLOT_FILE


def figure(curves: Curves, reference_name: str) -> Figure:
    drawn = Figure((9, 6.5), 110, layout="constrained")
    values, differences = drawn.subplots(2, sharex=True, height_ratios=(3, 2))
    for number, (name, points) in enumerate(list(curves.items())[:_MAX_CURVES]):
        steps, expected, found = np.array(points).T
        colour = f"C{number}"
        values.plot(steps, expected, "o-", color=colour, alpha=0.35, lw=5, label=f"{name} on {reference_name}")
        values.plot(steps, found, ".--", color=colour, label=f"{name} under tf1compat")
        scale = np.maximum(np.maximum(abs(expected), abs(found)), np.finfo(float).tiny)
        differences.plot(steps, abs(found - expected) / scale, ".-", color=colour)
    differences.axhline(judgement.TOLERANCE, color="grey", linestyle=":", label="tolerance")
    # Linear near zero, where equal values lie.
    differences.set_yscale("symlog", linthresh=1e-8)
    differences.set(xlabel="step", ylabel="relative difference", ylim=(-1e-9, 3))
    differences.xaxis.set_major_locator(MaxNLocator(integer=True))
    values.set_ylabel("loss")
    for panel in (values, differences):
        panel.legend(frameon=False, fontsize="small")
        panel.grid(alpha=0.25)
    return drawn
