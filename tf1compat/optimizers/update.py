"""The interface between the update rules and the `tf.train` and Keras front ends."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

import tensorflow.compat.v1 as tf

# A function that builds ops and returns them in any nested structure. Its caller sets the control dependencies.
Stage = Callable[[], Any]


class Store(Protocol):
    """Creates an update rule's state variables, zero at first, or returns the existing ones."""

    def slot(self, variable: tf.Variable, name: str) -> tf.Variable:
        """Of the shape and kind of `variable`, and of its `working_dtype`."""

    def scalar_slot(self, variable: tf.Variable, name: str, dtype: tf.DType) -> tf.Variable:
        """A scalar resource variable on the device of `variable`."""

    def shared(self, variables: list[tf.Variable], name: str, dtype: tf.DType) -> tf.Variable:
        """A scalar resource variable for this set of variables."""


@dataclass
class Batch:
    """What one update works on."""

    variables: list[tf.Variable]
    gradients: list[tf.Tensor | tf.IndexedSlices]
    global_step: tf.Variable | None = None
    # Stages to run once the gradients have been used.
    cleanup: dict[str, Stage] = field(default_factory=dict)


@dataclass
class Update:
    """One update, in two forms that have the same effect."""

    # Each group can run in a `Session.run` of its own, since it reads its inputs from the stored state.
    groups: dict[str, Stage]
    # The same work for a single `Session.run`, with neighbouring groups merged.
    fused: list[Stage]
    # Functions of the gradients and of the state before the update. Fetching them changes nothing.
    diagnostics: dict[str, tf.Tensor] = field(default_factory=dict)

    def starting_with(self, op: tf.Operation) -> "Update":
        """The same update, whose first group and single run also include `op`."""
        name, stage = next(iter(self.groups.items()))
        groups = self.groups | {name: lambda: [op, stage()]}
        return Update(groups, [lambda: [op, self.fused[0]()], *self.fused[1:]], self.diagnostics)


def chain(stages: Iterable[Stage], after: Any = (), name: str | None = None) -> tf.Operation:
    """An op that runs the stages in order, each joined to the one before by a control dependency."""
    done = after
    for stage in stages:
        with tf.control_dependencies(_as_dependencies(done)):
            done = stage()
    return tf.group(tf.nest.flatten(done), name=name)


def _as_dependencies(ops: Any) -> list[tf.Operation]:
    flat = [each.values if isinstance(each, tf.IndexedSlices) else each for each in tf.nest.flatten(ops)]
    # One edge from a group is cheaper than an edge from every op to every op.
    return [tf.group(flat)] if flat else []


def when(condition: tf.Tensor, stage: Stage) -> tf.Operation:
    """An op that runs `stage` only if `condition` holds."""

    def run_then(result: tf.Tensor) -> tf.Tensor:
        with tf.control_dependencies([chain([stage])]):
            return tf.identity(result)

    if tf.get_default_graph().building_function:
        return tf.cond(condition, lambda: run_then(condition), lambda: condition).op
    # Not `tf.cond`, which under TensorFlow 2's control flow cannot assign to ref variables.
    skipped, taken = tf.raw_ops.Switch(data=condition, pred=condition)
    with tf.control_dependencies([tf.identity(taken)]):
        done = run_then(taken)
    return tf.raw_ops.Merge(inputs=[skipped, done]).output.op
