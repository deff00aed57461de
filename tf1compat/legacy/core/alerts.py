"""Tells the user of a difference that only some values reach, by looking at those values as the graph runs.

They join the script's own runs as further fetches. No op is added, and none executes that would not have.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops

from tf1compat import origins
from tf1compat.graph import interception
from tf1compat.graph.control_flow import ControlFlow
from tf1compat.graph.execution import Execution
from tf1compat.graph.interception import ByKind, Run
from tf1compat.legacy.differences.difference import Difference

# Given a run and the ops that it executes: the tensors to look at, or none.
Choice = Callable[[Run, set[tf.Operation]], Sequence[tf.Tensor]]


class _Alert(NamedTuple):
    difference: Difference
    place: origins.Place | None
    choose: Choice
    is_reached: Callable[..., Any]


_Checks = list[tuple[_Alert, Sequence[tf.Tensor]]]


@dataclass
class _GraphAlerts:
    waiting: list[_Alert] = field(default_factory=list)
    by_kind_of_run: ByKind[_Checks] = field(default_factory=ByKind)
    control_flow: ControlFlow = field(default_factory=ControlFlow)


def on_values(difference: Difference, tensors: Sequence[Any], is_reached: Callable[..., Any]) -> None:
    """Tells of `difference` at the running line, once `is_reached` is true of the values of `tensors`."""
    if all(isinstance(each, ops.SymbolicTensor) for each in tensors):
        on_chosen_values(difference, tensors[0].graph, lambda *_: tensors, is_reached)
    elif all(isinstance(each, ops.EagerTensor) for each in tensors) and is_reached(*(t.numpy() for t in tensors)):
        difference.tell()


def on_chosen_values(difference: Difference, graph: tf.Graph, choose: Choice, is_reached: Callable[..., Any]) -> None:
    """The same, for tensors that depend on the kind of run."""
    _start_observing()
    # Kept on the graph. A table of ours, even with weak keys, would keep the graph alive through its tensors.
    alerts = graph._tf1compat_alerts = getattr(graph, "_tf1compat_alerts", None) or _GraphAlerts()
    alerts.waiting.append(_Alert(difference, origins.user_place(), choose, is_reached))
    alerts.by_kind_of_run = ByKind()


@functools.cache
def _start_observing() -> None:
    interception.add(_observe)


def _observe(run: Run) -> "_Request | None":
    alerts = getattr(run.session.graph, "_tf1compat_alerts", None)
    # In a cluster, the values would have to cross the network.
    if not (alerts and alerts.waiting) or run.session.sess_str:
        return None
    checks = alerts.by_kind_of_run.of(run, functools.partial(_possible_checks, alerts))
    return _Request(alerts, checks, run) if checks else None


def _possible_checks(alerts: _GraphAlerts, run: Run) -> _Checks:
    execution = Execution(run)

    def is_at_hand(tensor: tf.Tensor) -> bool:
        return tensor.ref() in run.feeds or (execution.computes(tensor) and not alerts.control_flow.enclosing(tensor))

    chosen = [(alert, alert.choose(run, execution.ops)) for alert in alerts.waiting]
    return [(alert, tensors) for alert, tensors in chosen if tensors and all(map(is_at_hand, tensors))]


class _Request:
    tapped = ()

    def __init__(self, alerts: _GraphAlerts, checks: _Checks, run: Run) -> None:
        self._alerts, self._checks, self._feeds = alerts, checks, run.feeds
        self.tensors = [tensor for _, tensors in checks for tensor in tensors if tensor.ref() not in run.feeds]

    def deliver(self, values: Sequence[Any]) -> None:
        fetched = iter(values)
        for alert, tensors in self._checks:
            arrays = [self._feeds[key] if (key := tensor.ref()) in self._feeds else next(fetched) for tensor in tensors]
            if alert.is_reached(*arrays):
                alert.difference.tell(alert.place)
                self._alerts.waiting = [each for each in self._alerts.waiting if each[:2] != alert[:2]]
                self._alerts.by_kind_of_run = ByKind()

    def fail(self, error: tf.errors.OpError) -> None:
        """The script gets the error. Looking at values that the run computes anyway cannot have caused it."""
