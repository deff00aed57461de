"""One call of `train`: loads the data, then trains each run in a folder of its own and reports."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tf1compat.errors import DataError, LogFolderError
from tf1compat.logs import layout
from tf1compat.logs.folder import check_writable, shown
from tf1compat.messages import say
from tf1compat.training import interruption, resuming
from tf1compat.training.data import preparing
from tf1compat.training.output import report, run_folder
from tf1compat.training.output.result import Result, Status
from tf1compat.training.settings import Run, Settings


class Job:
    """Making one checks the flags, the folder and the data. It writes nothing and imports no TensorFlow."""

    def __init__(self, given: Mapping[str, Any], logdir: str, resume: bool) -> None:
        self._logdir = check_writable(logdir)
        run_folder.check_name(self._logdir)
        self._resumed = resuming.find(self._logdir, given) if resume else None
        if resume and not self._resumed:
            say(f"{shown(self._logdir)} holds no run to resume, so this one starts from the beginning")
        self._settings = self._resumed.settings if self._resumed else Settings(**given)
        self._runs = _by_folder_name(self._settings.runs())
        self._data = preparing.data_for(self._settings)
        self._checksum = self._data.checksum()
        if self._resumed and self._resumed.data_checksum != self._checksum:
            raise DataError(self._data.source, f"it is not the data that {shown(self._resumed.folder)} was trained on")

    def run(self) -> bool:
        """Returns whether any run finished. After a signal, saves and reports, then raises Interrupted."""
        folder = self._logdir
        try:
            folder = self._resumed.folder if self._resumed else self._claim_folder()
            with run_folder.locked(folder), interruption.deferred() as stop:
                run_folder.Saved(folder, self._settings, self._checksum).write()
                results = self._train_each(folder, stop)
                self._report(results, folder)
        except OSError as error:
            raise LogFolderError(f"cannot write to {shown(folder)}: {error.strerror}.") from None
        if stop.signal_number is not None:
            say(f"interrupted. Go on with: tf1compat train --resume --logdir {shlex.quote(shown(folder))}")
            raise interruption.Interrupted(stop.signal_number)
        return any(result.status is Status.FINISHED for result in results)

    def _claim_folder(self) -> Path:
        folder = run_folder.claim(self._logdir, [name for name in self._runs if name])
        if folder != self._logdir:
            say(f"{shown(self._logdir)} holds another run, so this one goes to {shown(folder)}")
        return folder

    def _train_each(self, folder: Path, stop: interruption.Interruption) -> list[Result]:
        from tf1compat.training import loop  # imports TensorFlow

        say(f"training the {self._settings.model} model on {self._data.describe()}")
        results = []
        for number, (name, run) in enumerate(self._runs.items(), start=1):
            say(
                f"run {number} of {len(self._runs)}: {name}"
                if name
                else f"{run.optimizer}, learning rate {run.learning_rate:g}"
            )
            (folder / name).mkdir(exist_ok=True)
            results.append(result := loop.train(run, self._settings, self._data, folder / name, stop))
            _plot([result], result.folder)
            if result.status is Status.DIVERGED:
                say(report.divergence(result))
            if stop.signal_number is not None:
                break
        return results

    def _report(self, results: Sequence[Result], folder: Path) -> None:
        is_single = len(self._runs) == 1
        if not is_single:
            report.write_table(results, folder)
            _plot(results, folder)
        body = report.describe(results[0]) if is_single else report.table(results)
        report.show(f"{body}\n{report.where_to_look(folder, is_single)}")


def _by_folder_name(runs: Sequence[Run]) -> dict[str, Run]:
    """A name says what sets the run apart. A single run has none, and so takes the log folder itself."""
    if len(runs) == 1:
        return {"": runs[0]}
    labels = {"learning_rate": "lr", "tolerance": "tolerance", "seed": "seed"}

    def name(run: Run) -> str:
        same_optimizer = [other for other in runs if other.optimizer == run.optimizer]
        varied = [field for field in labels if len({getattr(other, field) for other in same_optimizer}) > 1]
        return "_".join([run.optimizer, *(f"{labels[field]}{getattr(run, field)}" for field in varied)])

    return {name(run): run for run in runs}


def _plot(results: Sequence[Result], folder: Path) -> None:
    from tf1compat.logs.plotting import plot  # imports Matplotlib, which --help should not wait for

    plot([shown(result.folder / layout.CSV_FILE) for result in results], output=folder / layout.PLOT_FILE)
