"""Models of either old Keras as scikit-learn estimators."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from tf_keras.src.engine import training_v1
from tf_keras.src.utils.generic_utils import has_arg, to_list
from tf_keras.src.utils.np_utils import to_categorical

from tf1compat.legacy.keras.methods import classes_of

__all__ = ["BaseWrapper", "KerasClassifier", "KerasRegressor"]


class BaseWrapper(BaseEstimator):
    """`sk_params` go to `build_fn`, which returns a compiled model, and to those methods of it that take them.

    Without a `build_fn`, a subclass's `__call__` builds the model.
    """

    def __init__(self, build_fn: Callable[..., Any] | None = None, **sk_params: Any) -> None:
        self.build_fn, self.sk_params = build_fn, sk_params
        self.check_params(sk_params)

    @property
    def _builder(self) -> Any:
        builder: Any = self if self.build_fn is None else self.build_fn
        return builder if inspect.isroutine(builder) else builder.__call__

    def check_params(self, params: dict[str, Any]) -> None:
        takers = (self._builder, training_v1.Model.fit, training_v1.Model.predict, training_v1.Model.evaluate)
        for name in params.keys() - {"nb_epoch"}:
            if not any(has_arg(taker, name) for taker in takers):
                raise ValueError(f"Neither build_fn nor the model's fit, predict or evaluate takes {name}.")

    def get_params(self, **params: Any) -> dict[str, Any]:
        return {**self.sk_params, "build_fn": self.build_fn}

    def set_params(self, **params: Any) -> "BaseWrapper":
        self.check_params(params)
        self.sk_params.update(params)
        return self

    def filter_sk_params(self, fn: Callable[..., Any], override: dict[str, Any] | None = None) -> dict[str, Any]:
        parameters = inspect.signature(fn).parameters
        return {name: value for name, value in self.sk_params.items() if name in parameters} | (override or {})

    def fit(self, x: Any, y: Any, **kwargs: Any) -> Any:
        self.model = self._builder(**self.filter_sk_params(self._builder))
        settings = copy.deepcopy(self.filter_sk_params(self.model.fit))  # callbacks start afresh for each fit
        return self.model.fit(x, self._targets(y), **settings | kwargs)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model")

    def _targets(self, y: Any) -> Any:
        loss = getattr(self.model.loss, "__name__", self.model.loss)
        return to_categorical(y) if loss == "categorical_crossentropy" and np.ndim(y) != 2 else y

    def _predict(self, x: Any, overrides: dict[str, Any]) -> np.ndarray:
        return self.model.predict(x, **self.filter_sk_params(self.model.predict, overrides))

    def _evaluate(self, x: Any, y: Any, overrides: dict[str, Any]) -> dict[str, float]:
        results = self.model.evaluate(x, self._targets(y), **self.filter_sk_params(self.model.evaluate, overrides))
        return dict(zip(self.model.metrics_names, to_list(results), strict=True))


class KerasClassifier(BaseWrapper):
    def fit(self, x: Any, y: Any, sample_weight: Any = None, **kwargs: Any) -> Any:
        y = np.asarray(y)
        if y.ndim not in (1, 2):
            raise ValueError(f"Labels must be a vector or a one-hot matrix, not of shape {y.shape}.")
        is_one_hot = y.ndim == 2 and y.shape[1] > 1
        self.classes_ = np.arange(y.shape[1]) if is_one_hot else np.unique(y)
        self.n_classes_ = len(self.classes_)
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        return super().fit(x, y if is_one_hot else np.searchsorted(self.classes_, y), **kwargs, **weights)

    def predict(self, x: Any, **kwargs: Any) -> np.ndarray:
        return self.classes_[classes_of(self._predict(x, kwargs))]

    def predict_proba(self, x: Any, **kwargs: Any) -> np.ndarray:
        probabilities = self._predict(x, kwargs)
        return np.hstack([1 - probabilities, probabilities]) if probabilities.shape[1] == 1 else probabilities

    def score(self, x: Any, y: Any, **kwargs: Any) -> float:
        results = self._evaluate(x, np.searchsorted(self.classes_, y), kwargs)
        if "acc" not in results:
            raise ValueError("The score is the accuracy, so compile the model with metrics=['accuracy'].")
        return results["acc"]


class KerasRegressor(BaseWrapper):
    def predict(self, x: Any, **kwargs: Any) -> np.ndarray:
        return np.squeeze(self._predict(x, kwargs))

    def score(self, x: Any, y: Any, **kwargs: Any) -> float:
        """The loss, negated so that more is better."""
        return -self._evaluate(x, y, kwargs)["loss"]
