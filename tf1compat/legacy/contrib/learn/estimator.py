"""Restores tf.contrib.learn.Estimator and SKCompat on top of tf.estimator.Estimator."""

import contextlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow_estimator._api.v1 import estimator as core

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.contrib.learn.array_inputs import InputFn, choose_input
from tf1compat.legacy.contrib.learn.metric_spec import MetricSpec
from tf1compat.legacy.contrib.learn.model_fn import ModelFnOps
from tf1compat.legacy.contrib.learn.monitors import replace_monitors_with_hooks
from tf1compat.legacy.contrib.learn.run_config import RunConfig

__all__ = ["Estimator", "NotFittedError", "SKCompat"]

_Hooks = Sequence[tf.train.SessionRunHook] | None


class NotFittedError(ValueError, AttributeError):
    """The estimator has no checkpoint yet."""


class Estimator:
    """`model_fn(features, labels)` may also take `mode`, `params`, `config` and `model_dir`.

    It returns ModelFnOps, or the predictions, the loss and the train op.
    """

    def __init__(
        self,
        model_fn: Callable[..., Any] | None = None,
        model_dir: str | None = None,
        config: Any = None,
        params: Any = None,
        feature_engineering_fn: Callable[[Any, Any], tuple[Any, Any]] | None = None,
    ) -> None:
        if model_fn is None:
            raise ValueError("An Estimator needs a model_fn.")
        self._model_fn = model_fn
        self._engineer = feature_engineering_fn or (lambda features, labels: (features, labels))
        self._label_specs: Any = None
        self._extra_metrics: Mapping[Any, Any] = {}
        self._core = core.Estimator(self._build, model_dir, config or RunConfig())
        self.params = params
        self.config = self._core.config
        self.model_dir = self._core.model_dir

    def fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: InputFn | None = None,
        steps: int | None = None,
        batch_size: int | None = None,
        monitors: _Hooks = None,
        max_steps: int | None = None,
    ) -> "Estimator":
        """Trains for `steps` more steps, or up to `max_steps`. Without `batch_size`, a batch is all of `x`."""
        inputs = choose_input(x, y, input_fn, batch_size, training=True)
        self._core.train(inputs, replace_monitors_with_hooks(monitors, self), steps, max_steps)
        return self

    def partial_fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: InputFn | None = None,
        steps: int = 1,
        batch_size: int | None = None,
        monitors: _Hooks = None,
    ) -> "Estimator":
        return self.fit(x, y, input_fn, steps, batch_size, monitors)

    def evaluate(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: InputFn | None = None,
        feed_fn: Callable[[], Any] | None = None,
        batch_size: int | None = None,
        steps: int | None = None,
        metrics: Mapping[Any, Any] | None = None,
        name: str | None = None,
        checkpoint_path: str | None = None,
        hooks: _Hooks = None,
        log_progress: bool = True,
    ) -> dict[str, Any]:
        """The loss, the model's own metrics, and `metrics`: MetricSpecs, or functions of predictions and labels."""
        inputs = choose_input(x, y, input_fn, batch_size, training=False)
        all_hooks = [*(hooks or ()), *([tf.train.FeedFnHook(feed_fn)] if feed_fn else ())]
        self._extra_metrics = metrics or {}
        return self._core.evaluate(inputs, steps, all_hooks, checkpoint_path or self._checkpoint(), name)

    def predict(
        self,
        x: Any = None,
        input_fn: InputFn | None = None,
        batch_size: int | None = None,
        outputs: Sequence[str] | None = None,
        as_iterable: bool = True,
        iterate_batches: bool = False,
    ) -> Any:
        """Yields each example's predictions. Without `as_iterable`: all of `x`'s, or one batch of `input_fn`'s."""
        inputs = choose_input(x, None, input_fn, batch_size, training=False)
        one_by_one = as_iterable and not iterate_batches
        found = self._core.predict(inputs, outputs, None, self._checkpoint(), yield_single_examples=one_by_one)
        if as_iterable:
            return found
        if input_fn is None:
            return tf.nest.map_structure(lambda *batches: np.concatenate(batches), *found)
        with contextlib.closing(found):
            return next(found)

    def get_variable_names(self) -> list[str]:
        return self._core.get_variable_names()

    def get_variable_value(self, name: str) -> np.ndarray:
        return self._core.get_variable_value(name)

    def export_savedmodel(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotRestoredError("tf1compat does not restore export from tf.contrib.learn. Use tf.estimator.Estimator.")

    export = export_savedmodel

    def _checkpoint(self) -> str:
        if latest := self._core.latest_checkpoint():
            return latest
        raise NotFittedError(f"There is no trained model in {self.model_dir}: call fit first.")

    def _build(self, features: Any, labels: Any, mode: str) -> core.EstimatorSpec:
        features, labels = self._engineer(features, self._labels_or_placeholders(labels))
        optional = {"mode": mode, "params": self.params, "config": self.config, "model_dir": self.model_dir}
        wanted = inspect.signature(self._model_fn).parameters
        ops = self._model_fn(features, labels, **{name: optional[name] for name in optional if name in wanted})
        if not isinstance(ops, ModelFnOps):
            if not isinstance(ops, tuple | list) or len(ops) != 3:
                raise ValueError("model_fn must return ModelFnOps, or the predictions, the loss and the train op.")
            ops = ModelFnOps(mode, *ops)
        metrics = dict(ops.eval_metric_ops or {})
        for key, metric in self._extra_metrics.items() if mode == core.ModeKeys.EVAL else ():
            # A plain function may be listed under (its name, the key of its prediction).
            name, prediction_key = key if isinstance(key, tuple) else (key, None)
            spec = metric if isinstance(metric, MetricSpec) else MetricSpec(metric, prediction_key)
            metrics[name] = spec.create_metric_ops(features, labels, ops.predictions)
        return ops._replace(mode=mode, eval_metric_ops=metrics).estimator_spec()

    def _labels_or_placeholders(self, labels: Any) -> Any:
        """A model function without `mode` always builds its loss, so in prediction it gets placeholders as labels."""
        if labels is not None:
            self._label_specs = tf.nest.map_structure(tf.type_spec_from_value, labels)
        elif self._label_specs is not None:
            return tf.nest.map_structure(lambda spec: tf.placeholder(spec.dtype, spec.shape), self._label_specs)
        return labels


class SKCompat:
    """An Estimator with the methods of scikit-learn."""

    def __init__(self, estimator: Estimator) -> None:
        self._estimator = estimator

    def fit(
        self,
        x: Any,
        y: Any,
        batch_size: int = 128,
        steps: int | None = None,
        max_steps: int | None = None,
        monitors: _Hooks = None,
    ) -> "SKCompat":
        self._estimator.fit(x, y, steps=steps, batch_size=batch_size, monitors=monitors, max_steps=max_steps)
        return self

    def score(
        self,
        x: Any,
        y: Any,
        batch_size: int = 128,
        steps: int | None = None,
        metrics: Mapping[Any, Any] | None = None,
        name: str | None = None,
    ) -> dict[str, Any]:
        return self._estimator.evaluate(x, y, batch_size=batch_size, steps=steps, metrics=metrics, name=name)

    def predict(self, x: Any, batch_size: int = 128, outputs: Sequence[str] | None = None) -> Any:
        """Every output of the model. A canned estimator's own `predict` would return only the main one."""
        return Estimator.predict(self._estimator, x, batch_size=batch_size, outputs=outputs, as_iterable=False)
