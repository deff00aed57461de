"""Everything that one run writes: training curves, evaluation curves apart from them, and notes to the user."""

import contextlib
import math
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tf1compat.errors import Tf1CompatError
from tf1compat.logs import description as descriptions
from tf1compat.logs import folder, layout
from tf1compat.logs.arrays import ArrayWriter
from tf1compat.logs.curve_log import CurveLog, Sample
from tf1compat.logs.description import Description
from tf1compat.logs.rows import Row, RowWriter
from tf1compat.messages import say

_FAILURES = (OSError, Tf1CompatError)


class RunLog:
    """Opens at the first value. A failure to write stops the recording, never the training."""

    def __init__(self, logdir: Path, subfolder: Callable[[], str], description: Description) -> None:
        self.description = description
        # The curves whose whole tensors are kept.
        self.kept_whole: set[str] = set()
        self.folder: Path | None = None
        self.failure: str | None = None
        self._logdir = logdir
        self._subfolder = subfolder
        self._main: CurveLog | None = None
        self._evaluation: CurveLog | None = None
        self._not_finite: dict[str, str] = {}
        self._arrays = ArrayWriter()
        self._training_steps: RowWriter | None = None
        self._last_training_step: dict[str, int] = {}
        self._curves_described = 0

    def write(self, samples: Sequence[Sample], evaluated_at: int | None = None) -> None:
        """`evaluated_at` marks the values of an evaluation run, and is how many steps the training had taken."""
        if self.failure:
            return
        try:
            log = self._main or self._open()
            if len(self.description.curves) != self._curves_described:
                self._describe()
            if evaluated_at is not None:
                log = self._evaluation or self._open_evaluation(log.folder / layout.EVALUATION_FOLDER)
                self._mark_training_step(log.folder, samples, evaluated_at)
            log.write(samples)
            for step, name, value, _ in samples if self.kept_whole else ():
                if name in self.kept_whole:
                    self._arrays.write(log.folder, step, name, value)
        except _FAILURES as error:  # a context manager would cost too much at every step
            self._report(error)

    def flush(self) -> None:
        with self._reporting_failure():
            self._describe()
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
        with self._reporting_failure():
            self._describe()
        plot = self._finish(self._main) if self._main else None
        for note in list(self._not_finite.values())[:10]:
            say(note)
        if self.folder and self._arrays.file_count:
            say(f"kept {self._arrays.file_count} arrays under {folder.shown(self.folder)}, in {layout.ARRAYS_FOLDER}/")
        if self.failure:
            say(f"the recording is incomplete: {self.failure}")
        if self._main and self._main.rows.row_count:
            say(f"see the curves with: tensorboard --logdir {shlex.quote(folder.shown(self._main.folder))}")
            drawn = f" and the plot {folder.shown(plot)}" if plot else ""
            say(f"wrote {self._main.rows.row_count} values to {folder.shown(self._main.rows.path)}{drawn}")

    def runs_of_children(self) -> dict[Path, Description]:
        """What the other processes of this command have recorded in the same log folder."""
        paths = [*self._logdir.glob(layout.DESCRIPTION_FILE), *self._logdir.glob(f"*/{layout.DESCRIPTION_FILE}")]
        found = {
            path.parent: descriptions.read(path.parent, quietly=True) for path in paths if path.parent != self.folder
        }
        return {path: each for path, each in found.items() if each.run_id == self.description.run_id}

    def _open(self) -> CurveLog:
        wanted = self._logdir / self._subfolder()
        self.folder = folder.claim(wanted)
        if self.folder != wanted:
            say(f"{folder.shown(wanted)} holds another run, so this one goes to {folder.shown(self.folder)}")
        self._main = CurveLog(self.folder, self.description.curves, self._note_training)
        return self._main

    def _open_evaluation(self, path: Path) -> CurveLog:
        self._evaluation = CurveLog(path, self.description.curves, self._note_evaluation)
        return self._evaluation

    def _describe(self) -> None:
        if self.folder:
            self._curves_described = len(self.description.curves)
            self.description.write(self.folder)

    def _mark_training_step(self, path: Path, samples: Sequence[Sample], training_step: int) -> None:
        """A row only where a curve's training step changes. Until a curve's first row, that step is 0."""
        marks = [
            (step, name, training_step)
            for step, name, _, _ in samples
            if self._last_training_step.get(name, 0) != training_step
        ]
        if marks:
            self._last_training_step.update((name, training_step) for _, name, _ in marks)
            self._training_steps = self._training_steps or RowWriter(path / layout.TRAINING_STEPS_FILE)
            self._training_steps.write(marks)

    def _close_evaluation(self, main: CurveLog, evaluation: CurveLog) -> None:
        if not self.failure:
            with self._reporting_failure():
                if adopted := main.adopt_missing_curves(evaluation):
                    for name in adopted:
                        self.description.curves[name].evaluation = True
                    listed = ", ".join(adopted[:5]) + (", ..." if adopted[5:] else "")
                    say(f"no training run computed {listed}: those curves show the other runs that did")
        if self._training_steps:
            self._training_steps.close()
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

    def _note_training(self, name: str, row: Row) -> None:
        self._note_not_finite(name, row, "step")

    def _note_evaluation(self, name: str, row: Row) -> None:
        self._note_not_finite(name, row, "evaluation step")

    def _note_not_finite(self, name: str, row: Row, unit: str) -> None:
        key = f"{unit} {name}"
        if key not in self._not_finite:
            what = "NaN" if math.isnan(row.value) else str(row.value)
            self._not_finite[key] = f"{name} first became {what} at {unit} {row.step}"
            if len(self._not_finite) <= 10:
                say(self._not_finite[key])
