"""The Keras optimizers. Each takes the options of the `tf.train` class for its rule, `clipnorm` and `clipvalue`."""

import warnings
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import optimizers as stock
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.saving.legacy import serialization

from tf1compat.errors import UsageError
from tf1compat.optimizers.keras_base import AdamLikeOptimizer, KerasOptimizer
from tf1compat.optimizers.lookahead import LookaheadRule
from tf1compat.optimizers.radam import RAdamRule
from tf1compat.optimizers.settings import LookaheadSettings, RAdamSettings, SWATSSettings
from tf1compat.optimizers.swats import SWATSRule
from tf1compat.optimizers.update import Update

_DEFAULT_LR_BOOST = 10.0


class SWATS(AdamLikeOptimizer):
    """`SWATSOptimizer` for `model.compile`. `lr_boost` is there only so that old calls still work."""

    def __init__(
        self,
        lr: Any = 0.001,
        lr_boost: float = _DEFAULT_LR_BOOST,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        decay: float = 0.0,
        amsgrad: bool = False,
        *,
        variant: str = "per_tensor",
        tolerance: float = 1e-4,
        **options: Any,
    ) -> None:
        if lr_boost != _DEFAULT_LR_BOOST:
            warnings.warn("lr_boost has no effect: SWATS works out SGD's rate by itself.", stacklevel=2)
        options.update(epsilon=epsilon, decay=decay, amsgrad=amsgrad, variant=variant, tolerance=tolerance)
        super().__init__(SWATSSettings, lr, beta_1, beta_2, **options)

    def _make_state(self, params: list[tf.Variable]) -> None:
        SWATSRule(self._settings(), self._store).make_state(params)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        return SWATSRule(self._settings(), self._store).update(self._batch(loss, params))


class RAdam(AdamLikeOptimizer):
    """`RAdamOptimizer` for `model.compile`."""

    def __init__(
        self,
        lr: Any = 0.001,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        *,
        variant: str = "paper",
        threshold: float = 5,
        skip_early: bool = False,
        **options: Any,
    ) -> None:
        options.update(epsilon=epsilon, variant=variant, threshold=threshold, skip_early=skip_early)
        super().__init__(RAdamSettings, lr, beta_1, beta_2, **options)

    def _make_state(self, params: list[tf.Variable]) -> None:
        RAdamRule(self._settings(), self._store).make_state(params)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        return RAdamRule(self._settings(), self._store).update(self._batch(loss, params))


class Ranger(RAdam):
    """`RangerOptimizer` for `model.compile`."""

    def __init__(
        self,
        lr: Any = 0.001,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        *,
        k: int = 5,
        alpha: float = 0.5,
        **options: Any,
    ) -> None:
        self._lookahead = LookaheadSettings(k, alpha)
        super().__init__(lr, beta_1, beta_2, epsilon, **options)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | vars(self._lookahead)

    def _make_state(self, params: list[tf.Variable]) -> None:
        super()._make_state(params)
        LookaheadRule(self._lookahead, params, self._store)

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        return LookaheadRule(self._lookahead, params, self._store).around(super()._update(loss, params))


class Lookahead(KerasOptimizer):
    """`LookaheadOptimizer` for `model.compile`, around any optimizer that has `get_updates`, or the name of one."""

    def __init__(self, optimizer: Any, k: int = 5, alpha: float = 0.5, **clipping: float) -> None:
        super().__init__(**clipping)
        self._lookahead = LookaheadSettings(k, alpha)
        self.optimizer = _wrapped(optimizer)
        for name, limit in clipping.items():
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
            inner = Update({}, [lambda: self._foreign_updates(loss, params)])
        return LookaheadRule(self._lookahead, params, self._store).around(inner)

    def _foreign_updates(self, loss: tf.Tensor, params: list[tf.Variable]) -> list[Any]:
        # Its variables' initial values must not wait for our earlier stages, so only its gradients do.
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
