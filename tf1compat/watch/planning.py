"""Decides, once for each kind of run, which watched tensors it yields and how to get them."""

import enum
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph import interception, updates
from tf1compat.graph.control_flow import ControlFlow
from tf1compat.graph.dependencies import PLACEHOLDERS
from tf1compat.graph.execution import Execution
from tf1compat.graph.interception import ByKind, Run
from tf1compat.watch.names.selection import Watched
from tf1compat.watch.progress import Progress, StepCount

# A bound for a script that feeds a new shape at every step.
_MAX_TRIALS = 64

# Told each tensor that a run cannot yield, and why.
Refuse = Callable[[Watched, str], None]


class Source(enum.Enum):
    FETCH = enum.auto()  # with the run
    FEED = enum.auto()  # the script supplied it
    READ_AFTER = enum.auto()  # a variable: fetched with the run, it would race with its update
    LOOP = enum.auto()  # tapped, once for each iteration
    BRANCH = enum.auto()  # tapped, if its branch is taken


@dataclass(eq=False)
class Entry:
    """One watched tensor in one plan."""

    watched: Watched
    tensor: tf.Tensor
    source: Source
    is_added: bool = False  # computed only for our sake
    can_be_tried: bool = False  # computing it on its own has no effects

    def __post_init__(self) -> None:
        self.is_large = self.source is Source.LOOP or (self.tensor.shape.num_elements() or 0) > 1


