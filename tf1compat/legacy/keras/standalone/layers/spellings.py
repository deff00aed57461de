"""The Keras 1 arguments that the layers of Keras 2.2.4 still took."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.keras.standalone.backend import DATA_FORMATS
from tf1compat.legacy.keras.standalone.interfaces import Arguments, generate_legacy_interface

# Keras 1 keyword -> its Keras 2 names. It is renamed to the first of them that the layer has.
_SUCCESSORS = {
    "output_dim": ("output_dim", "units"),
    "nb_filter": ("filters",),
    "filter_length": ("kernel_size",),
    "subsample": ("strides",),
    "subsample_length": ("strides",),
    "stride": ("strides",),
    "pool_length": ("pool_size",),
    "length": ("size",),
    "border_mode": ("padding",),
    "dim_ordering": ("data_format",),
    "atrous_rate": ("dilation_rate",),
    "p": ("rate",),
    "sigma": ("stddev",),
    "bias": ("use_bias",),
    "init": ("kernel_initializer", "embeddings_initializer", "alpha_initializer"),
    "inner_init": ("recurrent_initializer",),
    "beta_init": ("beta_initializer",),
    "gamma_init": ("gamma_initializer",),
    "inner_activation": ("recurrent_activation",),
    "W_regularizer": ("kernel_regularizer", "embeddings_regularizer"),
    "U_regularizer": ("recurrent_regularizer",),
    "b_regularizer": ("bias_regularizer",),
    "W_constraint": ("kernel_constraint", "embeddings_constraint"),
    "b_constraint": ("bias_constraint",),
    "dropout_W": ("dropout",),
    "dropout_U": ("recurrent_dropout",),
    "consume_less": ("implementation",),
}
_VALUES: dict[str, dict[Any, Any]] = {
    "dim_ordering": {**DATA_FORMATS, "default": None},
    "consume_less": {"cpu": 1, "mem": 1, "gpu": 2},
}
# Layer -> a keyword that 2.2.4 took, to no effect.
_IGNORED = {"Embedding": "dropout", "SeparableConv2D": "init"}
# The sizes of a kernel were separate arguments.
_KERNEL_SIZES = {"2D": ("nb_row", "nb_col"), "3D": ("kernel_dim1", "kernel_dim2", "kernel_dim3")}
_LAYER_OF_KIND = {
    "batchnorm": "BatchNormalization",
    "conv1d": "Conv1D",
    "conv2d": "Conv2D",
    "conv3d": "Conv3D",
    "convlstm2d": "ConvLSTM2D",
    "deconv2d": "Conv2DTranspose",
    "embedding": "Embedding",
    "recurrent": "LSTM",
    "separable_conv2d": "SeparableConv2D",
    "zeropadding2d": "ZeroPadding2D",
}
_OTHER_KINDS = """
    dense dropout spatialdropout1d spatialdropoutNd gaussiandropout gaussiannoise prelu lambda input global_pooling
    pooling1d pooling2d pooling3d upsampling1d upsampling2d upsampling3d zeropadding3d cropping2d cropping3d
"""


def accepting_keras_1(name: str, constructor: Callable[..., None]) -> Callable[..., None]:
    """Wraps the `__init__` of the layer called `name`."""
    parameters = inspect.signature(constructor).parameters
    successors = {old: next((new for new in news if new in parameters), old) for old, news in _SUCCESSORS.items()}

    def rearrange(args: Any, kwargs: dict[str, Any]) -> Arguments:
        if "kernel_size" in parameters and name[-2:] in _KERNEL_SIZES and name != "DepthwiseConv2D":
            args = _join_kernel_sizes(args, kwargs, _KERNEL_SIZES[name[-2:]])
        if name in ("Conv1D", "SimpleRNN", "GRU", "LSTM") and "input_dim" in kwargs:
            kwargs["input_shape"] = (kwargs.pop("input_length", None), kwargs.pop("input_dim"))
        if "unit_forget_bias" in parameters and kwargs.pop("forget_bias_init", None) == "one":
            kwargs["unit_forget_bias"] = True
        if name == "BatchNormalization" and kwargs.pop("mode", 0) != 0:
            raise TypeError("BatchNormalization has only the mode 0 of Keras 1.")
        kwargs.pop(_IGNORED.get(name, ""), None)
        if name == "ZeroPadding2D" and isinstance(kwargs.get("padding"), dict):
            top, bottom, left, right = (
                kwargs["padding"].get(f"{side}_pad", 0) for side in ("top", "bottom", "left", "right")
            )
            kwargs["padding"] = ((top, bottom), (left, right))
        return args, kwargs, []

    def rearrange_transposed(args: Any, kwargs: dict[str, Any]) -> Arguments:
        kwargs.pop("output_shape", None)
        return _join_kernel_sizes(args[:4] if len(args) == 5 else args, kwargs, _KERNEL_SIZES["2D"]), kwargs, []

    conversions = [(old, new) for old, new in successors.items() if old != new]
    preprocessor = rearrange_transposed if name == "Conv2DTranspose" else rearrange
    return generate_legacy_interface(None, conversions, preprocessor, _VALUES)(constructor)


def _join_kernel_sizes(args: Any, kwargs: dict[str, Any], names: tuple[str, ...]) -> Any:
    """`Conv2D(32, 3, 3)` has a 3 by 3 kernel, and not a stride of 3."""
    sizes = [*args[2:], *(kwargs[name] for name in names if name in kwargs)]
    if len(sizes) != len(names) or not all(isinstance(size, int) for size in sizes):
        return args
    for name in names:
        kwargs.pop(name, None)
    kwargs["kernel_size"] = tuple(sizes)
    return args[:2]


# `keras.legacy.interfaces` has a decorator for each kind of layer, which copies of those layers use.
_DECORATORS = {
    f"legacy_{kind}_support": functools.partial(accepting_keras_1, _LAYER_OF_KIND.get(kind, kind))
    for kind in [*_LAYER_OF_KIND, *_OTHER_KINDS.split()]
}
globals().update(_DECORATORS)
__all__ = list(_DECORATORS)
