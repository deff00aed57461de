"""A network with a loss and an optimizer: `compile`, and single steps on one batch."""

import warnings
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend as tf_backend
from tf_keras.src import metrics as tf_metrics

from tf1compat.legacy.differences.keras import STATE_RACE, WEIGHT_REACHED_TWICE
from tf1compat.legacy.keras.standalone import losses, sessions
from tf1compat.legacy.keras.standalone import optimizer as optimizers
from tf1compat.legacy.keras.standalone.engine import feeding, shapes
from tf1compat.legacy.keras.standalone.engine.inputs import Input
from tf1compat.legacy.keras.standalone.engine.network import Network
from tf1compat.legacy.keras.standalone.engine.objectives import Measure, Objective, metrics_per_output, per_output


class CompiledNetwork(Network):
    # tf-keras computes these. Here they are plain attributes, which scripts read and extend.
    metrics: Any = None
    metrics_names: Any = None
    sample_weights: Any = None
    _feed_targets: Any = None
    _feed_sample_weights: Any = None
    _feed_loss_fns: Any = None
    _feed_output_names: Any = None
    _feed_output_shapes: Any = None

    train_function: Any = None
    test_function: Any = None
    predict_function: Any = None
    _function_kwargs: dict[str, Any] = {}  # noqa: RUF012

    def compile(
        self,
        optimizer: Any,
        loss: Any = None,
        metrics: Any = None,
        loss_weights: Any = None,
        sample_weight_mode: Any = None,
        weighted_metrics: Any = None,
        target_tensors: Any = None,
        **kwargs: Any,
    ) -> None:
        """Further keywords go to `K.function`. Without a known input shape, the work waits for the first data."""
        self.optimizer = optimizers.get(optimizer)
        self.loss, self.loss_weights, self.sample_weight_mode = loss or [], loss_weights, sample_weight_mode
        self.metrics, self.weighted_metrics = metrics or [], weighted_metrics
        self._target_tensors, self._function_kwargs = target_tensors, kwargs
        self.train_function = self.test_function = self.predict_function = None
        self._is_compiled = False
        if self.outputs:
            self._finish_compiling()

    def _finish_compiling(self) -> None:
        names = self.output_names
        self.loss_functions = [losses.get(each) for each in per_output(self.loss or None, names, "loss")]
        targets = per_output(self._target_tensors, names, "target_tensors")
        modes = per_output(self.sample_weight_mode, names, "sample_weight_mode")
        settings = zip(names, self.outputs, self.loss_functions, targets, modes, strict=True)
        objectives = [
            None if loss is None else Objective(name, output, loss, *rest) for name, output, loss, *rest in settings
        ]
        self.targets = [each and each.target for each in objectives]
        self.sample_weights = [each and each.sample_weights for each in objectives]
        self._fed = [each for each in objectives if each and each.is_fed]
        self._feed_targets = [each.target for each in self._fed]
        self._feed_sample_weights = [each.sample_weights for each in self._fed]
        self.sample_weight_modes = [each and each.sample_weight_mode for each in objectives]
        self._feed_outputs, self._feed_loss_fns = [each.output for each in self._fed], [each.loss for each in self._fed]
        self._feed_output_names = [each.name for each in self._fed]
        self._feed_output_shapes = [each.output._keras_shape for each in self._fed]
        self._feed_sample_weight_modes = [each.sample_weight_mode for each in self._fed]
        self.metrics_names = ["loss"]
        self.metrics_tensors: list[Any] = []
        with tf.name_scope("loss"):
            self.total_loss = self._sum_losses(objectives)
        with tf.name_scope("metrics"):
            self._add_metrics(objectives)
        self._collected_trainable_weights = list(self.trainable_weights)
        self._repeats_weights = _count_with_repeats(self) > len(self._collected_trainable_weights)
        self._is_compiled = True

    def _sum_losses(self, objectives: list[Objective | None]) -> Any:
        terms = []
        weights = per_output(self.loss_weights, self.output_names, "loss_weights", 1.0)
        for objective, weight in zip(objectives, weights, strict=True):
            if objective:
                loss = objective.loss_tensor()
                terms.append(weight * loss)
                if len(objectives) > 1:
                    self.metrics_names.append(f"{objective.name}_loss")
                    self.metrics_tensors.append(loss)
        terms += self.losses
        if not terms:
            raise ValueError(f"{self.name} has no loss to minimize. Give one to compile or to add_loss.")
        return sum(terms[1:], terms[0])

    def _add_metrics(self, objectives: list[Objective | None]) -> None:
        self._metric_synonyms: dict[str, str] = {}
        self.stateful_metric_names: list[str] = []
        self.stateful_metric_functions: list[Any] = []
        self.metrics_updates: list[Any] = []
        plain, weighted = (
            metrics_per_output(each, self.output_names) for each in (self.metrics, self.weighted_metrics)
        )
        for objective, own_plain, own_weighted in zip(objectives, plain, weighted, strict=True):
            if objective:
                for measure in (*objective.measures(own_plain, False), *objective.measures(own_weighted, True)):
                    self._add_measure(measure, f"{objective.name}_" if len(objectives) > 1 else "")
        for name, value in self._all_effects().metrics:
            self._add_measure(Measure(name, name, None, tf_backend.mean(value)), "")

    def _add_measure(self, measure: Measure, prefix: str) -> None:
        name, repeats = prefix + measure.name, 0
        while name in self.metrics_names:
            repeats += 1
            name = f"{prefix}{measure.name}_{repeats}"
        self.metrics_names.append(name)
        self.metrics_tensors.append(measure.tensor)
        for stage in ("", "val_"):
            self._metric_synonyms.setdefault(f"{stage}{prefix}{measure.given_name}", stage + name)
        if measure.is_stateful:
            self.stateful_metric_names.append(name)
            self.stateful_metric_functions.append(measure.function)
            if not isinstance(measure.function, tf_metrics.Metric):
                self.metrics_updates += measure.function.updates

    def reset_metrics(self) -> None:
        for metric in getattr(self, "stateful_metric_functions", ()):
            metric.reset_states()

    def _uses_dynamic_learning_phase(self) -> bool:
        return self.uses_learning_phase and not isinstance(tf_backend.learning_phase(), int)

    def _check_trainable_weights_consistency(self) -> None:
        if len(self.trainable_weights) != len(getattr(self, "_collected_trainable_weights", self.trainable_weights)):
            message = (
                "Discrepancy in the trainable weights: a change of `trainable` takes effect at the next `compile`."
            )
            warnings.warn(message, stacklevel=2)

    def _standardize_user_data(
        self,
        x: Any,
        y: Any = None,
        sample_weight: Any = None,
        class_weight: Any = None,
        check_array_lengths: bool = True,
        batch_size: int | None = None,
    ) -> tuple[list[Any], list[Any], list[Any]]:
        """The arrays for the inputs, for the targets and for the sample weights, as three lists."""
        if y is None:
            return self._input_values(x), [], []
        values = self._labelled_values(x, y, sample_weight, class_weight)
        first_target, first_weight = len(values) - 2 * len(self._fed), len(values) - len(self._fed)
        targets = values[first_target:first_weight]
        weights = [
            np.ones(target.shape[: placeholder.shape.rank], tf_backend.floatx()) if given is None else given
            for given, target, placeholder in zip(
                values[first_weight:], targets, self._feed_sample_weights, strict=True
            )
        ]
        return values[:first_target], targets, weights

    def _set_inputs(self, inputs: Any, outputs: Any = None, training: Any = None) -> None:
        if self.inputs:
            raise ValueError(f"{self.name} already has its inputs.")
        given = inputs if isinstance(inputs, list | tuple) else [inputs]
        self._build_for([(None, *tf.TensorShape(each.shape).as_list()[1:]) for each in given])

    def _make_train_function(self) -> None:
        self._require_compiled()
        if self.train_function is None:
            if self._repeats_weights:
                WEIGHT_REACHED_TWICE.tell()
            if self.stateful:
                STATE_RACE.tell()
            with tf.name_scope("training"):
                with tf.name_scope(type(self.optimizer).__name__):
                    steps = self.optimizer.get_updates(params=self._collected_trainable_weights, loss=self.total_loss)
                self.train_function = self._measuring_function([*self.updates, *steps], "train_function")

    def _make_test_function(self) -> None:
        self._require_compiled()
        if self.test_function is None:
            self.test_function = self._measuring_function(self.state_updates, "test_function")

    def _measuring_function(self, updates: list[Any], name: str) -> sessions.Function:
        inputs = [*self._feed_inputs, *self._feed_targets, *self._feed_sample_weights, tf_backend.learning_phase()]
        outputs = [self.total_loss, *self.metrics_tensors]
        return sessions.Function(inputs, outputs, updates + self.metrics_updates, name, **self._function_kwargs)

    def _make_predict_function(self) -> None:
        if self.predict_function is None:
            self.predict_function = sessions.Function(
                self._feed_inputs, self.outputs, self.state_updates, "predict_function", **self._function_kwargs
            )

    def _require_compiled(self) -> None:
        if not self._is_compiled:
            raise RuntimeError(f"{self.name} must be compiled before it can train or be evaluated.")

    def _train_step(self, values: list[Any]) -> list[Any]:
        self._make_train_function()
        return self.train_function([*values, True])

    def _test_step(self, values: list[Any]) -> list[Any]:
        self._make_test_function()
        return self.test_function(values)

    def _predict_step(self, values: list[Any]) -> list[Any]:
        self._make_predict_function()
        return self.predict_function(values)

    def _input_values(self, x: Any) -> list[Any]:
        if not self.outputs:
            self._build_for([(None, *each.shape[1:]) for each in (x if isinstance(x, list | tuple) else [x])])
        return feeding.input_values(x, self._feed_input_names, self._feed_input_shapes)

    def _build_for(self, input_shapes: list[tuple[Any, ...]]) -> None:
        """Runs the `call` of a subclass on placeholders."""
        self.inputs = self._feed_inputs = [Input(batch_shape=shape) for shape in input_shapes]
        self.outputs = tf.nest.flatten(self(shapes.single(self.inputs)))
        self.input_names = self._feed_input_names = [f"input_{number + 1}" for number in range(len(self.inputs))]
        self.output_names = [f"output_{number + 1}" for number in range(len(self.outputs))]
        self._feed_input_shapes = input_shapes

    def _labelled_values(self, x: Any, y: Any, sample_weight: Any = None, class_weight: Any = None) -> list[Any]:
        values = self._input_values(x)
        if self.optimizer and not self._is_compiled:
            self._finish_compiling()
        self._require_compiled()
        values += feeding.target_values(y, self._fed, sample_weight, class_weight)
        feeding.sample_count(values)
        return values

    def train_on_batch(
        self, x: Any, y: Any, sample_weight: Any = None, class_weight: Any = None, reset_metrics: bool = True
    ) -> Any:
        results = self._train_step(self._labelled_values(x, y, sample_weight, class_weight))
        return self._finish_batch(results, reset_metrics)

    def test_on_batch(self, x: Any, y: Any, sample_weight: Any = None, reset_metrics: bool = True) -> Any:
        return self._finish_batch(self._test_step(self._labelled_values(x, y, sample_weight)), reset_metrics)

    def _finish_batch(self, results: list[Any], reset_metrics: bool) -> Any:
        # `reset_metrics` came with the Metric classes of 2.3, and leaves the stateful layers of 2.2 alone.
        for metric in self.stateful_metric_functions:
            if reset_metrics and isinstance(metric, tf_metrics.Metric):
                metric.reset_states()
        return shapes.single(results)

    def predict_on_batch(self, x: Any) -> Any:
        return shapes.single(self._predict_step(self._input_values(x)))


def _count_with_repeats(layer: Any) -> int:
    """The trainable weights as 2.2.4 listed them: once for each inner model or wrapper that holds them."""
    if not (isinstance(layer, Network) and layer.trainable):
        return len(layer.trainable_weights)
    return sum(map(_count_with_repeats, layer.layers))
