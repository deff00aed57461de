"""Restores tf.contrib.learn.ModelFnOps, which a model function returns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow_estimator._api.v1 import estimator as core

__all__ = ["ModelFnOps"]


class ModelFnOps(NamedTuple):
    mode: str
    predictions: Any = None
    loss: Any = None
    train_op: Any = None
    eval_metric_ops: dict[str, Any] | None = None
    output_alternatives: Any = None
    training_chief_hooks: Sequence[tf.train.SessionRunHook] | None = None
    training_hooks: Sequence[tf.train.SessionRunHook] | None = None
    scaffold: tf.train.Scaffold | None = None

    def estimator_spec(self, default_serving_output_alternative_key: str | None = None) -> core.EstimatorSpec:
        """Converts to an EstimatorSpec. The metric `loss` is left out, because tf.estimator computes it itself."""
        metrics = {name: ops for name, ops in (self.eval_metric_ops or {}).items() if name != "loss"}
        return core.EstimatorSpec(
            self.mode,
            self.predictions,
            None if self.mode == core.ModeKeys.PREDICT else self.loss,
            self.train_op if self.mode == core.ModeKeys.TRAIN else None,
            metrics,
            training_chief_hooks=self.training_chief_hooks,
            training_hooks=self.training_hooks,
            scaffold=self.scaffold,
        )
