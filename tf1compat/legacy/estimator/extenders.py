"""What `tf.contrib.estimator` added to an estimator, its model function or its optimizer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.util import tf_decorator
from tensorflow_estimator._api.v1 import estimator as core

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.contrib.opt.wrappers import Wrapper, clip_gradients_by_global_norm

__all__ = [
    "TowerOptimizer",
    "clip_gradients_by_norm",
    "export_all_saved_models",
    "export_saved_model_for_mode",
    "forward_features",
    "replicate_model_fn",
]


class _Clipping(Wrapper):
    def __init__(self, optimizer: tf.train.Optimizer, clip_norm: Any) -> None:
        super().__init__(optimizer, f"ClipByNorm{optimizer.get_name()}")
        self._clip_norm = clip_norm

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> tf.Operation:
        clipped, _ = clip_gradients_by_global_norm(grads_and_vars, self._clip_norm)
        return super().apply_gradients(clipped, global_step, name)


def clip_gradients_by_norm(optimizer: tf.train.Optimizer, clip_norm: Any) -> tf.train.Optimizer:
    """An optimizer that first clips all gradients by their joint norm."""
    return _Clipping(optimizer, clip_norm)


class TowerOptimizer(Wrapper):
    """Gathers the gradients of the towers of `replicate_model_fn`, of which there is one."""

    def __init__(self, optimizer_or_optimizer_fn: Any) -> None:
        given = optimizer_or_optimizer_fn
        optimizer = given() if callable(given) else given
        super().__init__(optimizer, optimizer.get_name())


def replicate_model_fn(
    model_fn: Callable[..., Any],
    loss_reduction: str = tf.losses.Reduction.SUM_BY_NONZERO_WEIGHTS,
    devices: Sequence[str] | None = None,
) -> Callable[..., Any]:
    """`model_fn` on one device: the one given, or else the GPU or the CPU. Several devices are refused."""
    if loss_reduction == tf.losses.Reduction.NONE:
        raise ValueError("The towers' losses must be reduced: loss_reduction cannot be NONE.")
    devices = devices or [gpu.name for gpu in tf.config.list_logical_devices("GPU")] or ["/CPU:0"]
    if len(devices) > 1:
        raise NotRestoredError(
            f"tf1compat restores replicate_model_fn for one device, not for {list(devices)}. "
            "Use RunConfig(train_distribute=tf.distribute.MirroredStrategy()), or choose one with CUDA_VISIBLE_DEVICES."
        )

    def on_device(*args: Any, **kwargs: Any) -> Any:
        with tf.device(devices[0]):
            return model_fn(*args, **kwargs)

    return tf_decorator.make_decorator(model_fn, on_device)


def forward_features(
    estimator: Any, keys: Any = None, sparse_default_values: Mapping[str, Any] | None = None
) -> core.Estimator:
    """An estimator whose predictions also hold the features `keys`, or all. A sparse one needs a default value."""
    chosen = [keys] if isinstance(keys, str) else keys
    if chosen is not None and not (isinstance(chosen, list | tuple) and all(isinstance(key, str) for key in chosen)):
        raise TypeError(f"keys must be a name or a list of names, not {keys!r}.")

    def model_fn(features: Any, labels: Any, mode: str, config: Any) -> core.EstimatorSpec:
        spec = estimator.model_fn(features, labels, mode, config)
        if spec.predictions is None:
            return spec
        if not isinstance(spec.predictions, dict):
            raise ValueError("Features can be forwarded only into predictions that are a dict.")
        forwarded = {key: _dense_feature(features, key, sparse_default_values or {}) for key in chosen or features}
        if clashing := forwarded.keys() & spec.predictions.keys():
            raise ValueError(f"The predictions already have {sorted(clashing)}, so those cannot be forwarded.")
        exported = dict(spec.export_outputs or {})
        for name in exported.keys() & {"predict", tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY}:
            if isinstance(exported[name], core.export.PredictOutput):
                exported[name] = core.export.PredictOutput(exported[name].outputs | forwarded)
        return spec._replace(predictions=spec.predictions | forwarded, export_outputs=exported or None)

    return core.Estimator(model_fn, estimator.model_dir, estimator.config)


def export_all_saved_models(
    estimator: Any,
    export_dir_base: str,
    input_receiver_fn_map: Mapping[str, Callable[[], Any]],
    assets_extra: Mapping[str, str] | None = None,
    as_text: bool = False,
    checkpoint_path: str | None = None,
) -> bytes:
    """Exports one SavedModel with a graph for each mode of the map."""
    return estimator.experimental_export_all_saved_models(
        export_dir_base, input_receiver_fn_map, assets_extra, as_text, checkpoint_path
    )


def export_saved_model_for_mode(
    estimator: Any,
    export_dir_base: str,
    input_receiver_fn: Callable[[], Any],
    assets_extra: Mapping[str, str] | None = None,
    as_text: bool = False,
    checkpoint_path: str | None = None,
    mode: str = core.ModeKeys.PREDICT,
) -> bytes:
    return estimator.export_saved_model(
        export_dir_base, input_receiver_fn, assets_extra, as_text, checkpoint_path, mode
    )


def _dense_feature(features: Mapping[str, Any], key: str, defaults: Mapping[str, Any]) -> tf.Tensor:
    if key not in features:
        raise ValueError(f"There is no feature {key!r} to forward. The features are {sorted(features)}.")
    feature = tf.convert_to_tensor_or_sparse_tensor(features[key])
    if not isinstance(feature, tf.SparseTensor):
        return feature
    if key not in defaults:
        raise ValueError(f"The feature {key!r} is sparse: to forward it, give it an entry in sparse_default_values.")
    return tf.sparse_tensor_to_dense(feature, defaults[key])
