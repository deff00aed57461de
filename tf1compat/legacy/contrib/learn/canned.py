"""Restores DNNClassifier, LinearRegressor and the other canned estimators of tf.contrib.learn.

`input_layer_min_slice_size` is accepted and has no effect: it only mattered with parameter servers.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.contrib.learn.estimator import Estimator
from tf1compat.legacy.contrib.learn.wide_and_deep import Classification, Deep, Linear, Regression, model_function

__all__ = [
    "DNNClassifier",
    "DNNLinearCombinedClassifier",
    "DNNLinearCombinedRegressor",
    "DNNRegressor",
    "LinearClassifier",
    "LinearRegressor",
]


class _Canned(Estimator):
    _main_output: str

    def predict(  # type: ignore[override]
        self, x: Any = None, input_fn: Any = None, batch_size: Any = None, outputs: Any = None, as_iterable: bool = True
    ) -> Any:
        """The classes or scores, or a dict of `outputs` if those are given."""
        if outputs:
            return super().predict(x, input_fn, batch_size, outputs, as_iterable)
        return self._predict_one(self._main_output, x, input_fn, batch_size, as_iterable)

    def _predict_one(self, key: str, x: Any, input_fn: Any, batch_size: Any, as_iterable: bool) -> Any:
        found = super().predict(x, input_fn, batch_size, [key], as_iterable)
        return (each[key] for each in found) if as_iterable else found[key]


class _Classifier(_Canned):
    _main_output = "classes"

    def predict_classes(
        self, x: Any = None, input_fn: Any = None, batch_size: Any = None, as_iterable: bool = True
    ) -> Any:
        return self._predict_one("classes", x, input_fn, batch_size, as_iterable)

    def predict_proba(
        self, x: Any = None, input_fn: Any = None, batch_size: Any = None, as_iterable: bool = True
    ) -> Any:
        return self._predict_one("probabilities", x, input_fn, batch_size, as_iterable)


class _Regressor(_Canned):
    _main_output = "scores"

    def predict_scores(
        self, x: Any = None, input_fn: Any = None, batch_size: Any = None, as_iterable: bool = True
    ) -> Any:
        return self._predict_one("scores", x, input_fn, batch_size, as_iterable)


class DNNClassifier(_Classifier):
    def __init__(
        self,
        hidden_units: Sequence[int],
        feature_columns: Iterable[Any],
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column_name: str | None = None,
        optimizer: Any = None,
        activation_fn: Any = tf.nn.relu,
        dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        config: Any = None,
        feature_engineering_fn: Any = None,
        embedding_lr_multipliers: Any = None,
        input_layer_min_slice_size: int | None = None,
        label_keys: Any = None,
    ) -> None:
        _reject_unrestored(
            enable_centered_bias=enable_centered_bias,
            embedding_lr_multipliers=embedding_lr_multipliers,
            label_keys=label_keys,
        )
        deep = Deep(list(feature_columns), optimizer, hidden_units, activation_fn, dropout)
        model_fn = model_function([deep], Classification(n_classes), weight_column_name, gradient_clip_norm)
        super().__init__(model_fn, model_dir, config, feature_engineering_fn=feature_engineering_fn)


class DNNRegressor(_Regressor):
    def __init__(
        self,
        hidden_units: Sequence[int],
        feature_columns: Iterable[Any],
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        optimizer: Any = None,
        activation_fn: Any = tf.nn.relu,
        dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        config: Any = None,
        feature_engineering_fn: Any = None,
        label_dimension: int = 1,
        embedding_lr_multipliers: Any = None,
        input_layer_min_slice_size: int | None = None,
    ) -> None:
        _reject_unrestored(enable_centered_bias=enable_centered_bias, embedding_lr_multipliers=embedding_lr_multipliers)
        deep = Deep(list(feature_columns), optimizer, hidden_units, activation_fn, dropout)
        model_fn = model_function([deep], Regression(label_dimension), weight_column_name, gradient_clip_norm)
        super().__init__(model_fn, model_dir, config, feature_engineering_fn=feature_engineering_fn)


class LinearClassifier(_Classifier):
    def __init__(
        self,
        feature_columns: Iterable[Any],
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column_name: str | None = None,
        optimizer: Any = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        _joint_weight: bool = False,
        config: Any = None,
        feature_engineering_fn: Any = None,
        label_keys: Any = None,
    ) -> None:
        _reject_unrestored(enable_centered_bias=enable_centered_bias, label_keys=label_keys)
        linear = Linear(list(feature_columns), optimizer, _joint_weight)
        model_fn = model_function([linear], Classification(n_classes), weight_column_name, gradient_clip_norm)
        super().__init__(model_fn, model_dir, config, feature_engineering_fn=feature_engineering_fn)


class LinearRegressor(_Regressor):
    def __init__(
        self,
        feature_columns: Iterable[Any],
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        optimizer: Any = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        label_dimension: int = 1,
        _joint_weights: bool = False,
        config: Any = None,
        feature_engineering_fn: Any = None,
    ) -> None:
        _reject_unrestored(enable_centered_bias=enable_centered_bias)
        linear = Linear(list(feature_columns), optimizer, _joint_weights)
        model_fn = model_function([linear], Regression(label_dimension), weight_column_name, gradient_clip_norm)
        super().__init__(model_fn, model_dir, config, feature_engineering_fn=feature_engineering_fn)


class DNNLinearCombinedClassifier(_Classifier):
    def __init__(
        self,
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column_name: str | None = None,
        linear_feature_columns: Any = None,
        linear_optimizer: Any = None,
        _joint_linear_weights: bool = False,
        dnn_feature_columns: Any = None,
        dnn_optimizer: Any = None,
        dnn_hidden_units: Any = None,
        dnn_activation_fn: Any = tf.nn.relu,
        dnn_dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        config: Any = None,
        feature_engineering_fn: Any = None,
        embedding_lr_multipliers: Any = None,
        input_layer_min_slice_size: int | None = None,
        label_keys: Any = None,
        fix_global_step_increment_bug: bool = False,
    ) -> None:
        _reject_unrestored(
            enable_centered_bias=enable_centered_bias,
            embedding_lr_multipliers=embedding_lr_multipliers,
            label_keys=label_keys,
        )
        linear = Linear(list(linear_feature_columns or ()), linear_optimizer, _joint_linear_weights)
        deep = Deep(list(dnn_feature_columns or ()), dnn_optimizer, dnn_hidden_units, dnn_activation_fn, dnn_dropout)
        model_fn = model_function(
            [deep, linear],
            Classification(n_classes),
            weight_column_name,
            gradient_clip_norm,
            fix_global_step_increment_bug,
        )
        super().__init__(model_fn, model_dir, config, feature_engineering_fn=feature_engineering_fn)


class DNNLinearCombinedRegressor(_Regressor):
    def __init__(
        self,
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        linear_feature_columns: Any = None,
        linear_optimizer: Any = None,
        _joint_linear_weights: bool = False,
        dnn_feature_columns: Any = None,
        dnn_optimizer: Any = None,
        dnn_hidden_units: Any = None,
        dnn_activation_fn: Any = tf.nn.relu,
        dnn_dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        label_dimension: int = 1,
        config: Any = None,
        feature_engineering_fn: Any = None,
        embedding_lr_multipliers: Any = None,
        input_layer_min_slice_size: int | None = None,
        fix_global_step_increment_bug: bool = False,
    ) -> None:
        _reject_unrestored(enable_centered_bias=enable_centered_bias, embedding_lr_multipliers=embedding_lr_multipliers)
        linear = Linear(list(linear_feature_columns or ()), linear_optimizer, _joint_linear_weights)
        deep = Deep(list(dnn_feature_columns or ()), dnn_optimizer, dnn_hidden_units, dnn_activation_fn, dnn_dropout)
        model_fn = model_function(
            [deep, linear],
            Regression(label_dimension),
            weight_column_name,
            gradient_clip_norm,
            fix_global_step_increment_bug,
        )
        super().__init__(model_fn, model_dir, config, feature_engineering_fn=feature_engineering_fn)


def _reject_unrestored(**options: Any) -> None:
    if given := [name for name, value in options.items() if value]:
        raise NotRestoredError(
            f"tf1compat restores the estimators of tf.contrib.learn without {' or '.join(given)}. "
            "Use those of tf.estimator."
        )
