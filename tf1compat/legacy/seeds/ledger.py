"""How many ops TensorFlow 1.15 would have put in the default graph by now. That count seeded the next random op."""

import contextlib
import weakref
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.legacy.differences.difference import Difference


@dataclass
class _Account:
    extra_ops: int = 0
    remembered: set[Hashable] = field(default_factory=set)
    # Where the count has gone wrong, and nobody has been told yet.
    losses: list[tuple[Difference, origins.Place | None]] = field(default_factory=list)
    # The ids of ops that stand for others in 1.15, so that the count of their gradients is unknown.
    stand_ins: set[int] = field(default_factory=set)


_accounts: weakref.WeakKeyDictionary[tf.Graph, _Account] = weakref.WeakKeyDictionary()


def is_kept() -> bool:
    """Whether the count matters: ops are going into a graph that has a seed."""
    return not tf.executing_eagerly() and tf.get_default_graph().seed is not None


def count() -> int:
    return tf.get_default_graph().version + _account().extra_ops


def seed() -> int:
    """The count, for a draw that takes its seed from it. If it has been lost, this is when that starts to matter."""
    losses = _account().losses
    while losses:
        difference, place = losses.pop(0)
        difference.tell(place)
    return count()


def lose_count(difference: Difference) -> None:
    """Admits that the running line builds an unknown number of 1.15's ops. The next draw tells the user, if one comes.

    It does nothing in a graph without a seed.
    """
    # Until the user has been told, only the first line with each kind of loss counts: the streams part there.
    if is_kept() and all(difference is not earlier for earlier, _ in _account().losses):
        _account().losses.append((difference, origins.user_place()))


def add(ops: int) -> None:
    """Counts ops that only 1.15 built. A negative number discounts ops that only today's TensorFlow builds."""
    _account().extra_ops += ops


def add_once(ops: int, key: Hashable) -> None:
    """Counts ops whose result 1.15 remembered under `key`, and did not build again in that graph."""
    remembered = _account().remembered
    if key not in remembered:
        remembered.add(key)
        add(ops)


def bring_in(*arguments: object) -> None:
    """A `cond` or a loop builds an op for each outer tensor, at its first use. That op is not the function's own."""
    context = tf.get_default_graph()._get_control_flow_context()
    for argument in arguments if context is not None else ():
        if tf.is_symbolic_tensor(argument):
            context.AddValue(argument)


@contextlib.contextmanager
def counted_as(ops: int) -> Iterator[None]:
    """Whatever the block builds counts as `ops` ops, even if a part of it loses count."""
    target, losses = count() + ops, _account().losses
    earlier = len(losses)
    yield
    add(target - count())
    del losses[earlier:]


@contextlib.contextmanager
def standing_in() -> Iterator[None]:
    """The block's ops are counted right, but are not 1.15's ops."""
    graph = tf.get_default_graph()
    before = graph.version
    yield
    _account().stand_ins.update(range(before + 1, graph.version + 1))


def is_stand_in(op: tf.Operation) -> bool:
    return op.graph in _accounts and op._id in _accounts[op.graph].stand_ins


@contextlib.contextmanager
def without_draws() -> Iterator[None]:
    """No seed that the block asks for is used, so an earlier loss of the count goes on waiting for a draw."""
    account = _account()
    earlier, account.losses = account.losses, []
    try:
        yield
    finally:
        account.losses[:0] = earlier


def _account() -> _Account:
    return _accounts.setdefault(tf.get_default_graph(), _Account())
