"""The Keras optimizers. They run the same update rules as the `tf.train` ones."""

import warnings
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import optimizers as stock
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.saving.legacy import serialization

from tf1compat.errors import UsageError
from tf1compat.optimizers.arguments import accepted_by, document_common_options
from tf1compat.optimizers.keras_base import AdamLikeOptimizer, KerasOptimizer, clipping_limits
from tf1compat.optimizers.lookahead import LookaheadRule
from tf1compat.optimizers.radam import RAdamRule
from tf1compat.optimizers.settings import LookaheadSettings, RAdamSettings, SWATSSettings
from tf1compat.optimizers.swats import SWATSRule
from tf1compat.optimizers.update import Update

_DEFAULT_LR_BOOST = 10.0


@document_common_options
class SWATS(AdamLikeOptimizer):
    """SWATS for `model.compile`: Adam at first, and SGD with momentum once the matching SGD rate has settled.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf_keras.api._v1 import keras  # under `tf1compat run`, this is `tf.keras`
        >>> from tf1compat.optimizers import SWATS
        >>> with tf.Graph().as_default():
        ...     model = keras.Sequential([keras.layers.Dense(1, input_dim=1)])
        ...     model.compile(SWATS(lr=0.01, tolerance=1e-3), "mse")
        ...     losses = model.fit([1.0, 2.0], [3.0, 5.0], epochs=20, verbose=0).history["loss"]
        >>> print(losses[-1] < losses[0])
        True

    References:
        Keskar and Socher 2017, "Improving Generalization Performance by Switching from Adam to SGD",
        https://arxiv.org/abs/1712.07628

    Args:
        lr: The learning rate: a number, a scalar tensor or a `LearningRateSchedule`.
        learning_rate: Another name for `lr`. If given, it is used instead.
        lr_boost: Has no effect. It is accepted so that calls of the widely copied SWATS class still work.
        beta_1: The decay rate of Adam's first moment, and SGD's momentum.
        beta_2: The decay rate of Adam's second moment, and of the running average of SGD's rate.
        epsilon: Added to the denominators. None means 1e-7 for "per_tensor" and 1e-9 for "paper".
        variant: "per_tensor", where each variable switches by itself, or "paper", where all switch at once.
        tolerance: The switch comes when SGD's rate is within this of its running average. With 0 it never comes.
    """

    def __init__(
        self,
        lr: Any = 1e-3,
        lr_boost: float = _DEFAULT_LR_BOOST,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        decay: float = 0.0,
        amsgrad: bool = False,
        *,
        variant: str = "per_tensor",
        tolerance: float = 1e-4,
        warmup_steps: int = 0,
        weight_decay: float = 0.0,
        decoupled_weight_decay: bool = False,
        exclude_from_weight_decay: Sequence[str] = (),
        gradient_centralization: bool = False,
        use_locking: bool = False,
        clipnorm: float | None = None,
        clipvalue: float | None = None,
        learning_rate: Any = None,
    ) -> None:
        if lr_boost != _DEFAULT_LR_BOOST:
            warnings.warn("lr_boost has no effect: SWATS works out SGD's rate by itself.", stacklevel=2)
        super().__init__(SWATSSettings, locals())

    def _make_state(self, params: list[tf.Variable]) -> None:
        SWATSRule(self._settings(), self._store).make_state(params)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        return SWATSRule(self._settings(), self._store).update(self._batch(loss, params))


