"""The functions of `keras.backend` that tf-keras lacks, or computes in another way."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.training import moving_averages
from tf_keras.src import backend
from tf_keras.src.utils import conv_utils

from tf1compat.legacy.signatures import OldSignature

__all__ = [
    "arange",
    "bias_add",
    "binary_crossentropy",
    "categorical_crossentropy",
    "control_dependencies",
    "eager",
    "eye",
    "get_variable_shape",
    "image_dim_ordering",
    "in_test_phase",
    "in_train_phase",
    "int_shape",
    "is_tensor",
    "is_variable",
    "moving_average_update",
    "name_scope",
    "normalize_data_format",
    "np",
    "ones",
    "placeholder",
    "random_normal_variable",
    "random_uniform_variable",
    "resize_images",
    "separable_conv1d",
    "set_epsilon",
    "set_floatx",
    "set_image_dim_ordering",
    "size",
    "slice",
    "sparse_categorical_crossentropy",
    "symbolic",
    "transpose_shape",
    "variable",
    "zeros",
]

_Function = TypeVar("_Function", bound=Callable[..., Any])
DATA_FORMATS = {"tf": "channels_last", "th": "channels_first"}

control_dependencies = tf.control_dependencies
name_scope = tf.name_scope
is_tensor = tf.is_tensor
set_epsilon = OldSignature(renamed={"e": "value"}).restore(backend.set_epsilon)
set_floatx = OldSignature(renamed={"floatx": "value"}).restore(backend.set_floatx)


def symbolic(func: _Function) -> _Function:
    """Keras 2.3 marks functions that build graphs or run eagerly. In graph mode the marks change nothing."""
    return func


eager = symbolic


def image_dim_ordering() -> str:
    return "th" if backend.image_data_format() == "channels_first" else "tf"


def set_image_dim_ordering(dim_ordering: str) -> None:
    if dim_ordering not in DATA_FORMATS:
        raise ValueError(f"dim_ordering must be 'tf' or 'th', not {dim_ordering!r}.")
    backend.set_image_data_format(DATA_FORMATS[dim_ordering])


def normalize_data_format(value: str | None) -> str:
    data_format = (value or backend.image_data_format()).lower()
    if data_format not in DATA_FORMATS.values():
        raise ValueError(f"data_format must be 'channels_first' or 'channels_last', not {value!r}.")
    return data_format


def transpose_shape(shape: Sequence[Any], target_format: str, spatial_axes: Sequence[int]) -> Sequence[Any]:
    """Rearranges a channels-last shape for `target_format`."""
    if normalize_data_format(target_format) == "channels_last":
        return shape
    sizes = [*shape[: spatial_axes[0]], shape[-1], *(shape[axis] for axis in spatial_axes)]
    return sizes if isinstance(shape, list) else tuple(sizes)


def int_shape(x: Any) -> tuple[int | None, ...] | None:
    return x._keras_shape if hasattr(x, "_keras_shape") else backend.int_shape(x)


get_variable_shape = int_shape


def placeholder(
    shape: Any = None, ndim: int | None = None, dtype: Any = None, sparse: bool = False, name: str | None = None
) -> Any:
    tensor = backend.placeholder(shape, ndim, dtype, sparse, name)
    tensor._keras_shape, tensor._uses_learning_phase = backend.int_shape(tensor), False
    return tensor


def variable(value: Any, dtype: Any = None, name: str | None = None, constraint: Any = None) -> Any:
    """A ref variable, unless the script has turned resource variables on."""
    if hasattr(value, "tocoo"):
        return backend.variable(value)
    made = tf.Variable(value, dtype=tf.as_dtype(dtype or backend.floatx()), name=name, constraint=constraint)
    made._keras_shape, made._uses_learning_phase = backend.int_shape(made), False
    backend.track_variable(made)
    return made


def count_phase_readers() -> int:
    """How many ops read the learning phase. Asking does not make its placeholder."""
    graph = tf.get_default_graph()
    phase = backend._internal_get_learning_phase(graph) if graph in backend._GRAPH_LEARNING_PHASES else None
    return len(phase.consumers()) if isinstance(phase, tf.Tensor) else 0


def in_train_phase(x: Any, alt: Any, training: Any = None) -> Any:
    result = backend.in_train_phase(x, alt, training)
    if training is None and tf.is_tensor(result) and tf.is_tensor(backend.learning_phase()):
        result._uses_learning_phase = True
    return result


def in_test_phase(x: Any, alt: Any, training: Any = None) -> Any:
    return in_train_phase(alt, x, training)


def arange(start: Any, stop: Any = None, step: Any = 1, dtype: Any = "int32") -> Any:
    if stop is None and tf.is_tensor(start):
        return tf.cast(tf.range(tf.maximum(start, 0), delta=step, name="arange"), dtype)
    return backend.arange(start, stop, step, dtype)


def bias_add(x: Any, bias: Any, data_format: str | None = None) -> Any:
    """A matrix has its channels last in either format."""
    return backend.bias_add(x, bias, "channels_last" if backend.ndim(x) == 2 else data_format)


def separable_conv1d(
    x: Any,
    depthwise_kernel: Any,
    pointwise_kernel: Any,
    strides: Any = 1,
    padding: str = "valid",
    data_format: str | None = None,
    dilation_rate: Any = 1,
) -> Any:
    axis = 1 if normalize_data_format(data_format) == "channels_last" else 2
    (stride,), (rate,) = np.ravel(strides).tolist(), np.ravel(dilation_rate).tolist()
    kernels = depthwise_kernel[None], pointwise_kernel[None]
    images = backend.separable_conv2d(
        tf.expand_dims(x, axis), *kernels, (stride, stride), padding, data_format, (1, rate)
    )
    return tf.squeeze(images, [axis])


def is_variable(x: Any) -> bool:
    return isinstance(x, tf.Variable)


def zeros(shape: Any, dtype: Any = None, name: str | None = None) -> Any:
    return _variable_if_static(tf.zeros(shape, dtype or backend.floatx(), name), name)


def ones(shape: Any, dtype: Any = None, name: str | None = None) -> Any:
    return _variable_if_static(tf.ones(shape, dtype or backend.floatx(), name), name)


def _variable_if_static(value: Any, name: str | None) -> Any:
    return variable(value, value.dtype, name) if all(value.shape.as_list()) else value


def eye(size: Any, dtype: Any = None, name: str | None = None) -> Any:
    sizes = size if isinstance(size, list | tuple) else [size]
    return variable(tf.eye(*sizes, dtype=dtype or backend.floatx()), dtype, name)


def random_uniform_variable(
    shape: Any, low: float, high: float, dtype: Any = None, name: str | None = None, seed: int | None = None
) -> Any:
    return variable(backend.random_uniform(shape, low, high, dtype, _variable_seed(seed)), dtype, name)


def random_normal_variable(
    shape: Any, mean: float, scale: float, dtype: Any = None, name: str | None = None, seed: int | None = None
) -> Any:
    return variable(backend.random_normal(shape, mean, scale, dtype, _variable_seed(seed)), dtype, name)


def _variable_seed(seed: int | None) -> int:
    return np.random.randint(10**9) if seed is None else seed


def moving_average_update(x: Any, value: Any, momentum: float) -> Any:
    """Uses zero-debiasing, so the first update sets the average to `value`."""
    return moving_averages.assign_moving_average(x, value, momentum, zero_debias=True)


def size(x: Any, name: str | None = None) -> Any:
    return tf.size(x, name=name)


def slice(x: Any, start: Any, size: Any) -> Any:
    return tf.slice(x, start, size)


def resize_images(
    x: Any, height_factor: int, width_factor: int, data_format: str, interpolation: str = "nearest"
) -> Any:
    """Interpolates between the corners of pixels, where tf.keras takes their centres."""
    if interpolation != "bilinear":
        return backend.resize_images(x, height_factor, width_factor, data_format, interpolation)
    if data_format == "channels_first":
        resized = resize_images(tf.transpose(x, [0, 2, 3, 1]), height_factor, width_factor, "channels_last", "bilinear")
        return tf.transpose(resized, [0, 3, 1, 2])
    factors = [height_factor, width_factor]
    resized = tf.image.resize_bilinear(x, tf.shape(x)[1:3] * factors)
    sizes = [size and size * factor for size, factor in zip(backend.int_shape(x)[1:3], factors, strict=True)]
    resized.set_shape([None, *sizes, None])
    return resized


# tf-keras computes these losses from the logits behind a softmax or sigmoid. Standalone Keras clips the probabilities
# instead, which bounds the loss.


def categorical_crossentropy(target: Any, output: Any, from_logits: bool = False, axis: int = -1) -> Any:
    if from_logits:
        return tf.nn.softmax_cross_entropy_with_logits(labels=target, logits=output, dim=axis)
    probabilities = _clipped(output / tf.reduce_sum(output, axis, keepdims=True))
    return -tf.reduce_sum(target * tf.log(probabilities), axis)


def sparse_categorical_crossentropy(target: Any, output: Any, from_logits: bool = False, axis: int = -1) -> Any:
    logits = output if from_logits else tf.log(_clipped(output))
    return backend.sparse_categorical_crossentropy(target, logits, from_logits=True, axis=axis)


def binary_crossentropy(target: Any, output: Any, from_logits: bool = False) -> Any:
    if not from_logits:
        probabilities = _clipped(output)
        output = tf.log(probabilities / (1 - probabilities))
    return tf.nn.sigmoid_cross_entropy_with_logits(labels=target, logits=output)


def _clipped(probabilities: Any) -> Any:
    probabilities = tf.convert_to_tensor(probabilities)
    epsilon = tf.constant(backend.epsilon(), probabilities.dtype.base_dtype)
    return tf.clip_by_value(probabilities, epsilon, 1 - epsilon)


def available_gpus() -> list[str]:
    return [device.name for device in backend.get_session().list_devices() if device.device_type == "GPU"]


def deconv_length(
    dim_size: Any, stride_size: int, kernel_size: int, padding: str, output_padding: int | None, dilation: int = 1
) -> Any:
    return conv_utils.deconv_output_length(dim_size, kernel_size, padding, output_padding, stride_size, dilation)


def object_list_uid(object_list: Any) -> str:
    """A key under which wrappers remember something about a list of tensors."""
    return ", ".join(str(id(each)) for each in tf.nest.flatten(object_list))
