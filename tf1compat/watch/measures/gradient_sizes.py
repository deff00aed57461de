"""`--gradients`: each trained variable's gradient norm, and its update relative to its weights."""

from collections.abc import Iterator, Sequence

import numpy as np

from tf1compat.graph.dependencies import own_read
from tf1compat.graph.gradients import Trained
from tf1compat.logs import layout
from tf1compat.logs.description import Legend
from tf1compat.watch import labels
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
