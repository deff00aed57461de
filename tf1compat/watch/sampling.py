"""Takes the watched values out of each run, and counts the steps of each curve."""

import threading
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph.interception import Run
from tf1compat.logs.curve_log import Sample
from tf1compat.messages import say
from tf1compat.watch.names.selection import Selection, Watched
from tf1compat.watch.notes import Notes
from tf1compat.watch.planning import Entry, Harvest, Planner, evaluate_apart
from tf1compat.watch.safety import Fuse

# Given the samples of one run, and whether that was an evaluation.
Write = Callable[[Sequence[Sample], bool], None]

# A graph counts as built at its first training run or, in a script that does not train, after this many others.
_RUNS_OF_A_BUILT_GRAPH = 100


@dataclass
class _SessionState:
    planner: Planner
    resolved_at: tuple[int, int] | None = None  # the graph's version and the selection's revision
    can_train: bool = False  # a graph without variables has no training to keep its values apart from
    runs_until_built: int = _RUNS_OF_A_BUILT_GRAPH


class Sampler:
    """An observer of runs; see `interception`. Sessions may run in several threads."""

    def __init__(self, selection: Selection, notes: Notes, every: int, write: Write, fuse: Fuse) -> None:
        self.fuse = fuse
        self.last_graph: Callable[[], tf.Graph | None] | None = None
        self._selection = selection
        self._notes = notes
        self._every = every
        self._write = write
        self._lock = threading.RLock()
        self._sessions: weakref.WeakKeyDictionary[tf.Session, _SessionState] = weakref.WeakKeyDictionary()
        self._steps: dict[bool, dict[str, int]] = {False: {}, True: {}}  # for evaluation or not, by label

    def __call__(self, run: Run) -> "_Step | None":
        if self.fuse.is_blown:
            return None
        with self.fuse, self._lock:
            state = self._state(run.session)
            plan = state.planner.plan(run)
            if state.runs_until_built:
                state.runs_until_built = 0 if plan.is_training else state.runs_until_built - 1
                if not state.runs_until_built:
                    self._notes.graph_is_built(run.session.graph)
            harvest = plan.safe_harvest(run, self._notes.refuse)
            if not harvest.entries:
                return None
            is_evaluation = state.can_train and not plan.is_training
            return _Step(self, run, harvest, self._every == 1 or self._is_due(harvest, is_evaluation), is_evaluation)
        return None

    def record(self, step: "_Step", values: Sequence[Any]) -> None:
        """Counts the step for each of its entries, and writes those of their `values` that are due and not None."""
        with self._lock:
            samples = []
            steps = self._steps[step.is_evaluation]
            for entry, value in zip(step.harvest.entries, values, strict=True):
                label = entry.watched.label or self._label(entry.watched)
                count = steps[label] = steps.get(label, 0) + 1
                if value is not None and count % self._every == 0:
                    samples.append((count, label, value, entry.is_large))
            if samples:
                self._write(samples, step.is_evaluation)

    def read_variables(self, session: tf.Session, entries: list[Entry]) -> dict[Entry, Any]:
        return evaluate_apart(session, entries, {}, self._notes.refuse, "reading it")

    def _is_due(self, harvest: Harvest, is_evaluation: bool) -> bool:
        steps = self._steps[is_evaluation]
        return any((steps.get(self._label(entry.watched), 0) + 1) % self._every == 0 for entry in harvest.entries)

    def _label(self, watched: Watched) -> str:
        if watched.label is None:
            self._selection.fix_label(watched)
            self._notes.first_value(watched)
        return str(watched.label)

    def _state(self, session: tf.Session) -> _SessionState:
        graph = session.graph
        state = self._sessions.get(session)
        if state is None:
            state = self._sessions[session] = _SessionState(Planner(graph, self._notes.refuse))
            self.last_graph = weakref.ref(graph)
        now = graph.version, self._selection.revision
        if state.resolved_at != now:
            state.resolved_at = now
            state.planner.watch(self._selection.resolve(graph))
            state.can_train = bool(graph.get_collection(tf.GraphKeys.GLOBAL_VARIABLES))
        return state


@dataclass
class _Step:
    """What the sampler wants of one run."""

    sampler: Sampler
    run: Run
    harvest: Harvest
    is_due: bool
    is_evaluation: bool

    @property
    def tensors(self) -> Sequence[tf.Tensor]:
        return self.harvest.tensors if self.is_due else ()

    def deliver(self, values: Sequence[Any]) -> None:
        with self.sampler.fuse:
            is_complete = len(values) == len(self.harvest.entries)
            self.sampler.record(self, values if is_complete else self._completed(values))

    def fail(self, error: tf.errors.OpError) -> None:
        # The step may have half happened, so it cannot be run again without us.
        for entry in self.harvest.fetched if self.is_due else ():
            if any(f"{{{{node {op.name}}}}}" in error.message for op in entry.added_ops):
                say(f"the error below comes from computing {entry.watched.stem}. Watch something else to avoid it.")
                return

    def _completed(self, fetched_values: Sequence[Any]) -> list[Any]:
        """A value for each entry, or None."""
        found: dict[Entry, Any] = {}
        if self.is_due:
            found.update(zip(self.harvest.fetched, fetched_values, strict=True))
            found.update((entry, np.asarray(self.run.feeds[entry.tensor.ref()])) for entry in self.harvest.fed)
            if self.harvest.read_after:
                found.update(self.sampler.read_variables(self.run.session, self.harvest.read_after))
        return [found.get(entry) for entry in self.harvest.entries]
