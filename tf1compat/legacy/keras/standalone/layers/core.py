"""The layers that behave otherwise in standalone Keras than in tf-keras, apart from the recurrent ones."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.api._v1.keras import layers as originals
from tf_keras.src import backend as tf_backend
from tf_keras.src import constraints, regularizers
from tf_keras.src.engine.input_spec import InputSpec
from tf_keras.src.utils.generic_utils import has_arg

from tf1compat.legacy.keras.standalone import backend, initializers
from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.layers.adapting import adapted, config_of
from tf1compat.legacy.keras.standalone.layers.spellings import accepting_keras_1

__all__ = [
    "BatchNormalization",
    "Dropout",
    "Lambda",
    "SpatialDropout1D",
    "SpatialDropout2D",
    "SpatialDropout3D",
    "UpSampling2D",
]


class Dropout(adapted(originals.Dropout)):  # type: ignore[misc]
    def call(self, inputs: Any, training: Any = None) -> Any:
        """A rate of 1 drops nothing."""
        if not 0 < self.rate < 1:
            return inputs
        noise_shape = self._get_noise_shape(inputs)
        return tf_backend.in_train_phase(
            lambda: tf_backend.dropout(inputs, self.rate, noise_shape, self.seed), inputs, training
        )


SpatialDropout1D = adapted(originals.SpatialDropout1D, Dropout)
SpatialDropout2D = adapted(originals.SpatialDropout2D, Dropout)
SpatialDropout3D = adapted(originals.SpatialDropout3D, Dropout)


class UpSampling2D(adapted(originals.UpSampling2D)):  # type: ignore[misc]
    def call(self, inputs: Any) -> Any:
        height_factor, width_factor = self.size
        return backend.resize_images(inputs, height_factor, width_factor, self.data_format, self.interpolation)


class Lambda(adapted(originals.Lambda)):  # type: ignore[misc]
    _declares_shape = True

    def call(self, inputs: Any, mask: Any = None) -> Any:
        return self.function(inputs, **self.arguments, **({"mask": mask} if has_arg(self.function, "mask") else {}))

    def compute_output_shape(self, input_shape: Any) -> Any:
        input_shape = shapes.as_tuples(input_shape)
        if callable(self._output_shape):
            return shapes.as_tuples(self._output_shape(input_shape))
        if self._output_shape is not None:
            first = input_shape[0] if isinstance(input_shape, list) else input_shape
            return (first[0] if first else None, *self._output_shape)
        return shapes.shapes_of(self.call(self._placeholders_for(input_shape)))

    def _compute(self, inputs: Any, **kwargs: Any) -> Any:
        self._input_dtypes = [tensor.dtype.base_dtype for tensor in tf.nest.flatten(inputs)]
        return super()._compute(inputs, **kwargs)

    def _placeholders_for(self, input_shape: Any) -> Any:
        """2.2.4 inferred the shape by calling the function on placeholders. Doing so too keeps later seeds the same."""
        listed = input_shape if isinstance(input_shape, list) else [input_shape]
        dtypes = getattr(self, "_input_dtypes", [None] * len(listed))
        return shapes.single(
            [backend.placeholder(shape, dtype=dtype) for shape, dtype in zip(listed, dtypes, strict=True)]
        )


class BatchNormalization(Layer):
    """Its moving averages are zero-debiased, so after one step they equal that batch's statistics."""

    def __init__(
        self,
        axis: int = -1,
        momentum: float = 0.99,
        epsilon: float = 1e-3,
        center: bool = True,
        scale: bool = True,
        beta_initializer: Any = "zeros",
        gamma_initializer: Any = "ones",
        moving_mean_initializer: Any = "zeros",
        moving_variance_initializer: Any = "ones",
        beta_regularizer: Any = None,
        gamma_regularizer: Any = None,
        beta_constraint: Any = None,
        gamma_constraint: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.supports_masking = True
        self.axis, self.momentum, self.epsilon, self.center, self.scale = axis, momentum, epsilon, center, scale
        self.beta_initializer = initializers.get(beta_initializer)
        self.gamma_initializer = initializers.get(gamma_initializer)
        self.moving_mean_initializer = initializers.get(moving_mean_initializer)
        self.moving_variance_initializer = initializers.get(moving_variance_initializer)
        self.beta_regularizer, self.gamma_regularizer = map(regularizers.get, (beta_regularizer, gamma_regularizer))
        self.beta_constraint, self.gamma_constraint = map(constraints.get, (beta_constraint, gamma_constraint))

    __init__ = accepting_keras_1("BatchNormalization", __init__)

    def build(self, input_shape: Any) -> None:
        size = input_shape[self.axis]
        if size is None:
            raise ValueError(f"{self.name} needs a known size on axis {self.axis}, but the shape is {input_shape}.")
        self.input_spec = InputSpec(ndim=len(input_shape), axes={self.axis: size})
        self.gamma = self._learned("gamma", size) if self.scale else None
        self.beta = self._learned("beta", size) if self.center else None
        self.moving_mean = self.add_weight("moving_mean", (size,), None, self.moving_mean_initializer, trainable=False)
        self.moving_variance = self.add_weight(
            "moving_variance", (size,), None, self.moving_variance_initializer, trainable=False
        )
        self.built = True

    def _learned(self, name: str, size: int) -> Any:
        settings = {kind: getattr(self, f"{name}_{kind}") for kind in ("initializer", "regularizer", "constraint")}
        return self.add_weight(name, (size,), **settings)

    def call(self, inputs: Any, training: Any = None) -> Any:
        rank = tf_backend.ndim(inputs)
        other_axes = [axis for axis in range(rank) if axis != self.axis % rank]

        def from_averages() -> Any:
            shape = [1 if axis in other_axes else -1 for axis in range(rank)]
            weights = (self.moving_mean, self.moving_variance, self.beta, self.gamma)
            shaped = [None if weight is None else tf.reshape(weight, shape) for weight in weights]
            return tf.nn.batch_normalization(inputs, *shaped, self.epsilon)

        if training is not None and not tf.is_tensor(training) and not training:
            return from_averages()
        from_batch, mean, variance = tf_backend.normalize_batch_in_training(
            inputs, self.gamma, self.beta, other_axes, self.epsilon
        )
        count = tf.cast(tf.reduce_prod(tf.gather(tf.shape(inputs), other_axes)), inputs.dtype)
        statistics = {self.moving_mean: mean, self.moving_variance: variance * (count / (count - (1 + self.epsilon)))}
        self.add_update([backend.moving_average_update(*pair, self.momentum) for pair in statistics.items()], inputs)
        return tf_backend.in_train_phase(from_batch, from_averages, training)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | config_of(self, BatchNormalization)
