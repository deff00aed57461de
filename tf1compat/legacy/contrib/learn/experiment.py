"""Restores tf.contrib.learn.Experiment and learn_runner.run, for one machine."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.contrib.learn.array_inputs import InputFn
from tf1compat.legacy.contrib.learn.estimator import Estimator
from tf1compat.legacy.contrib.learn.monitors import ValidationMonitor, replace_monitors_with_hooks

__all__ = ["Experiment", "run"]

_SCHEDULES = ("train", "evaluate", "train_and_evaluate", "continuous_train_and_eval", "local_run")
_Hooks = Sequence[tf.train.SessionRunHook] | None


class Experiment:
    """A contrib or core estimator with its inputs. The delays and throttles were for clusters, and have no effect."""

    def __init__(
        self,
        estimator: Any,
        train_input_fn: InputFn,
        eval_input_fn: InputFn,
        eval_metrics: Mapping[Any, Any] | None = None,
        train_steps: int | None = None,
        eval_steps: int | None = 100,
        train_monitors: _Hooks = None,
        eval_hooks: _Hooks = None,
        local_eval_frequency: int | None = None,
        eval_delay_secs: float = 120,
        continuous_eval_throttle_secs: float = 60,
        min_eval_frequency: int | None = None,
        delay_workers_by_global_step: bool = False,
        export_strategies: Any = None,
        train_steps_per_iteration: int | None = None,
        checkpoint_and_export: bool = False,
        saving_listeners: Any = None,
        check_interval_secs: float = 5,
    ) -> None:
        if export_strategies or checkpoint_and_export or estimator.config.cluster_spec:
            raise NotRestoredError(
                "tf1compat restores Experiment without exports or a cluster. Use tf.estimator.train_and_evaluate."
            )
        self.estimator = estimator
        self.eval_metrics = eval_metrics
        self.train_steps = train_steps
        self.eval_steps = eval_steps
        self._train_input_fn = train_input_fn
        self._eval_input_fn = eval_input_fn
        self._train_hooks = list(train_monitors or ())
        self._eval_hooks = eval_hooks
        self._eval_frequency = 1 if min_eval_frequency is None else min_eval_frequency
        self._local_eval_frequency = local_eval_frequency
        self._steps_per_iteration = train_steps_per_iteration or (train_steps or 10_000) // 10 or 1
        self._saving_listeners = saving_listeners
        self._check_interval_secs = check_interval_secs

    def extend_train_hooks(self, additional_hooks: Sequence[tf.train.SessionRunHook]) -> None:
        self._train_hooks += additional_hooks

    def train(self, delay_secs: float | None = None) -> Any:
        return self._train(max_steps=self.train_steps)

    def evaluate(self, delay_secs: float | None = None, name: str | None = None) -> dict[str, Any]:
        metrics = {"metrics": self.eval_metrics} if self.eval_metrics else {}
        return self.estimator.evaluate(
            input_fn=self._eval_input_fn, steps=self.eval_steps, hooks=self._eval_hooks, name=name, **metrics
        )

    def train_and_evaluate(self) -> tuple[dict[str, Any], list[Any]]:
        """Trains, evaluating each new checkpoint. Returns the last evaluation, and no exports."""
        return self._train_with_validation(self._eval_frequency)

    def local_run(self) -> tuple[dict[str, Any], list[Any]]:
        return self._train_with_validation(self._local_eval_frequency)

    def continuous_train_and_eval(
        self, continuous_eval_predicate_fn: Callable[[Any], bool] | None = None
    ) -> tuple[dict[str, Any] | None, list[Any]]:
        """Trains and evaluates in turns, up to `train_steps` or until the predicate rejects the last evaluation."""
        metrics = None
        while not continuous_eval_predicate_fn or continuous_eval_predicate_fn(metrics):
            if metrics and self.train_steps and metrics["global_step"] >= self.train_steps:
                break
            self._train(steps=self._steps_per_iteration)
            metrics = self.evaluate(name="one_pass")
        return metrics, []

    def _train_with_validation(self, every_n_steps: int | None) -> tuple[dict[str, Any], list[Any]]:
        name = "one_pass" if self.eval_steps is None else None
        monitors = []
        if every_n_steps:
            monitor = ValidationMonitor(
                input_fn=self._eval_input_fn,
                eval_steps=self.eval_steps,
                every_n_steps=every_n_steps,
                metrics=self.eval_metrics,
                hooks=self._eval_hooks,
                name=name,
                check_interval_secs=self._check_interval_secs,
            )
            monitors.append(monitor)
        self._train(*monitors, max_steps=self.train_steps)
        return self.evaluate(name=name), []

    def _train(self, *monitors: ValidationMonitor, **limit: int | None) -> Any:
        hooks = [*self._train_hooks, *monitors]
        if isinstance(self.estimator, Estimator):
            return self.estimator.fit(input_fn=self._train_input_fn, monitors=hooks, **limit)
        hooks = replace_monitors_with_hooks(hooks, self.estimator)
        return self.estimator.train(self._train_input_fn, hooks, saving_listeners=self._saving_listeners, **limit)


def run(
    experiment_fn: Callable[..., Experiment],
    output_dir: str | None = None,
    schedule: str | None = None,
    run_config: Any = None,
    hparams: Any = None,
) -> Any:
    """Calls the method `schedule` of `experiment_fn(output_dir)`, or of `experiment_fn(run_config, hparams)`."""
    if (output_dir is None) == (run_config is None) or (output_dir and hparams is not None):
        raise ValueError("Give either output_dir, or run_config and hparams.")
    experiment = experiment_fn(output_dir) if run_config is None else experiment_fn(run_config, hparams)
    method = getattr(experiment, schedule or "train_and_evaluate", None)
    if not callable(method):
        raise ValueError(f"The schedule {schedule!r} is not one that tf1compat restores: {', '.join(_SCHEDULES)}.")
    return method()