@document_common_options
class RAdam(AdamLikeOptimizer):
    """Rectified Adam for `model.compile`. It damps Adam's early steps, so it needs no learning-rate warm-up.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf_keras.api._v1 import keras  # under `tf1compat run`, this is `tf.keras`
        >>> from tf1compat.optimizers import RAdam
        >>> with tf.Graph().as_default():
        ...     model = keras.Sequential([keras.layers.Dense(1, input_dim=1)])
        ...     model.compile(RAdam(lr=0.01, weight_decay=1e-4), "mse")
        ...     losses = model.fit([1.0, 2.0], [3.0, 5.0], epochs=20, verbose=0).history["loss"]
        >>> print(losses[-1] < losses[0])
        True

    References:
        Liu et al. 2019, "On the Variance of the Adaptive Learning Rate and Beyond", https://arxiv.org/abs/1908.03265

    Args:
        lr: The learning rate: a number, a scalar tensor or a `LearningRateSchedule`.
        learning_rate: Another name for `lr`. If given, it is used instead.
        beta_1: The decay rate of the first moment, the running mean of the gradient.
        beta_2: The decay rate of the second moment, the running mean of its square.
        epsilon: Added to the denominator. None means 1e-8 for "paper" and 1e-7 for "tfnet".
        variant: "paper", as in PyTorch, or "tfnet", as in TF.NET, which has no momentum phase.
        threshold: For "paper", steps are adaptive once rho, the second moment's effective sample size, exceeds this.
        skip_early: Leaves the weights unchanged until then, instead of taking momentum steps.
    """

    def __init__(
        self,
        lr: Any = 1e-3,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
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
        clipnorm: float | None = None,
        clipvalue: float | None = None,
        learning_rate: Any = None,
    ) -> None:
        super().__init__(RAdamSettings, locals())

    def _make_state(self, params: list[tf.Variable]) -> None:
        RAdamRule(self._settings(), self._store).make_state(params)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        return RAdamRule(self._settings(), self._store).update(self._batch(loss, params))


@document_common_options
class Ranger(RAdam):
    """Ranger for `model.compile`: RAdam takes the steps, and Lookahead averages the weights every `k` of them.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf_keras.api._v1 import keras  # under `tf1compat run`, this is `tf.keras`
        >>> from tf1compat.optimizers import Ranger
        >>> with tf.Graph().as_default():
        ...     model = keras.Sequential([keras.layers.Dense(1, input_dim=1)])
        ...     model.compile(Ranger(lr=0.01, k=6), "mse")
        ...     losses = model.fit([1.0, 2.0], [3.0, 5.0], epochs=20, verbose=0).history["loss"]
        >>> print(losses[-1] < losses[0])
        True

    References:
        Liu et al. 2019, "On the Variance of the Adaptive Learning Rate and Beyond", https://arxiv.org/abs/1908.03265
        Zhang et al. 2019, "Lookahead Optimizer: k steps forward, 1 step back", https://arxiv.org/abs/1907.08610

    Args:
        lr: The learning rate: a number, a scalar tensor or a `LearningRateSchedule`.
        learning_rate: Another name for `lr`. If given, it is used instead.
        beta_1: The decay rate of RAdam's first moment.
        beta_2: The decay rate of RAdam's second moment.
        epsilon: Added to RAdam's denominator. None means 1e-8 for "paper" and 1e-7 for "tfnet".
        k: The number of updates from one sync of the slow and the fast weights to the next.
        alpha: The fraction of the way that a sync moves the slow weights towards the fast ones.
        variant: Which RAdam: "paper", as in PyTorch, or "tfnet", which has no momentum phase.
        threshold: For "paper", the value of rho above which RAdam's steps are adaptive.
        skip_early: Leaves the weights unchanged until then, instead of taking momentum steps.
    """

    def __init__(
        self,
        lr: Any = 1e-3,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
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
        clipnorm: float | None = None,
        clipvalue: float | None = None,
        learning_rate: Any = None,
    ) -> None:
        self._lookahead = LookaheadSettings(k, alpha)
        super().__init__(**accepted_by(RAdam, locals()))

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | vars(self._lookahead)

    def _make_state(self, params: list[tf.Variable]) -> None:
        super()._make_state(params)
        LookaheadRule(self._lookahead, params, self._store)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        return LookaheadRule(self._lookahead, params, self._store).around(super()._update(loss, params))


