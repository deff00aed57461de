"""What one kind of run executes and writes."""

import functools
from collections import defaultdict
from collections.abc import Callable, Container, Iterable

import tensorflow.compat.v1 as tf

from tf1compat.graph import updates
from tf1compat.graph.dependencies import PLACEHOLDERS, has_effects, needed_ops
from tf1compat.graph.interception import Run


class Execution:
    """Holds for all runs of one `Run.kind`."""

    def __init__(self, run: Run) -> None:
        self.graph = run.session.graph
        self.connections = run.connections
        self.fed = {key.deref().name for key in run.feeds} | self.connections.keys()
        self.ops = set(needed_ops(run.roots, self.fed))

    @functools.cached_property
    def writers(self) -> dict[tf.Operation, set[tf.Operation]]:
        """The ops that write variables, in the order in which they were built, each with those variables."""
        found = [(op, written) for op in self.ops if (written := updates.variables_written(op))]
        return dict(sorted(found, key=lambda pair: pair[0]._id))

    @functools.cached_property
    def initializes(self) -> bool:
        return bool(self.writers) and not updates.initializers(self.graph).isdisjoint(self.writers)

    @functools.cached_property
    def updating(self) -> list[tf.Operation]:
        return [] if self.initializes else list(filter(updates.is_update, self.writers))

    @functools.cached_property
    def is_replica(self) -> bool:
        return any(map(updates.sends_gradient, self.ops))

    @functools.cached_property
    def training_ops(self) -> frozenset[tf.Operation]:
        """Empty for an evaluation. Runs that share these are steps of the same training."""
        if self.is_replica and not self.initializes:
            return frozenset(filter(updates.sends_gradient, self.ops))
        return frozenset(updates.training_of(self.graph).ops.intersection(self.updating) if self.updating else ())

    def computes(self, tensor: tf.Tensor) -> bool:
        return tensor.op in self.ops and tensor.name not in self.fed

    def obstacles(self, tensors: Iterable[tf.Tensor]) -> dict[tf.Operation, tf.Operation]:
        """What keeps the run from also computing these, by their ops: an unfed placeholder, or an op with effects."""
        added = needed_ops((tensor.op for tensor in tensors), self.fed, known=self.ops)
        return self._downstream(added, lambda op: op.type in PLACEHOLDERS or has_effects(op))

    def with_effects(self, tensors: Iterable[tf.Tensor]) -> Container[tf.Operation]:
        """The ops of those among `tensors` that a run of their own could not compute without changing something."""
        return self._downstream(needed_ops((tensor.op for tensor in tensors), self.fed), has_effects)

    def _downstream(
        self, ops: Iterable[tf.Operation], is_cause: Callable[[tf.Operation], bool]
    ) -> dict[tf.Operation, tf.Operation]:
        """Each of `ops` that needs a cause among them, with that cause. One pass, however long a chain they form."""
        needed_by = defaultdict(list)
        causes = {}
        for op in ops:
            if is_cause(op):
                causes[op] = op
            for source in (*(tensor.op for tensor in op.inputs if tensor.name not in self.fed), *op.control_inputs):
                needed_by[source].append(op)
        pending = list(causes)
        for op in pending:
            for following in needed_by[op]:
                if following not in causes:
                    causes[following] = causes[op]
                    pending.append(following)
        return causes
