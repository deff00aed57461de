"""The `tf.train` optimizers. docs/optimizers.md has their update rules."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.optimizers.arguments import accepted_by, document_common_options
from tf1compat.optimizers.lookahead import LookaheadRule
from tf1compat.optimizers.radam import RAdamRule
from tf1compat.optimizers.settings import LookaheadSettings, RAdamSettings, SWATSSettings
from tf1compat.optimizers.swats import SWATSRule
from tf1compat.optimizers.train_base import GroupedOptimizer
from tf1compat.optimizers.train_wrapper import WrappingOptimizer
from tf1compat.optimizers.update import Batch, Update


@document_common_options
class RAdamOptimizer(GroupedOptimizer):
    """Rectified Adam, which needs no learning-rate warm-up.

    Early in training, Adam's second moment rests on few gradients, so its steps vary widely. RAdam starts as
    SGD with momentum, and then scales Adam's step by a rectifier that grows towards 1.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf1compat.optimizers import RAdamOptimizer
        >>> with tf.Graph().as_default(), tf.Session() as sess:
        ...     w = tf.Variable(1.0)
        ...     optimizer = RAdamOptimizer(learning_rate=0.05)
        ...     train_op = optimizer.minimize(w**2)
        ...     sess.run(tf.global_variables_initializer())
        ...     for _ in range(200):
        ...         sess.run(train_op)
        ...     print(abs(sess.run(w)) < 0.01)
        True

    References:
        Liu et al. 2019, "On the Variance of the Adaptive Learning Rate and Beyond", https://arxiv.org/abs/1908.03265

    Args:
        learning_rate: A number, a scalar tensor, or a function that takes nothing or the number of updates so far.
        beta1: The decay rate of the first moment, the running mean of the gradient.
        beta2: The decay rate of the second moment, the running mean of its square.
        epsilon: Added to the denominator. None means 1e-8 for "paper" and 1e-7 for "tfnet".
        variant: "paper", as in PyTorch, or "tfnet", as in TF.NET, which has no momentum phase.
        threshold: For "paper", steps are adaptive once rho, the second moment's effective sample size, exceeds this.
        skip_early: Leaves the weights unchanged until then, instead of taking momentum steps.
        name: The prefix of the optimizer's ops, and of its variables in a checkpoint.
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
        warmup_steps: int = 0,
        decay: float = 0.0,
        amsgrad: bool = False,
        weight_decay: float = 0.0,
        decoupled_weight_decay: bool = False,
        exclude_from_weight_decay: Sequence[str] = (),
        gradient_centralization: bool = False,
        use_locking: bool = False,
        name: str = "RAdam",
    ) -> None:
        super().__init__(name)
        self._settings = RAdamSettings(**accepted_by(RAdamSettings, locals()))

    def _update(self, batch: Batch) -> Update:
        return RAdamRule(self._settings, self._store).update(batch)


@document_common_options
class RangerOptimizer(RAdamOptimizer):
    """Ranger: RAdam takes the steps, and Lookahead smooths them by averaging the weights every `k` steps.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf1compat.optimizers import RangerOptimizer
        >>> with tf.Graph().as_default(), tf.Session() as sess:
        ...     w = tf.Variable(1.0)
        ...     optimizer = RangerOptimizer(learning_rate=0.1, k=6)
        ...     train_op = optimizer.minimize(w**2)
        ...     sess.run(tf.global_variables_initializer())
        ...     for _ in range(300):
        ...         sess.run(train_op)
        ...     print(abs(sess.run(w)) < 0.01)
        True

    References:
        Liu et al. 2019, "On the Variance of the Adaptive Learning Rate and Beyond", https://arxiv.org/abs/1908.03265
        Zhang et al. 2019, "Lookahead Optimizer: k steps forward, 1 step back", https://arxiv.org/abs/1907.08610

    Args:
        learning_rate: A number, a scalar tensor, or a function that takes nothing or the number of updates so far.
        beta1: The decay rate of RAdam's first moment.
        beta2: The decay rate of RAdam's second moment.
        epsilon: Added to RAdam's denominator. None means 1e-8 for "paper" and 1e-7 for "tfnet".
        k: The number of updates from one sync of the slow and the fast weights to the next.
        alpha: The fraction of the way that a sync moves the slow weights towards the fast ones.
        variant: Which RAdam: "paper", as in PyTorch, or "tfnet", which has no momentum phase.
        threshold: For "paper", the value of rho above which RAdam's steps are adaptive.
        skip_early: Leaves the weights unchanged until then, instead of taking momentum steps.
        name: The prefix of the optimizer's ops, and of its variables in a checkpoint.
    """

    def __init__(
        self,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float | None = None,
        *,
        k: int = 5,
        alpha: float = 0.5,
        variant: str = "paper",
        threshold: float = 5,
        skip_early: bool = False,
        warmup_steps: int = 0,
        decay: float = 0.0,
        amsgrad: bool = False,
        weight_decay: float = 0.0,
        decoupled_weight_decay: bool = False,
        exclude_from_weight_decay: Sequence[str] = (),
        gradient_centralization: bool = False,
        use_locking: bool = False,
        name: str = "Ranger",
    ) -> None:
        super().__init__(**accepted_by(RAdamOptimizer, locals()))
        self._lookahead = LookaheadSettings(k, alpha)

    def _update(self, batch: Batch) -> Update:
        inner = super()._update(batch)
        return LookaheadRule(self._lookahead, batch.variables, self._store).around(inner)


