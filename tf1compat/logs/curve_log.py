"""One folder's curves as they are written: its CSV, its events and its plot."""

import contextlib
import logging
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from tf1compat.logs import layout, reading, summaries
from tf1compat.logs.description import Legend
from tf1compat.logs.events import EventWriter
from tf1compat.logs.rows import PlainRow, Row, RowWriter

# A step, a curve's name, the value, and whether the graph says that it has more than one element.
# A list is the iterations of a loop, if they have different shapes.
Sample = tuple[int, str, np.ndarray | np.generic | list[np.ndarray], bool]


class CurveLog:
    """Raises OSError when the folder cannot be written."""

    def __init__(self, folder: Path, legends: Mapping[str, Legend], on_not_finite: Callable[[str, Row], None]) -> None:
        # Imported here, after the script has had its chance to set Matplotlib's environment variables. At exit would be
        # too late: Matplotlib could no longer start the thread that builds its font cache.
        with _fonts_listed_quietly():
            from tf1compat.logs.plotting import overview

        self._draw = overview
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.rows = RowWriter(folder / layout.CSV_FILE)
        self._events = EventWriter(folder, legends)
        self._on_not_finite = on_not_finite
        self._is_summarized: dict[str, bool] = {}  # by name, for each curve that has rows

    def write(self, samples: Sequence[Sample]) -> None:
        rows: list[PlainRow] = []
        histograms = []
        for step, name, value, is_large in samples:
            array = np.concatenate([each.ravel() for each in value]) if isinstance(value, list) else value
            # A fast path for float32 scalars, since this loop is much of the cost of watching a step.
            if type(array) is np.float32 and self._is_summarized.get(name) is False:
                first_row = step, name, float(array)
                rows.append(first_row)
            elif array.size == 0:
                continue
            # A name that has had statistics keeps them, so a last batch of one example starts no new curve.
            elif array.size == 1 and not is_large and not self._is_summarized.setdefault(name, False):
                first_row = step, name, summaries.single_value(array)
                rows.append(first_row)
            else:
                self._is_summarized[name] = True
                new_rows, new_histograms = summaries.summarize(step, name, array)
                first_row = new_rows[0]
                rows += new_rows
                histograms += new_histograms
            if not math.isfinite(first_row[2]):
                self._on_not_finite(name, Row(*first_row))
        self.rows.write(rows)
        self._events.write(rows, histograms)

    def adopt_missing_curves(self, other: "CurveLog") -> list[str]:
        """Copies the curves that only `other` has, and returns their names."""
        adopted = [name for name in other._is_summarized if name not in self._is_summarized]
        summarized = [name for name in adopted if other._is_summarized[name]]
        names = {*adopted, *(f"{name}/{statistic}" for name in summarized for statistic in layout.STATISTICS)}
        if names:
            for row in reading.read_rows(other.rows.path):
                if row.name in names:
                    self.rows.write([row])
                    self._events.write([row], [])
        return adopted

    def flush(self) -> None:
        self._events.flush()

    def close(self) -> None:
        self.rows.close()
        self._events.close()

    def draw(self) -> Path | None:
        return self._draw(self.rows.path) if self.rows.row_count else None


@contextlib.contextmanager
def _fonts_listed_quietly() -> Iterator[None]:
    """On its first use Matplotlib logs that it has listed the fonts, and many scripts print all that is logged."""
    logger = logging.getLogger("matplotlib.font_manager")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)
