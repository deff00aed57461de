"""Counts the steps of each curve, and passes the values that are due to the log."""

import threading
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from tf1compat.logs.curve_log import Sample
from tf1compat.logs.description import Legend
from tf1compat.logs.run_log import RunLog
from tf1compat.watch.progress import Progress


class Curves:
    """Hold `lock` to use it, since sessions may run in several threads."""

    def __init__(self, log: RunLog, every: int, kept_whole: Container[str], before_writing: Callable[[], bool]) -> None:
        self.lock = threading.RLock()
        self.progress = Progress()
        self.description = log.description
        self._log = log
        self._every = every
        self._kept_whole = kept_whole
        self._before_writing = before_writing
        self._steps: dict[bool, dict[str, int]] = {False: {}, True: {}}  # for evaluation or not, by curve

    def describe(self, curve: str, legend: Legend) -> None:
        """Before a curve's first value."""
        self.description.curves.setdefault(curve, legend)
        if legend.watched_as in self._kept_whole:
            self._log.kept_whole.add(curve)

    def is_any_due(self, curves: Iterable[str], is_evaluation: bool = False) -> bool:
        steps = self._steps[is_evaluation]
        return self._every == 1 or any((steps.get(curve, 0) + 1) % self._every == 0 for curve in curves)

    def record(self, values: Iterable[tuple[str, Any, bool]], is_evaluation: bool = False) -> None:
        """Counts a step of each curve, and writes the values that are due and not None."""
        samples = []
        steps = self._steps[is_evaluation]
        for curve, value, is_large in values:
            count = steps[curve] = steps.get(curve, 0) + 1
            if value is not None and count % self._every == 0:
                samples.append((count, curve, value, is_large))
        if samples and self._before_writing():
            self._log.write(samples, self.progress.step if is_evaluation else None)

    def record_at(self, samples: Sequence[Sample]) -> None:
        """Values that bring their own step, and are too rare to thin out."""
        if samples and self._before_writing():
            self._log.write(samples)
