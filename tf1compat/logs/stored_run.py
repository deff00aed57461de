"""One run's stored curves as plots and tables show them: with labels, and on the steps of the training."""

import bisect
import math
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tf1compat.logs import description, layout, reading
from tf1compat.logs.rows import Row

_PARTS = re.compile(rf"(.+?)(?:/(\d{{1,18}}))?(?:/({'|'.join(layout.STATISTICS)}))?", re.DOTALL)
_POOLED_BY = {"min": min, "max": max}


class Parts(NamedTuple):
    """`w/3/mean` is the statistic `mean` of member 3 in the panel `w`. A member of `grad_norm` is a variable's name."""

    panel: str
    member: int | str | None
    statistic: str | None

    @property
    def tensor(self) -> str:
        return self.panel if self.member is None else f"{self.panel}/{self.member}"


def parts_of(name: str) -> Parts:
    panel, _, variable = name.partition("/")
    if panel in layout.BY_VARIABLE and variable and not re.fullmatch(r"\d+(/\w+)?|mean|std|min|max", variable):
        return Parts(panel, variable, None)
    parts = _PARTS.fullmatch(name)
    return Parts(parts[1], int(parts[2]) if parts[2] else None, parts[3]) if parts else Parts(name, None, None)


class StoredRun:
    def __init__(self, path: Path) -> None:
        self.path = path
        is_ours = path.name == layout.CSV_FILE
        self._is_evaluation = is_ours and _is_evaluation(path.absolute().parent)
        self._folder = path.absolute().parent.parent if self._is_evaluation else path.parent
        self.description = description.read(self._folder) if is_ours else description.Description()
        self._labels = _distinct_labels(self.description)

    def label(self, name: str) -> str | None:
        """What tells this curve from the other members of its name, if the run recorded that."""
        parts = parts_of(name)
        return parts.member if isinstance(parts.member, str) else self._labels.get(parts.tensor)

    def rows(self) -> Iterator[Row]:
        rows = reading.read_rows(self.path)
        evaluated = {name for name, legend in self.description.curves.items() if legend.evaluation}
        steps_file = self._folder / layout.EVALUATION_FOLDER / layout.TRAINING_STEPS_FILE
        if not ((self._is_evaluation or evaluated) and steps_file.is_file()):
            return rows
        marks = (row for row in reading.read_rows(steps_file) if self._is_evaluation or row.name in evaluated)
        return _on_training_steps(rows, marks)


def _is_evaluation(folder: Path) -> bool:
    """Not a log folder that the user happened to call `eval`, which has a description of its own."""
    return folder.name == layout.EVALUATION_FOLDER and not (folder / layout.DESCRIPTION_FILE).exists()


def _distinct_labels(described: description.Description) -> dict[str, str]:
    members = {name: parts for name in described.curves if isinstance((parts := parts_of(name)).member, int)}
    labels = {name: described.curves[name].label for name in members}
    counts = Counter((members[name].panel, label) for name, label in labels.items())
    return {
        name: label if counts[members[name].panel, label] == 1 else f"{label} #{members[name].member}"
        for name, label in labels.items()
        if label != name
    }


def _on_training_steps(rows: Iterable[Row], marks: Iterable[Row]) -> Iterator[Row]:
    """A mark gives the training step of a curve's rows from its own step on. Rows that share one are pooled."""
    firsts: dict[str, array[int]] = {}
    training_steps: dict[str, array[float]] = {}
    for step, name, training_step in marks:
        firsts.setdefault(name, array("q")).append(step)
        training_steps.setdefault(name, array("d")).append(training_step)
    pools: dict[str, _Pool] = {}
    for row in rows:
        tensor = row.name if row.name in firsts else row.name.rpartition("/")[0]
        if tensor not in firsts or (tensor != row.name and parts_of(row.name).statistic is None):
            yield row
            continue
        position = bisect.bisect_right(firsts[tensor], row.step)
        step = int(training_steps[tensor][position - 1]) if position else 0
        if (pool := pools.get(row.name)) and pool.step == step:
            pool.add(row.value)
            continue
        if pool:
            yield pool.row()
        pools[row.name] = _Pool(step, row)
    yield from (pool.row() for pool in pools.values())


class _Pool:
    """The batches of one evaluation: their mean, or for `/min` and `/max` their extreme."""

    def __init__(self, step: int, first: Row) -> None:
        self.step, self._name, self._value, self._count = step, first.name, first.value, 1
        self._extreme = _POOLED_BY.get(first.name.rpartition("/")[2])

    def add(self, value: float) -> None:
        self._count += 1
        if self._extreme and not (math.isnan(value) or math.isnan(self._value)):
            self._value = self._extreme(self._value, value)
        else:  # a sum also passes on a NaN, which `min` and `max` could drop
            self._value += value

    def row(self) -> Row:
        return Row(self.step, self._name, self._value if self._extreme else self._value / self._count)
