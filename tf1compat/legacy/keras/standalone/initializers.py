"""The initializers of standalone Keras. Without a seed of their own they take one from `np.random`."""

import inspect
import math
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.saving.legacy.serialization import serialize_keras_object

from tf1compat.legacy.keras.standalone import lookup
from tf1compat.legacy.linalg import signs

__all__ = [
    "Constant",
    "Identity",
    "Initializer",
    "Ones",
    "Orthogonal",
    "RandomNormal",
    "RandomUniform",
    "TruncatedNormal",
    "VarianceScaling",
    "Zeros",
    "deserialize",
    "get",
    "glorot_normal",
    "glorot_uniform",
    "he_normal",
    "he_uniform",
    "lecun_normal",
    "lecun_uniform",
    "serialize",
]

# The standard deviation of a unit normal that is cut off at two.
_TRUNCATED_DEVIATION = 0.87962566103423978


class Initializer:
    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define __call__.")

    def get_config(self) -> dict[str, Any]:
        return {}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "Initializer":
        return cls(**{name: value for name, value in config.items() if name != "dtype"})


class _Stock(Initializer):
    """Keeps each argument in the attribute of its name."""

    def get_config(self) -> dict[str, Any]:
        stock = next(each for each in type(self).__mro__ if each.__module__ == __name__)
        return {name: getattr(self, name) for name in inspect.signature(stock).parameters}


class Zeros(Initializer):
    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return backend.constant(0, dtype, shape)


class Ones(Initializer):
    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return backend.constant(1, dtype, shape)


class Constant(_Stock):
    def __init__(self, value: Any = 0) -> None:
        self.value = value

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return tf.constant(self.value, dtype or backend.floatx(), shape)


class RandomNormal(_Stock):
    def __init__(self, mean: float = 0.0, stddev: float = 0.05, seed: int | None = None) -> None:
        self.mean, self.stddev, self.seed = mean, stddev, seed

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return backend.random_normal(shape, self.mean, self.stddev, dtype, self.seed)


class TruncatedNormal(RandomNormal):
    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return backend.truncated_normal(shape, self.mean, self.stddev, dtype, self.seed)


class RandomUniform(_Stock):
    def __init__(self, minval: float = -0.05, maxval: float = 0.05, seed: int | None = None) -> None:
        self.minval, self.maxval, self.seed = minval, maxval, seed

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return backend.random_uniform(shape, self.minval, self.maxval, dtype, self.seed)


class VarianceScaling(_Stock):
    def __init__(
        self, scale: float = 1.0, mode: str = "fan_in", distribution: str = "normal", seed: int | None = None
    ) -> None:
        self.scale, self.mode, self.distribution, self.seed = scale, mode.lower(), distribution.lower(), seed
        if scale <= 0:
            raise ValueError(f"scale must be positive, not {scale}.")
        if self.mode not in ("fan_in", "fan_out", "fan_avg"):
            raise ValueError(f"mode must be 'fan_in', 'fan_out' or 'fan_avg', not {mode!r}.")
        if self.distribution not in ("normal", "uniform"):
            raise ValueError(f"distribution must be 'normal' or 'uniform', not {distribution!r}.")

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        fan_in, fan_out = compute_fans(shape)
        fan = {"fan_in": fan_in, "fan_out": fan_out, "fan_avg": (fan_in + fan_out) / 2}[self.mode]
        variance = self.scale / max(1, fan)
        if self.distribution == "normal":
            return backend.truncated_normal(shape, 0.0, math.sqrt(variance) / _TRUNCATED_DEVIATION, dtype, self.seed)
        limit = math.sqrt(3 * variance)
        return backend.random_uniform(shape, -limit, limit, dtype, self.seed)


class Orthogonal(_Stock):
    def __init__(self, gain: float = 1.0, seed: int | None = None) -> None:
        self.gain, self.seed = gain, seed

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        if self.seed is not None:
            np.random.seed(self.seed)  # as in 2.2.4, this also decides every later draw
        matrix = np.random.normal(size=(math.prod(shape[:-1]), shape[-1]))
        left, _, right = signs.svd(np.linalg.svd)(matrix, full_matrices=False)
        return self.gain * (left if left.shape == matrix.shape else right).reshape(shape)


class Identity(_Stock):
    def __init__(self, gain: float = 1.0) -> None:
        self.gain = gain

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        if len(shape) != 2:
            raise ValueError(f"Identity makes matrices, but the shape is {shape}.")
        rows, columns = shape
        if max(shape) % min(shape):
            return self.gain * np.eye(rows, columns)
        # An RNN's kernel holds one square for each gate.
        return self.gain * np.tile(np.eye(min(shape)), (rows // min(shape), columns // min(shape)))


def compute_fans(shape: Any, data_format: str = "channels_last") -> tuple[float, float]:
    if len(shape) == 2:
        return shape[0], shape[1]
    if len(shape) not in (3, 4, 5):
        return (math.sqrt(math.prod(shape)),) * 2
    if data_format == "channels_first":
        outputs, inputs, *window = shape
    else:
        *window, inputs, outputs = shape
    return inputs * math.prod(window), outputs * math.prod(window)


def glorot_normal(seed: int | None = None) -> Initializer:
    return VarianceScaling(1.0, "fan_avg", "normal", seed)


def glorot_uniform(seed: int | None = None) -> Initializer:
    return VarianceScaling(1.0, "fan_avg", "uniform", seed)


def he_normal(seed: int | None = None) -> Initializer:
    return VarianceScaling(2.0, "fan_in", "normal", seed)


def he_uniform(seed: int | None = None) -> Initializer:
    return VarianceScaling(2.0, "fan_in", "uniform", seed)


def lecun_normal(seed: int | None = None) -> Initializer:
    return VarianceScaling(1.0, "fan_in", "normal", seed)


def lecun_uniform(seed: int | None = None) -> Initializer:
    return VarianceScaling(1.0, "fan_in", "uniform", seed)


def serialize(initializer: Any) -> Any:
    return serialize_keras_object(initializer)


def deserialize(config: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return lookup.deserialize(config, "initializers", custom_objects)


def get(identifier: Any) -> Any:
    if isinstance(identifier, str):
        found = lookup.get(identifier, "initializers")
        # A function here makes an initializer, but one of the script's own is an initializer itself.
        return found() if inspect.isfunction(found) and found.__module__ == __name__ else found
    return lookup.get(identifier, "initializers")
