"""`--gradients`: each trained variable's gradient norm, and its update relative to its weights."""

import statistics
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tf1compat.graph.dependencies import own_read
from tf1compat.graph.gradients import Trained
from tf1compat.logs import layout
from tf1compat.logs.description import Legend
from tf1compat.messages import say
from tf1compat.watch import labels
from tf1compat.watch.measures import untrained
from tf1compat.watch.measures.measure import After, Before, Measure


def measures(trained: Sequence[Trained]) -> Iterator[Measure]:
    legends = {each.variable: Legend(each.variable.name, labels.source_of(each.variable)) for each in trained}
    for variable, _, gradient, rows in trained:
        if gradient is not None:
            ingredients = [gradient] if rows is None else [gradient, rows]
            yield Measure(f"{layout.GRADIENT_NORM}/{variable.name}", legends[variable], ingredients, _gradient_norm)
    for variable, legend in legends.items():
        if own_read(variable) is not None:
            yield Measure(f"{layout.UPDATE_RATIO}/{variable.name}", legend, [Before(variable), After(variable)], _ratio)


def review(first_values: Sequence[tuple[Measure, Any]]) -> None:
    """Points out what the first values of these curves give away."""

    def of(kind: str) -> dict[str, Any]:
        return {each.legend.label: value for each, value in first_values if each.curve.startswith(f"{kind}/")}

    if zero := [variable for variable, norm in of(layout.GRADIENT_NORM).items() if norm == 0]:
        say(f"variables whose gradient is exactly zero at their first step: {untrained.listed(zero)}.")
    ratios = [float(ratio) for ratio in of(layout.UPDATE_RATIO).values() if ratio is not None]
    if ratios and (typical := statistics.median_low(ratios)) > 1:
        say(f"the first step moved most variables by {typical:.3g} times their size or more. Is the rate too high?")


def _gradient_norm(values: np.ndarray, rows: np.ndarray | None = None) -> np.float64:
    if rows is not None:
        # A row that was looked up twice has two parts, which add up before they are squared.
        distinct, positions = np.unique(np.ravel(rows), return_inverse=True)
        parts = np.reshape(values, (positions.size, -1 if positions.size else 0))
        values = np.zeros((distinct.size, parts.shape[1]))
        np.add.at(values, positions, parts)
    return _norm(values)


def _ratio(before: np.ndarray, after: np.ndarray) -> np.float64 | None:
    """Weights that are all zero, as a bias is at first, have no ratio."""
    size = _norm(before)
    return _norm(np.subtract(after, before, dtype=np.float64)) / size if size != 0 else None


def _norm(values: np.ndarray) -> np.float64:
    flat = np.asarray(values, np.float64).ravel()
    return np.sqrt(np.einsum("i,i", flat, flat))
