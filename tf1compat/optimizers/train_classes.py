"""The `tf.train` optimizers.

RAdam, Ranger and SWATS also take these options:
    warmup_steps: Raises the rate linearly over this many updates.
    decay: Divides the rate by 1 + decay * (the updates so far).
    amsgrad: Divides by the largest second moment so far.
    weight_decay: Adds this multiple of the weights to the gradient.
    decoupled_weight_decay: Shrinks the weights by lr * weight_decay instead.
    exclude_from_weight_decay: Regular expressions for the names of variables to spare.
    gradient_centralization: Takes each output unit's mean out of a kernel's gradient.
    use_locking: As for `tf.train.AdamOptimizer`.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.optimizers.lookahead import LookaheadRule
from tf1compat.optimizers.radam import RAdamRule
from tf1compat.optimizers.settings import LookaheadSettings, RAdamSettings, SWATSSettings
from tf1compat.optimizers.swats import SWATSRule
from tf1compat.optimizers.train_base import GroupedOptimizer
from tf1compat.optimizers.train_wrapper import WrappingOptimizer
from tf1compat.optimizers.update import Batch, Update


class RAdamOptimizer(GroupedOptimizer):
    """Rectified Adam (Liu et al. 2019), which damps Adam's step until the second moment can be trusted.

        train_op = RAdamOptimizer(1e-3).minimize(loss)

    Args:
        learning_rate: A number, a scalar tensor, or a function of nothing or of the updates so far.
        beta1: The decay of the first moment.
        beta2: The decay of the second moment.
        epsilon: Keeps the divisor above 0. None means the variant's own.
        variant: "paper", as in PyTorch, or "tfnet", which has no momentum phase.
        threshold: For "paper", the rho above which steps are adaptive.
        skip_early: Makes no step before then, in place of a momentum step.
        options: See this module's docstring.
    """

    def __init__(
        self,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float | None = None,
        *,
        variant: str = "paper",
        threshold: float = 5,
        skip_early: bool = False,
        weight_decay: float = 0.0,
        decoupled_weight_decay: bool = False,
        name: str = "RAdam",
        **options: Any,
    ) -> None:
        super().__init__(name)
        self._settings = RAdamSettings(
            learning_rate=learning_rate,
            beta1=beta1,
            beta2=beta2,
            epsilon=epsilon,
            variant=variant,
            threshold=threshold,
            skip_early=skip_early,
            weight_decay=weight_decay,
            decoupled_weight_decay=decoupled_weight_decay,
            **options,
        )

    def _update(self, batch: Batch) -> Update:
        return RAdamRule(self._settings, self._store).update(batch)


class RangerOptimizer(RAdamOptimizer):
    """Lookahead around RAdam. Takes the arguments of `RAdamOptimizer`, and `k` and `alpha` of `LookaheadOptimizer`."""

    def __init__(
        self,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float | None = None,
        *,
        k: int = 5,
        alpha: float = 0.5,
        name: str = "Ranger",
        **options: Any,
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, name=name, **options)
        self._lookahead = LookaheadSettings(k, alpha)

    def _update(self, batch: Batch) -> Update:
        inner = super()._update(batch)
        return LookaheadRule(self._lookahead, batch.variables, self._store).around(inner)


class LookaheadOptimizer(WrappingOptimizer):
    """Lookahead (Zhang et al. 2019), which keeps slow weights and pulls another optimizer's back towards them.

        train_op = LookaheadOptimizer(tf.train.MomentumOptimizer(0.1, 0.9)).minimize(loss)

    Args:
        optimizer: Any `tf.train` optimizer.
        k: The number of updates from one sync to the next.
        alpha: How far a sync moves the slow weights towards the fast ones.
    """

    def __init__(self, optimizer: tf.train.Optimizer, k: int = 5, alpha: float = 0.5, name: str = "Lookahead") -> None:
        super().__init__(optimizer, name)
        self._lookahead = LookaheadSettings(k, alpha)

    def _update(self, batch: Batch) -> Update:
        inner = super()._update(batch)
        return LookaheadRule(self._lookahead, batch.variables, self._store).around(inner)


class SWATSOptimizer(GroupedOptimizer):
    """SWATS (Keskar and Socher 2017): Adam, until its steps match SGD's at a steady rate, and then SGD.

        optimizer = SWATSOptimizer(1e-3)
        train_op = optimizer.minimize(loss)
        _, lg_err = sess.run([train_op, optimizer.diagnostics["lg_err"]])

    Args:
        learning_rate: A number, a scalar tensor, or a function of nothing or of the updates so far.
        beta1: The decay of the first moment, and SGD's momentum.
        beta2: The decay of the second moment, and of the estimate of SGD's rate.
        epsilon: Keeps the divisors above 0. None means the variant's own.
        variant: "per_tensor", where each variable switches by itself, or "paper", where all do at once.
        tolerance: The switch comes when lg_err falls below this.
        options: See this module's docstring.
    """

    def __init__(
        self,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float | None = None,
        *,
        variant: str = "per_tensor",
        tolerance: float = 1e-4,
        amsgrad: bool = False,
        decay: float = 0.0,
        name: str = "SWATS",
        **options: Any,
    ) -> None:
        super().__init__(name)
        self._settings = SWATSSettings(
            learning_rate=learning_rate,
            beta1=beta1,
            beta2=beta2,
            epsilon=epsilon,
            variant=variant,
            tolerance=tolerance,
            amsgrad=amsgrad,
            decay=decay,
            **options,
        )

    def _update(self, batch: Batch) -> Update:
        return SWATSRule(self._settings, self._store).update(batch)
