"""What `compile` builds for each output: its target, its sample weights, its loss and its metrics."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend as tf_backend
from tf_keras.src import losses as tf_losses
from tf_keras.src import metrics as tf_metrics
from tf_keras.src.utils.generic_utils import to_list

from tf1compat.legacy.keras.standalone import backend, losses, metrics

# For "accuracy" and "crossentropy": the key in the history, and the function for binary, sparse and one-hot targets.
_ACCURACY = "acc", (tf_metrics.binary_accuracy, metrics.sparse_categorical_accuracy, tf_metrics.categorical_accuracy)
_CROSSENTROPY = (
    "ce",
    (losses.binary_crossentropy, losses.sparse_categorical_crossentropy, losses.categorical_crossentropy),
)
_BY_TARGET = {"accuracy": _ACCURACY, "acc": _ACCURACY, "crossentropy": _CROSSENTROPY, "ce": _CROSSENTROPY}


@dataclass
class Measure:
    """One metric of one output."""

    name: str
    # What the script called it, which is its key in Keras 2.3.
    given_name: str
    function: Any
    tensor: Any

    @property
    def is_stateful(self) -> bool:
        return isinstance(self.function, tf_metrics.Metric) or getattr(self.function, "stateful", False)


class Objective:
    """One output's loss, with the placeholders for its targets and sample weights."""

    def __init__(self, name: str, output: Any, loss: Any, target: Any, sample_weight_mode: str | None) -> None:
        self.name, self.output, self.loss = name, output, loss
        self.sample_weight_mode = sample_weight_mode if sample_weight_mode == "temporal" else None
        self.is_fed = target is None or tf_backend.is_placeholder(target)
        if target is None:
            target = backend.placeholder(
                ndim=tf_backend.ndim(output),
                dtype=output.dtype.base_dtype.name,
                sparse=tf_backend.is_sparse(output),
                name=f"{name}_target",
            )
        self.target = target
        rank = 2 if self.sample_weight_mode else 1
        one = tf.ones([1] * rank, tf_backend.floatx())
        self.sample_weights = tf.placeholder_with_default(one, [None] * rank, f"{name}_sample_weights")

    def loss_tensor(self) -> Any:
        with tf.name_scope(f"{self.name}_loss"):
            return self._reduced(self.loss, self.sample_weights)

    def measures(self, identifiers: list[Any], weighted: bool) -> Iterator[Measure]:
        prefix = "weighted_" if weighted else ""
        for identifier in identifiers:
            name, function = self._resolve(identifier)
            with tf.name_scope(name.strip("<>_")):
                tensor = self._reduced(function, self.sample_weights if weighted else None)
            yield Measure(
                prefix + name, prefix + (identifier if isinstance(identifier, str) else name), function, tensor
            )

    def _resolve(self, identifier: Any) -> tuple[str, Any]:
        if not (isinstance(identifier, str) and identifier in _BY_TARGET):
            function = metrics.get(identifier)
            return getattr(function, "name", None) or function.__name__, function
        name, (binary, sparse, one_hot) = _BY_TARGET[identifier]
        if self.output.shape[-1] == 1 or self.uses(losses.binary_crossentropy, tf_losses.BinaryCrossentropy):
            return name, binary
        return name, sparse if self.has_sparse_labels else one_hot

    def uses(self, function: Callable[..., Any], loss_class: type) -> bool:
        return self.loss is function or isinstance(self.loss, loss_class)

    @property
    def has_sparse_labels(self) -> bool:
        return self.uses(losses.sparse_categorical_crossentropy, tf_losses.SparseCategoricalCrossentropy)

    def _reduced(self, function: Any, weights: Any) -> Any:
        """The mean over those samples and steps that neither the mask nor a weight of zero leaves out."""
        mask = getattr(self.output, "_keras_mask", None)
        mask = None if mask is None else tf.cast(mask, tf_backend.floatx())
        if isinstance(function, tf_losses.Loss | tf_metrics.Metric):  # the classes of 2.3 reduce by themselves
            if mask is not None:
                weights = mask if weights is None else mask * tf.reshape(weights, [tf.shape(weights)[0], -1])
            return function(self.target, self.output, sample_weight=weights)
        return weighted_mean(function(self.target, self.output), weights, mask)


def weighted_mean(values: Any, weights: Any, mask: Any) -> Any:
    values = tf.convert_to_tensor(values)
    if mask is not None:
        values = values * mask / tf.reduce_mean(mask)
    if weights is not None:
        values = tf_backend.mean(values, list(range(weights.shape.rank, values.shape.rank or 0)))
        values = values * weights / tf_backend.mean(tf.not_equal(weights, 0))
    return tf_backend.mean(values)


def per_output(setting: Any, output_names: list[str], argument: str, default: Any = None) -> list[Any]:
    """One value for each output, from a dict by name, a list, or one value for all."""
    if isinstance(setting, dict):
        if unknown := setting.keys() - set(output_names):
            raise ValueError(f"{argument} names {sorted(unknown)}, but the model's outputs are {output_names}.")
        return [setting.get(name, default) for name in output_names]
    if isinstance(setting, list | tuple):
        if len(setting) != len(output_names):
            raise ValueError(f"{argument} has {len(setting)} entries for the outputs {output_names}.")
        return list(setting)
    return [default if setting is None else setting] * len(output_names)


def metrics_per_output(setting: Any, output_names: list[str]) -> list[list[Any]]:
    """A flat list applies to every output."""
    if not isinstance(setting, dict | list | tuple | None):
        raise TypeError(f"metrics must be a list or a dict, not {setting!r}.")
    if isinstance(setting, dict):
        return [to_list(setting.get(name, [])) for name in output_names]
    if any(isinstance(each, list) for each in setting or ()):
        return [to_list(each) for each in per_output(setting, output_names, "metrics")]
    return [list(setting or ())] * len(output_names)
