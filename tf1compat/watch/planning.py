"""Decides, once for each kind of run, which watched tensors it yields and how to get them."""

import enum
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph import interception, updates
from tf1compat.graph.control_flow import ControlFlow
from tf1compat.graph.dependencies import PLACEHOLDERS, has_effects, needed_ops
from tf1compat.graph.interception import Run
from tf1compat.watch.names.selection import Watched

# Bounds for a script that makes a new op, or feeds a new shape, at every step.
_MAX_PLANS = 256
_MAX_TRIALS = 64

# Told each tensor that a run cannot yield, and why.
Refuse = Callable[[Watched, str], None]


class Source(enum.Enum):
    FETCH = enum.auto()  # with the run
    FEED = enum.auto()  # the script supplied it
    READ_AFTER = enum.auto()  # a variable: fetched with the run, it would race with its update


@dataclass(eq=False)
class Entry:
    """One watched tensor in one plan."""

    watched: Watched
    tensor: tf.Tensor
    source: Source
    added_ops: set[tf.Operation] = field(default_factory=set)  # executed only for our sake
    can_be_tried: bool = False  # computing it on its own has no effects

    def __post_init__(self) -> None:
        self.is_large = (self.tensor.shape.num_elements() or 0) > 1


class Harvest:
    """The entries that one run yields, sorted by how it yields them."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.fetched, self.fed, self.read_after = (
            [entry for entry in entries if entry.source is source]
            for source in (Source.FETCH, Source.FEED, Source.READ_AFTER)
        )
        self.tensors = [entry.tensor for entry in self.fetched]


class Plan:
    """What to record of all runs with the same fetches, targets and fed tensors."""

    def __init__(self, is_training: bool, entries: list[Entry]) -> None:
        self.is_training = is_training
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

    def __init__(self, graph: tf.Graph, refuse: Refuse) -> None:
        self._graph = graph
        self._refuse = refuse
        self._control_flow = ControlFlow()
        self._training: updates.Training | None = None
        self._watched: Sequence[Watched] = ()
        self._fetchable: list[tuple[Watched, tf.Tensor]] = []
        self._plans: dict[tuple[int, ...], Plan] = {}

    def watch(self, watched: Sequence[Watched]) -> None:
        if watched == self._watched:
            return
        self._watched = watched
        self._plans.clear()
        self._fetchable = []
        for each in watched:
            tensor = self._graph.get_tensor_by_name(each.tensor.name)
            if reason := self._why_unfetchable(tensor):
                self._refuse(each, reason)
            else:
                self._fetchable.append((each, tensor))

    def plan(self, run: Run) -> Plan:
        # The graph keeps its ops and tensors alive, so their ids are stable. A feed's key hashes to its tensor's id.
        key = (*map(id, run.fetches), *map(id, run.targets), 0, *map(hash, run.feeds), *map(id, run.connected))
        plan = self._plans.get(key)
        if plan is None:
            if len(self._plans) >= _MAX_PLANS:
                self._plans.clear()
            fed = [*(feed.deref() for feed in run.feeds), *run.connected]
            plan = self._plans[key] = self._make_plan(run, {tensor.name for tensor in fed})
        return plan

    def _why_unfetchable(self, tensor: tf.Tensor) -> str | None:
        dtype = tensor.dtype
        if not (dtype.is_floating or dtype.is_integer or dtype.is_bool):
            return f"its type is {dtype.name}, and only real numbers and booleans can be recorded"
        construct = self._control_flow.enclosing(tensor)
        if construct == "cond":
            return "it is inside a cond, so a run may not compute it. Watch the cond's result"
        if construct:
            return "it is inside a while_loop, so it has no single value in a run. Watch the loop's result"
        return None

    def _make_plan(self, run: Run, fed: set[str]) -> Plan:
        ops = set(needed_ops([*run.targets, *(tensor.op for tensor in run.fetches)], fed))
        writers = {op: written for op in ops if (written := updates.variables_written(op))}
        if writers and not updates.initializers(self._graph).isdisjoint(writers):
            return Plan(False, [])
        updating = [op for op in writers if updates.is_update(op)]
        is_replica = any(map(updates.sends_gradient, ops))
        is_training = is_replica or (bool(updating) and not self._graph_training().ops.isdisjoint(updating))
        # The replicas' runs count as the steps, so the chief records only what they cannot see.
        is_aggregation = not is_replica and any(map(updates.takes_gradient, ops))
        written = {variable for op in (writers if is_training else updating) for variable in writers[op]}
        differentiated = updates.differentiated(ops) if is_training else set()
        connected = {tensor.name for tensor in run.connected}
        entries = []
        for watched, tensor in self._fetchable:
            if tensor.name in connected:
                self._refuse(watched, "Keras feeds it from another tensor. Watch that one")
            elif tensor.name in fed:
                entries.append(Entry(watched, tensor, Source.FEED))
            elif watched.is_diagnostic:
                if ops.issuperset(tensor.op.control_inputs):
                    entries += self._added(watched, tensor, ops, fed, may_try=not connected)
            elif watched.tensor.is_variable:
                variable = updates.variable_behind(tensor)
                is_untrained = is_training and variable not in self._graph_training().variables_written
                if (variable in written or is_untrained or is_replica) and not is_aggregation:
                    entries.append(Entry(watched, tensor, Source.READ_AFTER))
            elif tensor.op in ops:
                entries.append(Entry(watched, tensor, Source.FETCH))
            elif is_training and not is_aggregation and self._belongs_here(tensor, differentiated):
                entries += self._added(watched, tensor, ops, fed, may_try=not connected)
        return Plan(is_training, entries)

    def _belongs_here(self, tensor: tf.Tensor, differentiated: set[str]) -> bool:
        """False for what another training op uses, like the generator's loss in a discriminator's step."""
        return tensor.op.name in differentiated or tensor.op.name not in self._graph_training().op_names_used

    def _added(
        self, watched: Watched, tensor: tf.Tensor, ops: set[tf.Operation], fed: set[str], may_try: bool
    ) -> list[Entry]:
        """An entry for a tensor that the run does not compute, if it can do so harmlessly."""
        added = set()
        for op in needed_ops([tensor.op], fed, known=ops):
            if op.type in PLACEHOLDERS:
                self._refuse(watched, f"it needs the placeholder {op.name}, which the training step does not feed")
                return []
            if has_effects(op):
                self._refuse(watched, f"it needs {op.name} ({op.type}), and running that could change the results")
                return []
            added.add(op)
        can_be_tried = may_try and not any(map(has_effects, needed_ops([tensor.op], fed)))
        return [Entry(watched, tensor, Source.FETCH, added, can_be_tried)]

    def _graph_training(self) -> updates.Training:
        if self._training is None or self._training.graph_version != self._graph.version:
            self._training = updates.Training(self._graph)
        return self._training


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
    values: dict[Entry, Any] = {}
    for entry in entries:
        values |= evaluate_apart(session, [entry], feeds, refuse, doing)
    return values


def _cause_of(error: tf.errors.OpError) -> str:
    """The runtime's own first line, without the stack that Python wraps it in."""
    original = error.__context__ if isinstance(error.__context__, tf.errors.OpError) else error
    return original.message.strip().partition("\n")[0].rstrip(".")
