"""One folder's curves as they are written: its CSV, its events and its plot."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from tf1compat.logs import layout, reading, summaries
from tf1compat.logs.events import EventWriter
from tf1compat.logs.rows import PlainRow, Row, RowWriter

# A step, a label, the value, and whether the graph says that it has more than one element.
Sample = tuple[int, str, np.ndarray | np.generic, bool]


class CurveLog:
    """Raises OSError when the folder cannot be written."""

    def __init__(self, folder: Path, on_not_finite: Callable[[str, Row], None]) -> None:
        # Not sooner, since the script may still set Matplotlib's environment; nor at exit, when it cannot
        # start the thread that it needs to build its font cache.
        from tf1compat.logs.plotting import plot

        self._plot = plot
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.rows = RowWriter(folder / layout.CSV_FILE)
        self._events = EventWriter(folder)
        self._on_not_finite = on_not_finite
        self._is_summarized: dict[str, bool] = {}  # by label, for each curve that has rows

    def write(self, samples: Sequence[Sample]) -> None:
        rows: list[PlainRow] = []
        histograms = []
        for step, label, array, is_large in samples:
            # The usual case, spared the calls below: this loop is much of what watching costs a step.
            if type(array) is np.float32 and self._is_summarized.get(label) is False:
                first_row = step, label, float(array)
                rows.append(first_row)
            elif array.size == 0:
                continue
            # Once summarized, always: a last batch of one example must not start another curve.
            elif array.size == 1 and not is_large and not self._is_summarized.setdefault(label, False):
                first_row = step, label, summaries.single_value(array)
                rows.append(first_row)
            else:
                self._is_summarized[label] = True
                new_rows, new_histograms = summaries.summarize(step, label, array)
                first_row = new_rows[0]
                rows += new_rows
                histograms += new_histograms
            if not math.isfinite(first_row[2]):
                self._on_not_finite(label, Row(*first_row))
        self.rows.write(rows)
        self._events.write(rows, histograms)

    def adopt_missing_curves(self, other: "CurveLog") -> list[str]:
        """Copies the curves that only `other` has, and returns their labels."""
        labels = [label for label in other._is_summarized if label not in self._is_summarized]
        summarized = [label for label in labels if other._is_summarized[label]]
        names = {*labels, *(f"{label}/{statistic}" for label in summarized for statistic in layout.STATISTICS)}
        if names:
            for row in reading.read_rows(other.rows.path):
                if row.name in names:
                    self.rows.write([row])
                    self._events.write([row], [])
        return labels

    def flush(self) -> None:
        self._events.flush()

    def close(self) -> None:
        self.rows.close()
        self._events.close()

    def draw(self) -> Path | None:
        return self._plot(self.rows.path, output=self.folder / layout.PLOT_FILE) if self.rows.row_count else None
