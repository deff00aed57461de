"""Restores tf.contrib.learn.monitors.ValidationMonitor, which evaluates during training and can stop it early."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["ValidationMonitor", "replace_monitors_with_hooks"]


class ValidationMonitor(tf.train.SessionRunHook):
    """Every `every_n_steps`, evaluates the latest checkpoint if it is new.

    Training stops once `early_stopping_rounds` steps have passed without a better `early_stopping_metric`.
    """

    def __init__(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        batch_size: int | None = None,
        eval_steps: int | None = None,
        every_n_steps: int = 100,
        metrics: Mapping[Any, Any] | None = None,
        hooks: Sequence[tf.train.SessionRunHook] | None = None,
        early_stopping_rounds: int | None = None,
        early_stopping_metric: str = "loss",
        early_stopping_metric_minimize: bool = True,
        name: str | None = None,
        check_interval_secs: float = 5,
    ) -> None:
        if x is None and input_fn is None:
            raise ValueError("A ValidationMonitor needs x or input_fn.")
        given = {"x": x, "y": y, "input_fn": input_fn, "batch_size": batch_size, "metrics": metrics}
        # Arguments that are None are left out, because `tf.estimator.Estimator.evaluate` lacks some of them.
        self._arguments = {key: value for key, value in given.items() if value is not None}
        self._arguments.update(steps=eval_steps, hooks=hooks, name=name)
        self._every_n_steps = every_n_steps
        self._check_interval_secs = check_interval_secs
        self._estimator: Any = None
        self._evaluated: str | None = None
        self._next_check_time = -math.inf
        self.early_stopping_rounds = early_stopping_rounds
        self.early_stopping_metric = early_stopping_metric
        self.early_stopping_metric_minimize = early_stopping_metric_minimize
        self.early_stopped = False
        self.best_step: int | None = None
        self.best_value: Any = None
        self.best_metrics: dict[str, Any] | None = None

    def set_estimator(self, estimator: Any) -> None:
        self._estimator = estimator

    def begin(self) -> None:
        if self._estimator is None:
            raise ValueError("This ValidationMonitor has no estimator: pass it to fit, or call set_estimator.")

    def after_create_session(self, session: tf.Session, coord: Any) -> None:
        self._step = self._checked_step = int(session.run(tf.train.get_global_step(session.graph)))

    def after_run(self, run_context: tf.train.SessionRunContext, run_values: Any) -> None:
        self._step += 1
        if self._step < self._checked_step + self._every_n_steps:
            return
        self._checked_step = self._step
        if self._has_new_checkpoint():
            metrics = self._estimator.evaluate(**self._arguments)
            report = ", ".join(f"{name} = {value}" for name, value in metrics.items())
            tf.logging.info("Validation (step %d): %s", self._step, report)
            if self.early_stopping_rounds is not None and self._steps_since_best(metrics) >= self.early_stopping_rounds:
                best = (self.best_step, self.early_stopping_metric, self.best_value)
                tf.logging.info("Stopping. Best step: %s with %s = %s.", *best)
                self.early_stopped = True
                run_context.request_stop()

    def _has_new_checkpoint(self) -> bool:
        if time.monotonic() < self._next_check_time:
            return False
        self._next_check_time = time.monotonic() + self._check_interval_secs
        before, self._evaluated = self._evaluated, tf.train.latest_checkpoint(self._estimator.model_dir)
        return self._evaluated != before

    def _steps_since_best(self, metrics: dict[str, Any]) -> int:
        if self.early_stopping_metric not in metrics:
            raise ValueError(f"early_stopping_metric {self.early_stopping_metric!r} is not one of {sorted(metrics)}.")
        value = metrics[self.early_stopping_metric]
        sign = 1 if self.early_stopping_metric_minimize else -1
        if self.best_step is None or sign * value < sign * self.best_value:
            self.best_step, self.best_value, self.best_metrics = self._step, value, metrics
        return self._step - self.best_step


def replace_monitors_with_hooks(monitors_or_hooks: Iterable[Any] | None, estimator: Any) -> list[Any]:
    """The hooks for training `estimator`. Our monitors are hooks already, and only need to be given the estimator."""
    hooks = list(monitors_or_hooks or ())
    for hook in hooks:
        if isinstance(hook, ValidationMonitor):
            hook.set_estimator(estimator)
    return hooks