class LookaheadOptimizer(WrappingOptimizer):
    """Lookahead, which steadies any other optimizer.

    That optimizer updates the model's "fast" weights. Every `k` updates comes a sync: a "slow" copy of the weights
    moves towards the fast ones, and the fast ones restart from there.

    Example:
        Two steps of SGD take `w` from 1 to 0.25, and the sync takes it half of the way back.

        >>> import tensorflow.compat.v1 as tf
        >>> from tf1compat.optimizers import LookaheadOptimizer
        >>> with tf.Graph().as_default(), tf.Session() as sess:
        ...     w = tf.Variable(1.0)
        ...     optimizer = LookaheadOptimizer(tf.train.GradientDescentOptimizer(0.25), k=2)
        ...     train_op = optimizer.minimize(w**2)
        ...     sess.run(tf.global_variables_initializer())
        ...     for _ in range(2):
        ...         sess.run(train_op)
        ...     print(sess.run(w))
        0.625

    References:
        Zhang et al. 2019, "Lookahead Optimizer: k steps forward, 1 step back", https://arxiv.org/abs/1907.08610

    Args:
        optimizer: Any `tf.train` optimizer.
        k: The number of updates from one sync of the slow and the fast weights to the next.
        alpha: The fraction of the way that a sync moves the slow weights towards the fast ones.
        name: The prefix of the optimizer's ops, and of its variables in a checkpoint.
    """

    def __init__(self, optimizer: tf.train.Optimizer, k: int = 5, alpha: float = 0.5, name: str = "Lookahead") -> None:
        super().__init__(optimizer, name)
        self._lookahead = LookaheadSettings(k, alpha)

    def _update(self, batch: Batch) -> Update:
        inner = super()._update(batch)
        return LookaheadRule(self._lookahead, batch.variables, self._store).around(inner)


@document_common_options
class SWATSOptimizer(GroupedOptimizer):
    """SWATS, which starts as Adam and switches to SGD with momentum, choosing the step and SGD's rate by itself.

    At each step it computes the SGD rate that would go as far as Adam does. The diagnostic `lg_err` is the distance
    of that rate from its own running average. Once it is small, the rate has settled, and SGD takes over.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf1compat.optimizers import SWATSOptimizer
        >>> with tf.Graph().as_default(), tf.Session() as sess:
        ...     w = tf.Variable(1.0)
        ...     optimizer = SWATSOptimizer(learning_rate=0.01, tolerance=1e-2)
        ...     train_op = optimizer.minimize(w**2)
        ...     sess.run(tf.global_variables_initializer())
        ...     for _ in range(100):
        ...         sess.run(train_op)
        ...     print(sess.run(optimizer.diagnostics["switched"]))  # one entry for each variable
        [ True]

    References:
        Keskar and Socher 2017, "Improving Generalization Performance by Switching from Adam to SGD",
        https://arxiv.org/abs/1712.07628

    Args:
        learning_rate: A number, a scalar tensor, or a function that takes nothing or the number of updates so far.
        beta1: The decay rate of Adam's first moment, and SGD's momentum.
        beta2: The decay rate of Adam's second moment, and of the running average of SGD's rate.
        epsilon: Added to the denominators. None means 1e-7 for "per_tensor" and 1e-9 for "paper".
        variant: "per_tensor", where each variable switches by itself, or "paper", where all switch at once.
        tolerance: The switch comes when SGD's rate is within this of its running average. With 0 it never comes.
        name: The prefix of the optimizer's ops, and of its variables in a checkpoint.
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
        warmup_steps: int = 0,
        decay: float = 0.0,
        amsgrad: bool = False,
        weight_decay: float = 0.0,
        decoupled_weight_decay: bool = False,
        exclude_from_weight_decay: Sequence[str] = (),
        gradient_centralization: bool = False,
        use_locking: bool = False,
        name: str = "SWATS",
    ) -> None:
        super().__init__(name)
        self._settings = SWATSSettings(**accepted_by(SWATSSettings, locals()))

    def _update(self, batch: Batch) -> Update:
        return SWATSRule(self._settings, self._store).update(batch)
