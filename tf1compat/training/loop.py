"""One run, from its first step or its last checkpoint to its summary."""

import contextlib
import dataclasses
import math
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import TrainingError
from tf1compat.logs import curves, marks
from tf1compat.logs.description import Description
from tf1compat.training.batches import Batches
from tf1compat.training.data.dataset import Dataset
from tf1compat.training.interruption import Interruption
from tf1compat.training.output.checkpoints import Checkpoints
from tf1compat.training.output.progress import Progress
from tf1compat.training.output.projector import Projector
from tf1compat.training.output.records import Records
from tf1compat.training.output.result import Result, Status
from tf1compat.training.settings import Run, Settings
from tf1compat.training.trainer import Trainer

_EXAMPLES_FOR_FINAL_LOSS = 2_000


def train(run: Run, settings: Settings, data: Dataset, folder: Path, interruption: Interruption) -> Result:
    """Raises OSError when the folder cannot be written."""
    try:
        with tf.Graph().as_default(), tf.Session() as session:
            return _Loop(session, run, settings, data, folder).run(interruption)
    except (MemoryError, tf.errors.ResourceExhaustedError):
        raise TrainingError("out of memory. Try a smaller --batch_size with a larger --block.") from None


class _Loop:
    def __init__(self, session: tf.Session, run: Run, settings: Settings, data: Dataset, folder: Path) -> None:
        self._run, self._data, self._folder = run, data, folder
        batches = Batches(data.train, run)
        self._schedule = settings.schedule(batches.steps_per_epoch)
        self._trainer = Trainer(session, run, data, batches)
        with tf.name_scope("histograms"):
            self._histograms = tf.summary.merge(
                [tf.summary.histogram(each.op.name, each) for each in self._trainer.variables]
            )
        self._projector = Projector(self._trainer, data) if self._trainer.model.fc1 else None
        self._checkpoints = Checkpoints(session, folder)
        self._step = self._checkpoints.restore_or_initialize()
        described = Description(seeds={"train": [run.seed]}, steps_per_epoch=batches.steps_per_epoch)
        described.curves = self._trainer.legends()
        self._records = Records(folder, session.graph, described, kept_steps=self._step)

    def run(self, interruption: Interruption) -> Result:
        with (
            contextlib.closing(self._records),
            contextlib.closing(Progress(self._step, self._schedule.steps)) as progress,
        ):
            if self._step == 0:
                self._begin()
            status = self._take_steps(progress, interruption)
        result = self._result(status)
        result.write()
        return result

    def _begin(self) -> None:
        if self._projector:
            self._projector.describe(self._folder)
        if self._run.tolerance is not None:
            self._records.add_scalars(1, {marks.TOLERANCE: self._run.tolerance})
        self._save()

    def _take_steps(self, progress: Progress, interruption: Interruption) -> Status:
        schedule = self._schedule
        while self._step < schedule.steps:
            values = self._take_step()
            is_interrupted = interruption.signal_number is not None and self._step < schedule.steps
            evaluates = schedule.is_due(self._step, schedule.eval_every)
            saves = is_interrupted or schedule.is_due(self._step, schedule.checkpoint_every)
            if not math.isfinite(values["loss"]):
                return Status.DIVERGED
            # Weights that have diverged are not evaluated or saved. The next step's loss then stops the run.
            if (evaluates or saves) and not self._trainer.is_sound_after(self._step):
                if is_interrupted or self._step == schedule.steps:
                    return Status.DIVERGED
                continue
            if evaluates:
                values |= self._evaluate()
            if saves:
                self._save()
            progress.show(self._step, values)
            if is_interrupted:
                return Status.INTERRUPTED
        return Status.FINISHED

    def _take_step(self) -> dict[str, Any]:
        self._step += 1
        trace = tf.RunMetadata() if self._schedule.is_due(self._step, self._schedule.trace_every) else None
        values = self._trainer.step(self._step, trace)
        self._records.add_scalars(self._step, values)
        if trace is not None:
            self._records.add_trace(self._step, trace)
        return values

    def _evaluate(self) -> dict[str, float]:
        metrics = self._test_metrics()
        self._records.add_scalars(self._step, metrics)
        self._records.add_summary(self._step, self._trainer.session.run(self._histograms))
        return metrics

    def _test_metrics(self) -> dict[str, float]:
        metrics = {} if self._data.test is None else self._trainer.measure(self._data.test)
        return {f"test_{name}": value for name, value in metrics.items()}

    def _save(self) -> None:
        # Flush first, so that a checkpoint never exists without the records that lead up to it.
        self._records.flush()
        if self._projector:
            self._projector.update()
        self._checkpoints.save(self._step)

    def _result(self, status: Status) -> Result:
        measured: dict[str, Any] = {"loss": None}
        if status is not Status.DIVERGED:
            measured = self._trainer.measure(self._data.train.spread(_EXAMPLES_FOR_FINAL_LOSS)) | self._test_metrics()
            measured |= {name: value.squeeze().tolist() for name, value in self._trainer.parameters().items()}
        if self._run.tolerance is not None:
            measured[marks.SWITCH_STEP] = self._switch_steps()
        context = {"data": self._data.source, "variables": [each.op.name for each in self._trainer.variables]}
        if self._data.column_names:
            context["columns"] = list(self._data.column_names)
        return Result(
            self._folder,
            status,
            self._step,
            self._checkpoints.latest_step,
            measured,
            dataclasses.asdict(self._run) | context,
        )

    def _switch_steps(self) -> int | list[int]:
        """From the rows, which also hold the switches from before a resume. 0 stands for none yet."""
        _, found = marks.separate(curves.load(self._records.csv_path, [marks.PANEL, marks.SWITCH_STEP])[0])
        steps = [found.switch_steps.get(index, 0) for index in range(len(self._trainer.variables))]
        return steps[0] if self._run.options.get("variant") == "paper" else steps
