"""Settles the race in `tf.group(update, global_step.assign(global_step + 1))`, which BERT and its relatives use.

Nothing orders the increment and the learning rate's read of the step. With few threads, 1.15 ran an `assign_add`
before every such read, and an `assign` just before the last one; with more, either could come first. Today every read
comes first, which shifts a schedule by a step. So the reads are fed. An edge in the graph would not do: fetching the
rate alone would then raise the step.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph import interception, updates
from tf1compat.graph.dependencies import PLACEHOLDERS, has_effects, needed_ops
from tf1compat.graph.execution import Execution
from tf1compat.graph.interception import ByKind, Run
from tf1compat.patching import patch

# An increment, and the reads that race with it, in the order in which they were built.
_Race = tuple[tf.Operation, list[tf.Tensor]]


@dataclass
class _Increments:
    ops: set[tf.Operation] = field(default_factory=set)
    by_kind_of_run: ByKind[_Race | None] = field(default_factory=ByKind)


def install() -> None:
    for method in ("assign", "assign_add"):
        target = f"tensorflow.python.ops.resource_variable_ops:ResourceVariable.{method}"
        patch(target, "a learning rate saw the global step after an increment that raced with it", _noticing)


def _noticing(assign: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(assign)
    def noticed(variable: Any, *args: Any, **kwargs: Any) -> Any:
        result = assign(variable, *args, **kwargs)
        op = getattr(result, "_parent_op", result)
        if isinstance(op, tf.Operation) and _is_global_step(variable, op.graph) and _waits_for_nothing(op):
            _start_observing()
            increments = getattr(op.graph, "_tf1compat_increments", None) or _Increments()
            op.graph._tf1compat_increments = increments
            increments.ops.add(op)
            increments.by_kind_of_run.clear()
        return result

    return noticed


def _is_global_step(variable: Any, graph: tf.Graph) -> bool:
    return any(variable is each for each in graph.get_collection(tf.GraphKeys.GLOBAL_STEP))


def _waits_for_nothing(write: tf.Operation) -> bool:
    """Whether it is an increment whose value can be computed beforehand, with no effect and no feed."""
    sources = set(needed_ops([write])) - {write}
    return updates.is_update(write) and not any(
        has_effects(op) or op.type in PLACEHOLDERS or op._control_flow_context for op in sources
    )


@functools.cache
def _start_observing() -> None:
    interception.add(_observe)


def _observe(run: Run) -> None:
    increments = getattr(run.session.graph, "_tf1compat_increments", None)
    # In a cluster, other workers raise the step too.
    if increments is None or run.session.sess_str:
        return
    if race := increments.by_kind_of_run.of(run, functools.partial(_race_in, increments=increments.ops)):
        increment, reads = race
        step, value = interception.evaluate(run.session, [reads[0], increment.inputs[1]], {})
        if increment.type == "AssignAddVariableOp":
            seen = [step + value] * len(reads)
        else:
            seen = [step] * (len(reads) - 1) + [value]
        run.feeds.update({read.ref(): np.asarray(each) for read, each in zip(reads, seen, strict=True)})


def _race_in(run: Run, increments: set[tf.Operation]) -> _Race | None:
    execution = Execution(run)
    fed, executed = execution.fed, execution.ops
    if len(racing := executed & increments) != 1:
        return None
    (increment,) = racing
    own_sources = set(needed_ops([increment]))
    if any(tensor.name in fed for op in own_sources for tensor in op.outputs):
        return None
    reads = [
        op.outputs[0]
        for op in needed_ops(filter(updates.is_writer, executed - racing), fed, known=own_sources)
        if op.type == "ReadVariableOp" and op.inputs[0] is increment.inputs[0] and not op.control_inputs
    ]
    reads = [read for read in reads if read.graph.is_feedable(read) and all(read is not each for each in run.fetches)]
    return (increment, sorted(reads, key=lambda read: read.op._id)) if reads else None
