"""Counts the steps of the training, by which evaluations and NaNs are dated."""

import weakref
from collections.abc import Hashable
from dataclasses import dataclass

from tf1compat.graph.execution import Execution
from tf1compat.watch.names import lineage


@dataclass
class StepCount:
    value: int = 0


class Progress:
    """Each training op has a count of its own, as a GAN's two do. The step is that of the one that ran last."""

    def __init__(self) -> None:
        self._counts: dict[Hashable, StepCount] = {}
        self._last = StepCount()

    @property
    def step(self) -> int:
        return self._last.value

    def count_of(self, execution: Execution) -> StepCount:
        names = frozenset(op.name for op in execution.training_ops)
        return self._counts.setdefault((model_of(execution), names), StepCount())

    def advance(self, count: StepCount) -> None:
        count.value += 1
        self._last = count


def model_of(execution: Execution) -> Hashable:
    """The same for all the graphs of one Estimator."""
    return lineage.running_model() or weakref.ref(execution.graph)
