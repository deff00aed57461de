"""Lookahead: Zhang et al. 2019, "Lookahead Optimizer: k steps forward, 1 step back"."""

from collections.abc import Callable

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.settings import LookaheadSettings
from tf1compat.optimizers.update import Stage, Store, Update, chain, when


class LookaheadRule:
    """Slow weights for a set of variables. The countdown is 0 only before the first update and during a sync."""

    def __init__(self, settings: LookaheadSettings, weights: list[tf.Variable], store: Store) -> None:
        self._settings = settings
        self._countdown = store.shared(weights, "countdown", tf.int64)
        self._pairs = [(variable, store.slot(variable, "slow")) for variable in weights]

    def around(self, inner: Update) -> Update:
        """Wraps the update `inner`, so that every k-th one ends in a sync of the slow and the fast weights."""
        before = variables.read(self._countdown)
        is_first, after = before < 1, self._restarted(before) - 1
        is_due = after < 1
        distance, distance_has_read = self._distance()

        def start() -> tf.Operation:
            return when(is_first, self._initialize_slow_weights)

        def if_due(write: Callable[[tf.Variable, tf.Variable], tf.Operation]) -> Stage:
            return lambda: when(variables.read(self._countdown) < 1, lambda: [write(*pair) for pair in self._pairs])

        groups_before: dict[str, Stage] = {"countdown": lambda: [start(), variables.assign(self._countdown, after)]}
        groups_after: dict[str, Stage] = {
            "slow_weights": if_due(self._move_slow_weights),
            "sync_weights": if_due(_sync),
            "reset_countdown": lambda: self._reset(variables.read(self._countdown)),
        }
        fused = [
            lambda: [start(), distance_has_read],
            *inner.fused,
            lambda: [when(is_due, lambda: [self._sync_in_place(*pair) for pair in self._pairs]), self._reset(after)],
        ]
        diagnostics = {"synced": is_due, "distance": tf.where_v2(is_first, tf.zeros_like(distance), distance)}
        return Update(
            _without_clashes(groups_before, inner.groups) | inner.groups | _without_clashes(groups_after, inner.groups),
            fused,
            inner.diagnostics | _without_clashes(diagnostics, inner.diagnostics),
        )

    def _initialize_slow_weights(self) -> list[tf.Operation]:
        return [variables.assign(slow, variables.read_weights(fast)) for fast, slow in self._pairs]

    def _move_slow_weights(self, fast: tf.Variable, slow: tf.Variable) -> tf.Operation:
        """The rule: slow += alpha * (fast - slow)."""
        return variables.add_multiple(slow, self._settings.alpha, _gap(fast, slow))

    def _sync_in_place(self, fast: tf.Variable, slow: tf.Variable) -> tf.Operation:
        """Moves the slow and the fast weights to their common new value. That is several times quicker than a copy."""
        if fast.constraint or fast.dtype.base_dtype != slow.dtype.base_dtype:
            return chain([lambda: self._move_slow_weights(fast, slow), lambda: _sync(fast, slow)])
        gap, alpha = _gap(fast, slow), self._settings.alpha
        return tf.group(variables.add_multiple(slow, alpha, gap), variables.add_multiple(fast, alpha - 1, gap))

    def _restarted(self, countdown: tf.Tensor) -> tf.Tensor:
        return tf.where_v2(countdown < 1, tf.constant(self._settings.k, tf.int64), countdown)

    def _reset(self, countdown: tf.Tensor) -> tf.Operation:
        return variables.assign(self._countdown, self._restarted(countdown))

    def _distance(self) -> tuple[tf.Tensor, list[tf.Tensor]]:
        """The distance from the slow weights to the fast ones, and what must run before either changes."""
        squares, reads = [], []
        for fast, slow in self._pairs:
            with variables.beside(fast):
                fast_value, slow_value = variables.read(fast), variables.read(slow)
                gap = tf.cast(fast_value, slow_value.dtype) - slow_value
                squares.append(tf.cast(2 * tf.nn.l2_loss(gap), tf.float64))
            # A resource variable's read is a free snapshot. A ref variable's would change along with it.
            reads += [fast_value, slow_value] if variables.is_resource(fast) else [gap]
        return tf.sqrt(tf.reduce_sum(squares)), reads


def _sync(fast: tf.Variable, slow: tf.Variable) -> tf.Operation:
    return variables.assign_weights(fast, variables.read(slow))


def _gap(fast: tf.Variable, slow: tf.Variable) -> tf.Tensor:
    with variables.beside(fast):
        return variables.read_weights(fast) - variables.read(slow)


def _without_clashes(
    ours: dict[str, tf.Tensor | Stage], taken: dict[str, tf.Tensor | Stage]
) -> dict[str, tf.Tensor | Stage]:
    """Prefixes our names with `outer_` if a nested Lookahead already uses them."""
    while not taken.keys().isdisjoint(ours):
        ours = {f"outer_{name}": value for name, value in ours.items()}
    return ours
