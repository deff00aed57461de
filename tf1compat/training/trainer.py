"""A model, its optimizer and their Session: takes steps and measures."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat import optimizers
from tf1compat.logs.description import Legend
from tf1compat.training import models
from tf1compat.training.batches import Batches
from tf1compat.training.data.dataset import Dataset, Examples
from tf1compat.training.settings import Run

_MODELS = {"linear": models.linear, "mlp": models.mlp, "cnn": models.cnn}
_OPTIMIZERS = {
    "sgd": tf.train.GradientDescentOptimizer,
    "momentum": tf.train.MomentumOptimizer,
    "adam": tf.train.AdamOptimizer,
    "radam": optimizers.RAdamOptimizer,
    "ranger": optimizers.RangerOptimizer,
    "swats": optimizers.SWATSOptimizer,
}
_EVALUATION_BATCH = 100
_RECORDED_DIAGNOSTICS = ("lg_err", "sgd_lr", "switch_step", "rectifier")
_FULL_TRACE = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE)


class Trainer:
    """Builds in the default graph, which must be the session's."""

    def __init__(self, session: tf.Session, run: Run, data: Dataset, batches: Batches) -> None:
        self.session = session
        self.model = _MODELS[run.model](data, run.seed)
        self.variables = tf.trainable_variables()
        self._batches = batches
        self._block = run.block
        optimizer = _build_optimizer(run)
        global_step = tf.train.create_global_step()
        with tf.name_scope("train"):
            if run.block == 1:
                gradients = optimizer.compute_gradients(self.model.objective)
                self._update = optimizer.apply_gradients(gradients, global_step)
            else:
                self._plan = optimizers.plan_for(
                    optimizer, self.model.objective, block=run.block, global_step=global_step
                )
        diagnostics = getattr(optimizer, "diagnostics", {})
        self._diagnostics = {name: diagnostics[name] for name in _RECORDED_DIAGNOSTICS if name in diagnostics}
        with tf.name_scope("checks"):
            self._all_finite = tf.reduce_all([tf.reduce_all(tf.is_finite(variable)) for variable in self.variables])

    def step(self, number: int, trace: tf.RunMetadata | None) -> dict[str, Any]:
        """Makes one update. Returns the batch's metrics, the new parameters and the optimizer's diagnostics."""
        tracing = {} if trace is None else {"options": _FULL_TRACE, "run_metadata": trace}
        if self._block == 1:
            feed = self.model.feed(self._batches.get(number))
            _, metrics, diagnostics = self.session.run(
                [self._update, self.model.metrics, self._diagnostics], feed, **tracing
            )
        else:
            parts = [self._accumulate(number, index, tracing if index == 0 else {}) for index in range(self._block)]
            metrics = {name: np.mean([part[name] for part in parts]) for name in self.model.metrics}
            _, diagnostics = self.session.run([self._plan.apply, self._diagnostics])
        return metrics | self.parameters() | diagnostics

    def legends(self) -> dict[str, Legend]:
        """For the diagnostics that have an entry for each variable."""
        return {
            f"{name}/{index}": Legend(variable.op.name, "the optimizer")
            for name, tensor in self._diagnostics.items()
            if tensor.shape == [len(self.variables)] and len(self.variables) > 1
            for index, variable in enumerate(self.variables)
        }

    def parameters(self) -> dict[str, Any]:
        # In a run of their own: fetched beside the update, they could be the old values or the new.
        return self.session.run(self.model.parameters) if self.model.parameters else {}

    def measure(self, examples: Examples) -> dict[str, float]:
        chunks = [
            (len(chunk), self.session.run(self.model.metrics, self.model.feed(chunk))) for chunk in _chunks(examples)
        ]
        return {
            name: sum(size * float(values[name]) for size, values in chunks) / len(examples)
            for name in self.model.metrics
        }

    def compute(self, tensor: tf.Tensor, examples: Examples) -> np.ndarray:
        return np.concatenate([self.session.run(tensor, self.model.feed(chunk)) for chunk in _chunks(examples)])

    def is_sound_after(self, step: int) -> bool:
        """Whether the weights are finite, and the next step's loss will be."""
        feed = self.model.feed(self._batches.get(step + 1))
        all_finite, loss = self.session.run([self._all_finite, self.model.metrics["loss"]], feed)
        return bool(all_finite and np.isfinite(loss))

    def _accumulate(self, step: int, micro_batch: int, tracing: Mapping[str, Any]) -> dict[str, Any]:
        feed = self.model.feed(self._batches.get(step, micro_batch))
        return self.session.run([self._plan.accumulate, self.model.metrics], feed, **tracing)[1]


def _chunks(examples: Examples) -> Iterator[Examples]:
    return (examples[start : start + _EVALUATION_BATCH] for start in range(0, len(examples), _EVALUATION_BATCH))


def _build_optimizer(run: Run) -> tf.train.Optimizer:
    implied: dict[str, Any] = {"momentum": {"momentum": 0.9}, "swats": {"tolerance": run.tolerance}}
    return _OPTIMIZERS[run.optimizer](run.learning_rate, **(implied.get(run.optimizer, {}) | run.options))
