"""Restores the graph walks of tf.contrib.graph_editor, which list the ops before or after others, nearest first."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.graph_editor.selecting import (
    distinct,
    get_consuming_ops,
    get_generating_ops,
    listed,
    make_list_of_op,
    make_list_of_t,
)

__all__ = [
    "ControlOutputs",
    "get_backward_walk_ops",
    "get_forward_walk_ops",
    "get_walks_intersection_ops",
    "get_walks_union_ops",
]

Ops = list[tf.Operation]


class ControlOutputs:
    """For each op, those that have it as a control input."""

    def __init__(self, graph: tf.Graph) -> None:
        self.graph = graph
        self.update()

    def update(self) -> "ControlOutputs":
        self._followers = defaultdict(list)
        for op in self.graph.get_operations():
            for earlier in op.control_inputs:
                self._followers[earlier].append(op)
        return self

    def get(self, op: tf.Operation) -> Any:
        return self._followers.get(op, ())

    def get_all(self) -> dict[tf.Operation, Ops]:
        return dict(self._followers)


def get_forward_walk_ops(
    seed_ops: Any,
    inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Any = None,
    stop_at_ts: Any = (),
    control_outputs: ControlOutputs | None = None,
) -> Ops:
    stops = set(map(id, make_list_of_t(stop_at_ts)))
    followers = control_outputs and control_outputs.update()

    def later(op: tf.Operation) -> Ops:
        readers = [reader for tensor in op.outputs if id(tensor) not in stops for reader in tensor.consumers()]
        return [*readers, *(followers.get(op) if followers else ())]

    return _walk(_seed_ops(seed_ops, get_consuming_ops), later, inclusive, within_ops, within_ops_fn)


def get_backward_walk_ops(
    seed_ops: Any,
    inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Any = None,
    stop_at_ts: Any = (),
    control_inputs: bool = False,
) -> Ops:
    stops = set(map(id, make_list_of_t(stop_at_ts)))

    def earlier(op: tf.Operation) -> Ops:
        sources = [tensor.op for tensor in op.inputs if id(tensor) not in stops]
        return [*sources, *(op.control_inputs if control_inputs else ())]

    return _walk(_seed_ops(seed_ops, get_generating_ops), earlier, inclusive, within_ops, within_ops_fn)


def _seed_ops(seeds: Any, ops_of: Callable[[Any], Ops]) -> Ops:
    seeds = listed(seeds)
    return ops_of(seeds) if seeds and isinstance(seeds[0], tf.Tensor) else make_list_of_op(seeds, allow_graph=False)


def _walk(
    starts: Ops, neighbours: Callable[[Any], Iterable[Any]], inclusive: bool, within_ops: Any, within_ops_fn: Any
) -> Ops:
    allowed = set(make_list_of_op(within_ops, allow_graph=False)) if within_ops else None
    found = [op for op in distinct(starts) if allowed is None or op in allowed]
    seen, start_count = set(found), len(found)
    for op in found:  # A breadth-first search: the list grows during the loop.
        for other in neighbours(op):
            if (
                other not in seen
                and (allowed is None or other in allowed)
                and (not within_ops_fn or within_ops_fn(other))
            ):
                seen.add(other)
                found.append(other)
    return found if inclusive else found[start_count:]


def _two_way_walk(combine: Callable[[Ops, Ops], Ops]) -> Callable[..., Ops]:
    def walk_both_ways(
        forward_seed_ops: Any,
        backward_seed_ops: Any,
        forward_inclusive: bool = True,
        backward_inclusive: bool = True,
        within_ops: Any = None,
        within_ops_fn: Any = None,
        control_inputs: bool = False,
        control_outputs: ControlOutputs | None = None,
        control_ios: ControlOutputs | None = None,
    ) -> Ops:
        limits = within_ops, within_ops_fn, ()
        return combine(
            get_forward_walk_ops(forward_seed_ops, forward_inclusive, *limits, control_ios or control_outputs),
            get_backward_walk_ops(backward_seed_ops, backward_inclusive, *limits, bool(control_ios or control_inputs)),
        )

    return walk_both_ways


def _intersection(forward: Ops, backward: Ops) -> Ops:
    return list(filter(set(backward).__contains__, forward))


get_walks_intersection_ops = _two_way_walk(_intersection)
get_walks_union_ops = _two_way_walk(lambda forward, backward: distinct(forward + backward))
