"""The side effects of calling a layer: its updates, losses and metrics.

A layer may be shared between models, so each model uses only the effects of the calls in its own graph.
"""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import tensorflow.compat.v1 as tf


@dataclass
class Effects:
    updates: list[Any] = field(default_factory=list)
    losses: list[Any] = field(default_factory=list)
    # (name, tensor)
    metrics: list[tuple[str, Any]] = field(default_factory=list)

    def include(self, other: "Effects", frozen: bool = False) -> None:
        """Adds the effects of `other`. A frozen layer keeps its losses and metrics, but not its updates."""
        self.updates = distinct([*self.updates, *([] if frozen else other.updates)])
        # Two losses that are plain numbers may be one object.
        known = {id(each) for each in self.losses if tf.is_tensor(each)}
        new = [each for each in other.losses if id(each) not in known]
        self.losses = [*self.losses, *distinct(filter(tf.is_tensor, new)), *itertools.filterfalse(tf.is_tensor, new)]
        self.metrics = distinct([*self.metrics, *other.metrics])


# The effects of the innermost layer call in progress.
current: ContextVar[Effects | None] = ContextVar("effects", default=None)


@contextlib.contextmanager
def collecting() -> Iterator[Effects]:
    effects = Effects()
    token = current.set(effects)
    try:
        yield effects
    finally:
        current.reset(token)


def distinct(things: Iterable[Any]) -> list[Any]:
    return list({id(thing): thing for thing in things}.values())


def are_same(tensors: Any, others: Any) -> bool:
    return list(map(id, tf.nest.flatten(tensors))) == list(map(id, tf.nest.flatten(others)))
