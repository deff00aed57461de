"""An update as separate ops, with gradients accumulated over micro-batches."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.update import Batch, Store, Update, chain


@dataclass(frozen=True)
class Plan:
    """Run `accumulate` once a micro-batch. After `block` of them, run `apply`, or else each of `groups` in turn."""

    accumulate: tf.Operation
    # One run each, in this order. They do not wait for one another, so in one run they would race.
    groups: dict[str, tf.Operation]
    apply: tf.Operation
    block: int
    # How many micro-batches are in the accumulators: tells a resumed script where in the block it stopped.
    accumulated: tf.Variable
    diagnostics: dict[str, tf.Tensor]


def build_plan(batch: Batch, block: int, store: Store, build_update: Callable[[Batch], Update]) -> Plan:
    accumulated = store.shared(batch.variables, "accumulated", tf.int64)
    sums = [store.slot(variable, "accumulator") for variable in batch.variables]

    def add() -> list[tf.Operation]:
        writes = [variables.increment(accumulated)]
        for total, gradient in zip(sums, batch.gradients, strict=True):
            with variables.beside(total):
                writes.append(variables.increment(total, variables.dense_gradient(gradient, total) / block))
        return writes

    def clear() -> list[tf.Operation]:
        writes = [variables.assign(accumulated, 0)]
        for total in sums:
            with variables.beside(total):
                writes.append(variables.assign(total, tf.zeros_like(variables.first_copy(total))))
        return writes

    means = [variables.read(total) for total in sums]
    update = build_update(replace(batch, gradients=means, cleanup={"clear_gradients": clear}))
    return Plan(
        # Waiting for every gradient keeps a failed run, as at the end of the data, from counting in part.
        accumulate=chain([add], after=batch.gradients, name="accumulate"),
        groups={name: chain([stage], name=name) for name, stage in update.groups.items()},
        apply=chain(update.fused, name="apply_all"),
        block=block,
        accumulated=accumulated,
        diagnostics=update.diagnostics,
    )