class Harvest:
    """The entries that one run yields, sorted by how it yields them."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.fetched, self.fed, self.read_after = (
            [entry for entry in entries if entry.source is source]
            for source in (Source.FETCH, Source.FEED, Source.READ_AFTER)
        )
        self.in_control_flow = [entry for entry in entries if entry.source in (Source.LOOP, Source.BRANCH)]
        self.tensors = [entry.tensor for entry in self.fetched]
        self.tapped = [entry.tensor for entry in self.in_control_flow]


class Plan:
    """What to record of all runs with the same fetches, targets and fed tensors."""

    def __init__(self, step_count: StepCount | None, entries: list[Entry]) -> None:
        self.step_count = step_count
        self.is_training = step_count is not None
        self._everything = Harvest(entries)
        self._to_try = [entry for entry in entries if entry.can_be_tried]
        self._by_feed_shapes: dict[tuple[tuple[int, ...], ...], Harvest] = {}

    def safe_harvest(self, run: Run, refuse: Refuse) -> Harvest:
        """The entries, less any whose added ops fail on feeds of these shapes and would take the step with them."""
        if not self._to_try:
            return self._everything
        shapes = tuple(map(np.shape, run.feeds.values()))
        if shapes not in self._by_feed_shapes:
            if len(self._by_feed_shapes) >= _MAX_TRIALS:
                return min(self._by_feed_shapes.values(), key=lambda harvest: len(harvest.entries))
            passed = evaluate_apart(run.session, self._to_try, run.feeds, refuse, "computing it on a training batch")
            safe = [entry for entry in self._everything.entries if entry in passed or not entry.can_be_tried]
            self._by_feed_shapes[shapes] = Harvest(safe)
        return self._by_feed_shapes[shapes]


class Planner:
    """Makes and keeps the plans of one session."""

    def __init__(self, graph: tf.Graph, progress: Progress, refuse: Refuse) -> None:
        self._graph = graph
        self._progress = progress
        self._refuse = refuse
        self._control_flow = ControlFlow()
        self._watched: Sequence[Watched] = ()
        self._numeric: list[tuple[Watched, tf.Tensor]] = []
        self._plans: ByKind[Plan] = ByKind()

    def watch(self, watched: Sequence[Watched]) -> None:
        if watched == self._watched:
            return
        self._watched = watched
        self._plans.clear()
        self._numeric = []
        for each in watched:
            tensor = self._graph.get_tensor_by_name(each.tensor.name)
            dtype = tensor.dtype
            if dtype.is_floating or dtype.is_integer or dtype.is_bool:
                self._numeric.append((each, tensor))
            else:
                self._refuse(each, f"its type is {dtype.name}, and only real numbers and booleans can be recorded")

    def plan(self, run: Run) -> Plan:
        return self._plans.of(run, self._make_plan)

    def _make_plan(self, run: Run) -> Plan:
        execution = Execution(run)
        if execution.initializes:
            return Plan(None, [])
        ops, is_training = execution.ops, bool(execution.training_ops)
        # The replicas' runs count as the steps, so the chief records only what they cannot see.
        is_aggregation = not execution.is_replica and any(map(updates.takes_gradient, ops))
        writers = execution.writers if is_training else execution.updating
        written = {variable for op in writers for variable in execution.writers[op]}
        differentiated = updates.differentiated(ops) if is_training else set()
        entries = []
        for watched, tensor in self._numeric:
            if tensor.name in execution.connections:
                self._refuse(watched, "Keras feeds it from another tensor. Watch that one")
            elif run.session.sess_str and self._source_of(tensor) is not Source.FETCH:
                self._refuse(watched, "it is inside a cond or while_loop, which can be looked into only on one machine")
            elif tensor.name in execution.fed:
                entries.append(Entry(watched, tensor, Source.FEED))
            elif watched.is_diagnostic:
                if ops.issuperset(tensor.op.control_inputs):
                    entries.append(Entry(watched, tensor, self._source_of(tensor), is_added=True))
            elif watched.tensor.is_variable:
                variable = updates.variable_behind(tensor)
                is_untrained = is_training and variable not in updates.training_of(self._graph).variables_written
                if (variable in written or is_untrained or execution.is_replica) and not is_aggregation:
                    entries.append(Entry(watched, tensor, Source.READ_AFTER))
            elif tensor.op in ops:
                entries.append(Entry(watched, tensor, self._source_of(tensor)))
            elif is_training and not is_aggregation and self._belongs_here(tensor, differentiated):
                entries.append(Entry(watched, tensor, self._source_of(tensor), is_added=True))
        return Plan(self._progress.count_of(execution) if is_training else None, self._harmless(entries, execution))

    def _source_of(self, tensor: tf.Tensor) -> Source:
        construct = self._control_flow.enclosing(tensor)
        return Source.BRANCH if construct == "cond" else Source.LOOP if construct else Source.FETCH

    def _belongs_here(self, tensor: tf.Tensor, differentiated: set[str]) -> bool:
        """False for what another training op uses, like the generator's loss in a discriminator's step."""
        return tensor.op.name in differentiated or tensor.op.name not in updates.training_of(self._graph).op_names_used

    def _harmless(self, entries: list[Entry], execution: Execution) -> list[Entry]:
        """Leaves out each tensor that the run does not compute, and cannot without harm."""
        added = [entry.tensor for entry in entries if entry.is_added]
        obstacles, with_effects = execution.obstacles(added), execution.with_effects(added)
        kept = []
        for entry in entries:
            if not (op := obstacles.get(entry.tensor.op) if entry.is_added else None):
                may_try = entry.is_added and entry.source is Source.FETCH and not execution.connections
                entry.can_be_tried = may_try and entry.tensor.op not in with_effects
                kept.append(entry)
            elif op.type in PLACEHOLDERS:
                self._refuse(
                    entry.watched, f"it needs the placeholder {op.name}, which the training step does not feed"
                )
            else:
                self._refuse(
                    entry.watched, f"it needs {op.name} ({op.type}), and running that could change the results"
                )
        return kept


def evaluate_apart(
    session: tf.Session, entries: list[Entry], feeds: Mapping[Any, Any], refuse: Refuse, doing: str
) -> dict[Entry, Any]:
    """The values of `entries` from a run of our own. One that fails is refused, and costs the others nothing."""
    try:
        tensors = [entry.tensor for entry in entries]
        return dict(zip(entries, interception.evaluate(session, tensors, feeds), strict=True))
    except tf.errors.OpError as error:
        if len(entries) == 1:
            refuse(entries[0].watched, f"{doing} fails: {_cause_of(error)}")
            return {}
    first, second = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    return evaluate_apart(session, first, feeds, refuse, doing) | evaluate_apart(session, second, feeds, refuse, doing)


def _cause_of(error: tf.errors.OpError) -> str:
    """The runtime's own first line, without the stack that Python wraps it in."""
    original = error.__context__ if isinstance(error.__context__, tf.errors.OpError) else error
    return original.message.strip().partition("\n")[0].rstrip(".")
