"""Offers an update's diagnostics to the user, to TensorBoard and to `watch`."""

from collections.abc import Sequence

import tensorflow.compat.v1 as tf

from tf1compat.diagnostics import collection_for
from tf1compat.errors import UsageError
from tf1compat.optimizers.update import Update

_NOT_BUILT = "There are no diagnostics until an update is built: call minimize, plan or get_updates first."


class Diagnostics(dict[str, tf.Tensor]):
    def __missing__(self, name: str) -> tf.Tensor:
        raise KeyError(f"{name!r} is not among the diagnostics {', '.join(self)}." if self else _NOT_BUILT)


class Reporting:
    """What both front ends do with diagnostics."""

    def __init__(self) -> None:
        self._diagnostics_by_graph: dict[tf.Graph, Diagnostics] = {}

    @property
    def diagnostics(self) -> dict[str, tf.Tensor]:
        """Tensors that describe the update built last; in the default graph, if that has one.

        Fetched with the update, they hold that step's values. Fetched alone, they hold the
        coming step's, and nothing changes.
        """
        latest = next(reversed(self._diagnostics_by_graph.values()), Diagnostics())
        return self._diagnostics_by_graph.get(tf.get_default_graph(), latest)

    def add_summaries(self, collections: Sequence[str] | None = None) -> tf.Tensor:
        """Adds a scalar summary for each entry of each diagnostic, and returns them merged.

        Args:
            collections: Where to list them. By default, where `tf.summary.merge_all` looks.
        """
        if not self.diagnostics:
            raise UsageError(_NOT_BUILT)
        summaries = []
        for name, tensor in self.diagnostics.items():
            with tensor.graph.as_default():
                for index, entry in enumerate(_entries(tf.cast(tensor, tf.float64))):
                    tag = f"{name}/{index}" if tensor.shape.rank else name
                    summaries.append(tf.summary.scalar(tag, entry, collections))
        with summaries[0].graph.as_default():
            return tf.summary.merge(summaries)

    def _reported(self, update: Update) -> Update:
        """Publishes the update's diagnostics, and adds a `start` op by which `watch` recognizes its runs."""
        graph = tf.get_default_graph()
        self._diagnostics_by_graph.pop(graph, None)
        self._diagnostics_by_graph[graph] = Diagnostics(update.diagnostics)
        # A function's body shares its collections with the outer graph, where its tensors mean nothing.
        if graph.building_function:
            return update
        start = tf.no_op("start")
        for name, tensor in update.diagnostics.items():
            entries = _entries(tensor)
            with tf.control_dependencies([start]):
                graph.get_collection_ref(collection_for(name)).extend(map(tf.identity, entries))
        return update.starting_with(start)


def _entries(tensor: tf.Tensor) -> list[tf.Tensor]:
    return tf.unstack(tensor) if tensor.shape.rank else [tensor]


def require_graph_mode(optimizer: object) -> None:
    if tf.executing_eagerly_outside_functions():
        raise UsageError(
            f"{type(optimizer).__name__} needs graph mode. Call tf.compat.v1.disable_eager_execution(), "
            "or build the model inside `with tf.Graph().as_default()`."
        )
