"""How many ops TensorFlow 1.15 would have put in the default graph by now. That count seeded the next random op."""

import contextlib
import weakref
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import tensorflow.compat.v1 as tf


@dataclass
class _Account:
    extra_ops: int = 0
    remembered: set[Hashable] = field(default_factory=set)


_accounts: weakref.WeakKeyDictionary[tf.Graph, _Account] = weakref.WeakKeyDictionary()


def is_kept() -> bool:
    """Whether the count matters: ops are going into a graph that has a seed."""
    return not tf.executing_eagerly() and tf.get_default_graph().seed is not None


def count() -> int:
    return tf.get_default_graph().version + _account().extra_ops


def add(ops: int) -> None:
    """Counts ops that only 1.15 built. A negative number discounts ops that only today's TensorFlow builds."""
    _account().extra_ops += ops


def add_once(ops: int, key: Hashable) -> None:
    """Counts ops whose result 1.15 remembered under `key`, and did not build again in that graph."""
    remembered = _account().remembered
    if key not in remembered:
        remembered.add(key)
        add(ops)


@contextlib.contextmanager
def counted_as(ops: int) -> Iterator[None]:
    """Whatever the block builds counts as `ops` ops."""
    target = count() + ops
    yield
    add(target - count())


def _account() -> _Account:
    return _accounts.setdefault(tf.get_default_graph(), _Account())
