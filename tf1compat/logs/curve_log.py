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
        # Imported here, after the script has had its chance to set Matplotlib's environment variables. At exit would be
        # too late: Matplotlib could no longer start the thread that builds its font cache.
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
            # A fast path for float32 scalars, since this loop is much of the cost of watching a step.
            if type(array) is np.float32 and self._is_summarized.get(label) is False:
                first_row = step, label, float(array)
                rows.append(first_row)
            elif array.size == 0:
                continue
            # A name that has had statistics keeps them, so a last batch of one example starts no new curve.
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
