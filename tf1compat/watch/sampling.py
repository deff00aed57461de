"""Takes the watched values out of each run."""

import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph.dependencies import needed_ops
from tf1compat.graph.execution import Execution
from tf1compat.graph.interception import Run
from tf1compat.logs.description import Legend
from tf1compat.messages import say
from tf1compat.watch.curves import Curves
from tf1compat.watch.labels import Labels, source_of
from tf1compat.watch.names.selection import Selection
from tf1compat.watch.notes import Notes
from tf1compat.watch.planning import Entry, Harvest, Plan, Planner, Source, evaluate_apart
from tf1compat.watch.safety import Fuse

# A graph counts as built at its first training run or, in a script that does not train, after this many others.
_RUNS_OF_A_BUILT_GRAPH = 100


@dataclass
class _SessionState:
    planner: Planner
    labels: Labels | None = None
    resolved_at: tuple[int, int] | None = None  # the graph's version and the selection's revision
    can_train: bool = False  # a graph without variables has no training to keep its values apart from
    runs_until_built: int = _RUNS_OF_A_BUILT_GRAPH


class Sampler:
    """An observer of runs; see `interception`. Sessions may run in several threads."""

    def __init__(self, selection: Selection, notes: Notes, curves: Curves, fuse: Fuse) -> None:
        self.fuse = fuse
        self.last_graph: Callable[[], tf.Graph | None] | None = None
        self._selection = selection
        self._notes = notes
        self._curves = curves
        self._sessions: weakref.WeakKeyDictionary[tf.Session, _SessionState] = weakref.WeakKeyDictionary()

    def __call__(self, run: Run) -> "_Step | None":
        if self.fuse.is_blown:
            return None
        with self.fuse, self._curves.lock:
            state = self._state(run.session)
            plan = state.planner.plan(run)
            if state.runs_until_built:
                state.runs_until_built = 0 if plan.is_training else state.runs_until_built - 1
                if not state.runs_until_built:
                    self._notes.graph_is_built(run.session.graph)
            harvest = plan.safe_harvest(run, self._notes.refuse)
            if not (harvest.entries or plan.is_training):
                return None
            is_evaluation = state.can_train and not plan.is_training
            curves = (entry.watched.curve or self._start_curve(entry, state) for entry in harvest.entries)
            return _Step(self, run, state, plan, harvest, self._curves.is_any_due(curves, is_evaluation), is_evaluation)
        return None

    def record(self, step: "_Step", values: Sequence[Any]) -> None:
        """Counts the step for each of its entries, and writes those of their `values` that are due and not None."""
        with self._curves.lock:
            if step.plan.step_count:
                self._curves.progress.advance(step.plan.step_count)
            named = []
            for entry, value in zip(step.harvest.entries, values, strict=True):
                watched = entry.watched
                if not watched.has_values:
                    watched.has_values = value is not None or not step.is_due
                    if entry in step.harvest.in_control_flow:
                        self._notes.branch_not_taken(watched)
                named.append((watched.curve or self._start_curve(entry, step.state), value, entry.is_large))
            self._curves.record(named, step.is_evaluation)

    def read_variables(self, session: tf.Session, entries: list[Entry]) -> dict[Entry, Any]:
        return evaluate_apart(session, entries, {}, self._notes.refuse, "reading it")

    def _start_curve(self, entry: Entry, state: _SessionState) -> str:
        watched, graph = entry.watched, entry.tensor.graph
        self._selection.name_curve(watched)
        self._notes.first_value(watched)
        if state.labels is None or state.labels.graph_version != graph.version:
            state.labels = Labels(graph)
        curve = str(watched.curve)
        source = watched.origin if watched.is_python_name else source_of(entry.tensor.op)
        self._curves.describe(curve, Legend(state.labels.of(entry.tensor) or curve, source, watched.asked_as))
        return curve

    def _state(self, session: tf.Session) -> _SessionState:
        graph = session.graph
        state = self._sessions.get(session)
        if state is None:
            state = self._sessions[session] = _SessionState(Planner(graph, self._curves.progress, self._notes.refuse))
            self.last_graph = weakref.ref(graph)
        now = graph.version, self._selection.revision
        if state.resolved_at != now:
            state.resolved_at = now
            if graph.seed is not None:
                self._curves.description.add_seed("tensorflow", graph.seed)
            state.planner.watch(self._selection.resolve(graph))
            state.can_train = bool(graph.get_collection(tf.GraphKeys.GLOBAL_VARIABLES))
        return state


@dataclass
class _Step:
    """What the sampler wants of one run."""

    sampler: Sampler
    run: Run
    state: _SessionState
    plan: Plan
    harvest: Harvest
    is_due: bool
    is_evaluation: bool

    @property
    def tensors(self) -> Sequence[tf.Tensor]:
        return self.harvest.tensors if self.is_due else ()

    @property
    def tapped(self) -> Sequence[tf.Tensor]:
        return self.harvest.tapped if self.is_due else ()

    def deliver(self, values: Sequence[Any]) -> None:
        with self.sampler.fuse:
            is_complete = len(values) == len(self.harvest.entries) and not self.harvest.tapped
            self.sampler.record(self, values if is_complete else self._completed(values))

    def fail(self, error: tf.errors.OpError) -> None:
        # The step may have half happened, so it cannot be run again without us.
        added = [entry for entry in self.harvest.entries if entry.is_added and self.is_due]
        if not added or "{{node " not in error.message:
            return
        execution = Execution(self.run)
        for entry in added:
            own = set(needed_ops([entry.tensor.op], execution.fed, known=execution.ops))
            execution.ops |= own
            if any(f"{{{{node {op.name}}}}}" in error.message for op in own):
                say(f"the error below comes from computing {entry.watched.stem}. Watch something else to avoid it.")
                return

    def _completed(self, fetched_values: Sequence[Any]) -> list[Any]:
        """A value for each entry, or None."""
        found: dict[Entry, Any] = {}
        if self.is_due:
            found.update(zip(self.harvest.fetched, fetched_values, strict=False))
            taps = zip(self.harvest.in_control_flow, fetched_values[len(self.harvest.fetched) :], strict=True)
            found.update((entry, _joined(entry, arrays)) for entry, arrays in taps if arrays)
            found.update((entry, np.asarray(self.run.feeds[entry.tensor.ref()])) for entry in self.harvest.fed)
            if self.harvest.read_after:
                found.update(self.sampler.read_variables(self.run.session, self.harvest.read_after))
        return [found.get(entry) for entry in self.harvest.entries]


def _joined(entry: Entry, arrays: list[np.ndarray]) -> np.ndarray | list[np.ndarray]:
    """A loop's iterations become the first axis, if they have one shape."""
    if entry.source is Source.BRANCH:
        return arrays[0]
    return np.stack(arrays) if len({array.shape for array in arrays}) == 1 else arrays
