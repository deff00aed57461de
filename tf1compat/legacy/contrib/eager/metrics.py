"""Restores tf.contrib.eager.metrics: objects that are called with each batch, and keep a running result."""

import re
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework.smart_cond import smart_cond
from tensorflow.python.ops import summary_ops_v2
from tensorflow.python.trackable.base import Trackable

__all__ = ["Accuracy", "BinaryAccuracy", "CategoricalAccuracy", "Mean", "Metric", "SparseAccuracy"]


class Metric(Trackable):
    """A subclass makes its variables in `build`, updates them in `call`, and reads them in `result`."""

    def __init__(self, name: str | None = None, use_global_variables: bool = False) -> None:
        base_name = name or type(self).__name__
        scope_name = re.sub(r"[^A-Za-z0-9.]", "_", base_name)
        with tf.variable_scope(None, scope_name, use_resource=True) as self._scope:
            self.name = base_name + self._scope.name.rpartition(scope_name)[2]
        self.variables: list[tf.Variable] = []
        self._initial_values: list[tf.Tensor] = []
        self._collection = tf.GraphKeys.GLOBAL_VARIABLES if use_global_variables else tf.GraphKeys.LOCAL_VARIABLES
        self._built = False

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self._built:
            with tf.variable_scope(self._scope), tf.init_scope():
                self.build(*args, **kwargs)
            self._built = True
        return self.call(*args, **kwargs)

    def build(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError(f"{type(self).__name__} must implement build.")

    def call(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must implement call.")

    def result(self) -> tf.Tensor:
        raise NotImplementedError(f"{type(self).__name__} must implement result.")

    def value(self) -> Any:
        return self.result().numpy() if tf.executing_eagerly() else self.result()

    def add_variable(self, name: str, shape: Any = None, dtype: Any = None, initializer: Any = None) -> tf.Variable:
        if self._built:
            raise RuntimeError("A metric can make variables only in build.")
        collections = [self._collection, tf.GraphKeys.METRIC_VARIABLES]
        variable = tf.get_variable(name, shape, dtype, initializer, trainable=False, collections=collections)
        self.variables.append(self._track_trackable(variable, name))
        if tf.executing_eagerly():
            self._initial_values.append(variable.value())
        return variable

    def init_variables(self) -> tf.Operation | None:
        """Starts the metric afresh, or in a graph returns the op that does."""
        if not tf.executing_eagerly():
            return tf.variables_initializer(self.variables)
        for variable, value in zip(self.variables, self._initial_values, strict=True):
            variable.assign(value)
        return None

    def aggregate(self, metrics: Sequence["Metric"]) -> None:
        """Adds the state of other metrics of the same class to this one."""
        if any(type(other) is not type(self) for other in metrics):
            raise TypeError(f"Only other metrics of the class {type(self).__name__} can be added to this one.")
        for own, *others in zip(self.variables, *(other.variables for other in metrics), strict=True):
            own.assign_add(tf.add_n(others))


class Mean(Metric):
    """The weighted mean of all values so far."""

    def __init__(self, name: str | None = None, dtype: tf.DType = tf.float64, use_global_variables: bool = False):
        super().__init__(name, use_global_variables)
        self.dtype = dtype

    def build(self, *args: Any, **kwargs: Any) -> None:
        self.numer = self.add_variable("numer", (), self.dtype, tf.zeros_initializer)
        self.denom = self.add_variable("denom", (), self.dtype, tf.zeros_initializer)

    def call(self, values: Any, weights: Any = None) -> Any:
        """Returns the values' sum, or the weighted values and their weights."""
        values = tf.cast(values, self.dtype)
        factors = tf.ones_like(values) if weights is None else tf.cast(weights, self.dtype)
        total = tf.reduce_sum(values * factors)
        updates = [self.numer.assign_add(total), self.denom.assign_add(tf.reduce_sum(factors))]
        return _with_dependencies(updates, total if weights is None else (values * factors, factors))

    def result(self, write_summary: Any = True) -> tf.Tensor:
        """The mean. It is also recorded, where `tf.contrib.summary` is recording."""
        mean = self.numer / self.denom
        smart_cond(write_summary, lambda: tf.group(summary_ops_v2.scalar(self.name, mean)), tf.no_op)
        return mean


class Accuracy(Mean):
    """How often predictions equal labels."""

    def __init__(self, name: str | None = None, dtype: tf.DType = tf.float64) -> None:
        super().__init__(name, dtype)

    def call(self, labels: Any, predictions: Any, weights: Any = None) -> Any:  # type: ignore[override]
        labels, predictions = tf.convert_to_tensor(labels), tf.convert_to_tensor(predictions)
        truth, guess = self._classes(labels, predictions)
        same_shape = tf.assert_equal(
            tf.shape(truth), tf.shape(guess), message="Labels and predictions differ in shape."
        )
        with tf.control_dependencies([same_shape]):
            update = super().call(tf.equal(truth, guess), weights)
        return _with_dependencies(update, (labels, predictions) if weights is None else (labels, predictions, weights))

    def _classes(self, labels: tf.Tensor, predictions: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return labels, predictions


class CategoricalAccuracy(Accuracy):
    """For one-hot labels, and a score for each class."""

    def _classes(self, labels: tf.Tensor, predictions: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return tf.argmax(labels, -1), tf.argmax(predictions, -1)


class SparseAccuracy(Accuracy):
    """For class numbers, and a score for each class."""

    def _classes(self, labels: tf.Tensor, predictions: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return tf.cast(labels, tf.int64), tf.argmax(predictions, -1)


class BinaryAccuracy(Accuracy):
    """For labels of 0 and 1, and a score that means 1 above `threshold`."""

    def __init__(self, threshold: float, name: str | None = None, dtype: tf.DType = tf.float64) -> None:
        super().__init__(name, dtype)
        self.threshold = threshold

    def _classes(self, labels: tf.Tensor, predictions: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return tf.cast(labels, tf.bool), predictions > self.threshold


def _with_dependencies(updates: Any, outputs: Any) -> Any:
    """Makes `outputs` depend on `updates`, so that in a graph running a call's outputs updates the metric."""
    with tf.control_dependencies(tf.nest.flatten(updates)):
        return tuple(map(tf.identity, outputs)) if isinstance(outputs, tuple) else tf.identity(outputs)
