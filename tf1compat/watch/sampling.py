"""Takes the watched values out of each run, and counts the steps of each curve."""

import threading
import weakref
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.messages import say
from tf1compat.watch.graph.interception import Run
from tf1compat.watch.graph.planning import Entry, Planner, Source, evaluate_apart
from tf1compat.watch.logs.curve_log import Sample
from tf1compat.watch.names.selection import Selection, Watched
from tf1compat.watch.notes import Notes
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
        self._steps: Counter[tuple[str, bool]] = Counter()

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
            entries = plan.safe_entries(run, self._notes.refuse)
            if not entries:
                return None
            is_evaluation = state.can_train and not plan.is_training
            is_due = self._every == 1 or any(
                (self._steps[self._label(entry.watched), is_evaluation] + 1) % self._every == 0 for entry in entries
            )
            return _Step(self, run, entries, is_due, is_evaluation)
        return None

    def record(self, step: "_Step", values: dict[Entry, Any]) -> None:
        """Counts the step for each of its tensors, and writes the values that are due."""
        with self._lock:
            samples = []
            for entry in step.entries:
                key = self._label(entry.watched), step.is_evaluation
                count = self._steps[key] = self._steps[key] + 1
                if count % self._every == 0 and entry in values:
                    samples.append((count, key[0], np.asarray(values[entry]), entry.is_large))
            if samples:
                self._write(samples, step.is_evaluation)

    def read_variables(self, session: tf.Session, entries: list[Entry]) -> dict[Entry, Any]:
        return evaluate_apart(session, entries, {}, self._notes.refuse, "reading it")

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
    entries: list[Entry]
    is_due: bool
    is_evaluation: bool

    def __post_init__(self) -> None:
        self._fetched = self._due(Source.FETCH)
        self.tensors = [entry.tensor for entry in self._fetched]

    def deliver(self, values: Sequence[Any]) -> None:
        with self.sampler.fuse:
            found = dict(zip(self._fetched, values, strict=True))
            for entry in self._due(Source.FEED):
                found[entry] = self.run.feeds[entry.tensor.ref()]
            if variables := self._due(Source.READ_AFTER):
                found.update(self.sampler.read_variables(self.run.session, variables))
            self.sampler.record(self, found)

    def fail(self, error: tf.errors.OpError) -> None:
        # The step may have half happened, so it cannot be run again without us.
        for entry in self._fetched:
            if any(f"{{{{node {op.name}}}}}" in error.message for op in entry.added_ops):
                say(f"the error below comes from computing {entry.watched.stem}. Watch something else to avoid it.")
                return

    def _due(self, source: Source) -> list[Entry]:
        return [entry for entry in self.entries if entry.source is source] if self.is_due else []