@document_common_options
class Lookahead(KerasOptimizer):
    """Lookahead for `model.compile`. Every `k` updates, it pulls another optimizer's weights back towards a slow copy.

    Example:
        >>> import tensorflow.compat.v1 as tf
        >>> from tf_keras.api._v1 import keras  # under `tf1compat run`, this is `tf.keras`
        >>> from tf1compat.optimizers import Lookahead
        >>> with tf.Graph().as_default():
        ...     model = keras.Sequential([keras.layers.Dense(1, input_dim=1)])
        ...     model.compile(Lookahead("adam", k=5, alpha=0.5), "mse")
        ...     losses = model.fit([1.0, 2.0], [3.0, 5.0], epochs=20, verbose=0).history["loss"]
        >>> print(losses[-1] < losses[0])
        True

    References:
        Zhang et al. 2019, "Lookahead Optimizer: k steps forward, 1 step back", https://arxiv.org/abs/1907.08610

    Args:
        optimizer: Any Keras optimizer that has `get_updates`, or the name or config of one.
        k: The number of updates from one sync of the slow and the fast weights to the next.
        alpha: The fraction of the way that a sync moves the slow weights towards the fast ones.
    """

    def __init__(
        self,
        optimizer: Any,
        k: int = 5,
        alpha: float = 0.5,
        *,
        clipnorm: float | None = None,
        clipvalue: float | None = None,
    ) -> None:
        super().__init__(clipnorm, clipvalue)
        self._lookahead = LookaheadSettings(k, alpha)
        self.optimizer = _wrapped(optimizer)
        for name, limit in clipping_limits(clipnorm, clipvalue).items():
            setattr(self.optimizer, name, limit)

    @property
    def lr(self) -> Any:
        return self.optimizer.lr

    @lr.setter
    def lr(self, value: Any) -> None:
        self.optimizer.lr = value

    learning_rate = lr

    @property
    def iterations(self) -> tf.Variable:
        return self.optimizer.iterations

    def get_config(self) -> dict[str, Any]:
        wrapped = {"class_name": type(self.optimizer).__name__, "config": self.optimizer.get_config()}
        return {**super().get_config(), "optimizer": wrapped, **vars(self._lookahead)}

    def _create_all_weights(self, params: list[tf.Variable]) -> None:
        self.optimizer._create_all_weights(params)
        super()._create_all_weights(params)

    def _state(self) -> list[tf.Variable]:
        inner = self.optimizer._state() if isinstance(self.optimizer, KerasOptimizer) else self.optimizer.weights
        return [*inner, *super()._state()]

    def _make_state(self, params: list[tf.Variable]) -> None:
        if isinstance(self.optimizer, KerasOptimizer):
            self.optimizer._make_state(params)
        LookaheadRule(self._lookahead, params, self._store)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        if isinstance(self.optimizer, KerasOptimizer):
            inner = self.optimizer._update(loss, params)
        else:
            inner = Update({}, [lambda: self._wrapped_updates(loss, params)])
        return LookaheadRule(self._lookahead, params, self._store).around(inner)

    def _wrapped_updates(self, loss: tf.Tensor, params: list[tf.Variable]) -> list[Any]:
        # Only the gradients may wait for Lookahead's earlier stages. The initializers of new slots must not.
        gated_loss = loss * tf.ones([], loss.dtype)
        with tf.control_dependencies(None):
            updates = self.optimizer.get_updates(loss=gated_loss, params=params)
            return [tf.assign(*each) if isinstance(each, tuple) else each for each in updates]


def _wrapped(optimizer: Any) -> Any:
    if isinstance(optimizer, str):
        optimizer = {"class_name": optimizer, "config": {}}
    if isinstance(optimizer, dict):
        optimizer = _from_config(optimizer)
    if not hasattr(optimizer, "get_updates") or isinstance(optimizer, type):
        raise UsageError(f"optimizer must be a Keras optimizer that has get_updates, or its name, not {optimizer!r}.")
    return optimizer


def _from_config(description: dict[str, Any]) -> Any:
    known = {each.__name__: each for each in (SWATS, RAdam, Ranger, Lookahead)}
    name, config = description["class_name"], description["config"]
    # Two stock classes have each name, and their weights differ. Only the older one writes `lr`.
    if "lr" in config and hasattr(optimizer_v1, name):
        known[name] = getattr(optimizer_v1, name)
    if name in known:
        return serialization.deserialize_keras_object(description, module_objects=known)
    return stock.deserialize(dict(description), use_legacy_format=True)
