"""The layers whose arithmetic is that of tf-keras, under all their names."""

from collections.abc import Callable
from typing import Any

from tf_keras.api._v1.keras import layers as originals
from tf_keras.src import backend
from tf_keras.src.layers.convolutional import base_conv
from tf_keras.src.layers.merging import base_merge

from tf1compat.legacy.keras.standalone.layers.adapting import adapted
from tf1compat.legacy.signatures import OldSignature

_Merge = adapted(base_merge._Merge)


# Most CPU kernels need channels last. tf-keras's layers do not transpose for them, so these call the backend.


class _Conv(adapted(base_conv.Conv)):  # type: ignore[misc]
    def convolution_op(self, inputs: Any, kernel: Any) -> Any:
        if self.data_format == "channels_last":
            return super().convolution_op(inputs, kernel)
        convolve = (backend.conv1d, backend.conv2d, backend.conv3d)[self.rank - 1]
        padding = "valid" if self.padding == "causal" else self.padding  # the layer has already padded
        return convolve(inputs, kernel, self.strides, padding, self.data_format, self.dilation_rate)


class SeparableConv2D(adapted(originals.SeparableConv2D, _Conv)):  # type: ignore[misc]
    def call(self, inputs: Any) -> Any:
        settings = (self.strides, self.padding, self.data_format, self.dilation_rate)
        outputs = backend.separable_conv2d(inputs, self.depthwise_kernel, self.pointwise_kernel, *settings)
        return self.activation(backend.bias_add(outputs, self.bias, self.data_format) if self.use_bias else outputs)


class MaxPooling2D(adapted(originals.MaxPooling2D)):  # type: ignore[misc]
    def call(self, inputs: Any) -> Any:
        return backend.pool2d(inputs, self.pool_size, self.strides, self.padding, self.data_format, "max")


class AveragePooling2D(adapted(originals.AveragePooling2D)):  # type: ignore[misc]
    def call(self, inputs: Any) -> Any:
        return backend.pool2d(inputs, self.pool_size, self.strides, self.padding, self.data_format, "avg")


_PLAIN = """
    Activation ActivityRegularization Dense Embedding Flatten Masking Permute RepeatVector Reshape
    ELU LeakyReLU PReLU ReLU Softmax ThresholdedReLU AlphaDropout GaussianDropout GaussianNoise
    LocallyConnected1D LocallyConnected2D UpSampling1D UpSampling3D
    AveragePooling1D AveragePooling3D MaxPooling1D MaxPooling3D
"""
_FOR_EACH_RANK = "Cropping ZeroPadding GlobalAveragePooling GlobalMaxPooling"
_CONVOLUTIONS = "Conv1D Conv2D Conv3D SeparableConv1D"
_MERGES = "Add Average Concatenate Dot Maximum Minimum Multiply Subtract"
_BASES: dict[str, Any] = {
    **dict.fromkeys(_PLAIN.split(), ()),
    **{f"{kind}{rank}D": () for kind in _FOR_EACH_RANK.split() for rank in (1, 2, 3)},
    **dict.fromkeys(_CONVOLUTIONS.split(), (_Conv,)),
    **dict.fromkeys(_MERGES.split(), (_Merge,)),
}
_LAYERS = {name: adapted(getattr(originals, name), *base) for name, base in _BASES.items()}
_LAYERS |= {layer.__name__: layer for layer in (SeparableConv2D, MaxPooling2D, AveragePooling2D)}
_LAYERS["Conv2DTranspose"] = adapted(originals.Conv2DTranspose, _LAYERS["Conv2D"])
_LAYERS["Conv3DTranspose"] = adapted(originals.Conv3DTranspose, _LAYERS["Conv3D"])
_LAYERS["DepthwiseConv2D"] = adapted(originals.DepthwiseConv2D, _Conv)

_separable = _LAYERS["SeparableConv1D"]
_separable.__init__ = OldSignature(defaults={"data_format": "channels_last"}).restore(_separable.__init__)


def _aliases_of(name: str) -> list[str]:
    if "Pooling" in name:
        return [name.replace("Pooling", "Pool").replace("Average", "Avg")]
    if "Conv" not in name or name.startswith("Depthwise"):
        return []
    transposed = [f"{stem}{name[4:6]}" for stem in ("Deconv", "Deconvolution") if name.endswith("Transpose")]
    return [name.replace("Conv", "Convolution"), *transposed]


def _merge_function(name: str) -> Callable[..., Any]:
    def merge(inputs: Any, **kwargs: Any) -> Any:
        return _LAYERS[name](**kwargs)(inputs)

    return merge


def concatenate(inputs: Any, axis: int = -1, **kwargs: Any) -> Any:
    return _LAYERS["Concatenate"](axis, **kwargs)(inputs)


def dot(inputs: Any, axes: Any, normalize: bool = False, **kwargs: Any) -> Any:
    return _LAYERS["Dot"](axes, normalize, **kwargs)(inputs)


def AtrousConvolution1D(*args: Any, **kwargs: Any) -> Any:
    return _LAYERS["Conv1D"](*args, **kwargs)


def AtrousConvolution2D(*args: Any, **kwargs: Any) -> Any:
    return _LAYERS["Conv2D"](*args, **kwargs)


_NAMES = {
    **_LAYERS,
    **{other: layer for name, layer in _LAYERS.items() for other in _aliases_of(name)},
    **{name.lower(): _merge_function(name) for name in _MERGES.split()},
    **{each.__name__: each for each in (concatenate, dot, AtrousConvolution1D, AtrousConvolution2D)},
    "AtrousConv1D": AtrousConvolution1D,
    "AtrousConv2D": AtrousConvolution2D,
}
globals().update(_NAMES)
__all__ = list(_NAMES)
