"""Everything that one run writes: training curves, evaluation curves apart from them, and notes to the user."""

import contextlib
import math
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tf1compat.errors import Tf1CompatError
from tf1compat.logs import folder, layout
from tf1compat.logs.curve_log import CurveLog, Sample
from tf1compat.logs.rows import Row
from tf1compat.messages import say

_FAILURES = (OSError, Tf1CompatError)


class RunLog:
    """Opens at the first value. A failure to write stops the recording, never the training."""

    def __init__(self, logdir: Path, subfolder: Callable[[], str] = lambda: "") -> None:
        self.folder: Path | None = None
        self.failure: str | None = None
        self._logdir = logdir
        self._subfolder = subfolder
        self._main: CurveLog | None = None
        self._evaluation: CurveLog | None = None
        self._not_finite: dict[str, str] = {}

    def write(self, samples: Sequence[Sample], is_evaluation: bool) -> None:
        if self.failure:
            return
        try:
            main = self._main or self._open()
            if not is_evaluation:
                main.write(samples)
                return
            if self._evaluation is None:
                self._evaluation = CurveLog(main.folder / layout.EVALUATION_FOLDER, self._note_evaluation)
            self._evaluation.write(samples)
        except _FAILURES as error:  # a context manager would cost too much at every step
            self._report(error)

    def flush(self) -> None:
        for log in filter(None, (self._main, self._evaluation)):
            with self._reporting_failure():
                log.flush()
                log.draw()

    def close(self) -> None:
        """Finishes the files, and says where they are."""
        with contextlib.suppress(AttributeError, OSError, RuntimeError, ValueError):
            sys.stdout.flush()  # so that the summary comes after the script's output
        if self._main and self._evaluation:
            self._close_evaluation(self._main, self._evaluation)
        plot = self._finish(self._main) if self._main else None
        for note in list(self._not_finite.values())[:10]:
            say(note)
        if self.failure:
            say(f"the recording is incomplete: {self.failure}")
        if self._main and self._main.rows.row_count:
            say(f"see the curves with: tensorboard --logdir {shlex.quote(folder.shown(self._main.folder))}")
            drawn = f" and the plot {folder.shown(plot)}" if plot else ""
            say(f"wrote {self._main.rows.row_count} values to {folder.shown(self._main.rows.path)}{drawn}")

    def _open(self) -> CurveLog:
        wanted = self._logdir / self._subfolder()
        self.folder = folder.claim(wanted)
        if self.folder != wanted:
            say(f"{folder.shown(wanted)} holds another run, so this one goes to {folder.shown(self.folder)}")
        self._main = CurveLog(self.folder, self._note_training)
        return self._main

    def _close_evaluation(self, main: CurveLog, evaluation: CurveLog) -> None:
        if not self.failure:
            with self._reporting_failure():
                if adopted := main.adopt_missing_curves(evaluation):
                    listed = ", ".join(adopted[:5]) + (", ..." if adopted[5:] else "")
                    say(f"no training run computed {listed}: those curves show the other runs that did")
        self._finish(evaluation)
        say(f"values from evaluation runs are in {folder.shown(evaluation.rows.path)}")

    def _finish(self, log: CurveLog) -> Path | None:
        with self._reporting_failure():
            log.close()
        with self._reporting_failure():
            return log.draw()
        return None

    @contextlib.contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        if not self.failure:
            where = folder.shown(self.folder or self._logdir)
            self.failure = f"cannot write to {where}: {error.strerror}." if isinstance(error, OSError) else f"{error}"
            say(f"{self.failure} Recording stops here; the script goes on.")

    def _note_training(self, label: str, row: Row) -> None:
        self._note_not_finite(label, row, "step")

    def _note_evaluation(self, label: str, row: Row) -> None:
        self._note_not_finite(label, row, "evaluation step")

    def _note_not_finite(self, label: str, row: Row, unit: str) -> None:
        key = f"{unit} {label}"
        if key not in self._not_finite:
            what = "NaN" if math.isnan(row.value) else str(row.value)
            self._not_finite[key] = f"{label} first became {what} at {unit} {row.step}"
            if len(self._not_finite) <= 10:
                say(self._not_finite[key])
