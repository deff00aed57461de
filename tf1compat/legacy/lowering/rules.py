"""Which ops are lowered, and by what. A rule's module loads when an op first needs it."""

import functools
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import op_def_registry

from tf1compat.legacy.devices import placement

_LAYOUTS = "tf1compat.legacy.devices.layouts:channels_last"
_CUDNN = "tf1compat.legacy.devices.cudnn"
_CONTRIB = "tf1compat.legacy.contrib.saved_ops"

# Their CPU kernels take only channels last. Those of BiasAdd and FusedBatchNorm take both.
_CHANNELS_LAST_ONLY = """
    AvgPool AvgPool3D AvgPool3DGrad AvgPoolGrad Conv2D Conv2DBackpropFilter Conv2DBackpropInput Conv3D
    Conv3DBackpropFilterV2 Conv3DBackpropInputV2 DepthToSpace DepthwiseConv2dNative DepthwiseConv2dNativeBackpropFilter
    DepthwiseConv2dNativeBackpropInput MaxPool MaxPool3D MaxPool3DGrad MaxPool3DGradGrad MaxPoolGrad MaxPoolGradGrad
    MaxPoolGradGradV2 MaxPoolGradV2 MaxPoolV2 SpaceToDepth
""".split()  # noqa: SIM905

# On a machine with no GPU.
GPU_OPS = {
    **dict.fromkeys(_CHANNELS_LAST_ONLY, _LAYOUTS),
    **{f"CudnnRNN{version}": f"{_CUDNN}:forward" for version in ("", "V2", "V3")},
    **{f"CudnnRNNBackprop{version}": f"{_CUDNN}:backward" for version in ("", "V2", "V3")},
    **{f"CudnnRNNCanonicalToParams{version}": f"{_CUDNN}:canonical_to_params" for version in ("", "V2")},
    **{f"CudnnRNNParamsToCanonical{version}": f"{_CUDNN}:params_to_canonical" for version in ("", "V2")},
    "CudnnRNNParamsSize": f"{_CUDNN}:params_size",
}

# The ops that went with tf.contrib, each with its inputs' types: an attribute's name, or a type.
GONE_OPS: dict[str, tuple[str, Sequence[Any]]] = {
    "AdjustHsvInYiq": (f"{_CONTRIB}:adjust_hsv_in_yiq", ("T", tf.float32, tf.float32, tf.float32)),
    "BipartiteMatch": (f"{_CONTRIB}:bipartite_match", (tf.float32, tf.float32)),
    "GatherTree": (f"{_CONTRIB}:gather_tree", ("T", "T", tf.int32, "T")),
    "ImageConnectedComponents": (f"{_CONTRIB}:connected_components", ("dtype",)),
    "ImageProjectiveTransform": (f"{_CONTRIB}:projective_transform", ("dtype", tf.float32)),
    "Resampler": (f"{_CONTRIB}:resampler", ("T", "T")),
    "ResamplerGrad": (f"{_CONTRIB}:resampler_gradient", ("T", "T", "T")),
    **dict.fromkeys(("BytesInUse", "BytesLimit", "MaxBytesInUse"), (f"{_CONTRIB}:memory_statistic", ())),
}


class Call(NamedTuple):
    """An op that is to be lowered."""

    type: str
    inputs: Sequence[tf.Tensor]
    attrs: Mapping[str, tf.AttrValue]

    def attr(self, name: str) -> tf.AttrValue:
        """With the op's default for one that is left out, and an empty value if its type has none of that name."""
        if name in self.attrs:
            return self.attrs[name]
        definition = op_def_registry.get(self.type)
        return next(
            (each.default_value for each in getattr(definition, "attr", ()) if each.name == name), tf.AttrValue()
        )


Rule = Callable[[Call], Sequence[tf.Tensor]]


def for_cpu(op_type: str, attrs: Mapping[str, tf.AttrValue]) -> Rule | None:
    """None unless the op needs a GPU, and there is none."""
    rule = GPU_OPS.get(op_type)
    if rule == _LAYOUTS and not ("data_format" in attrs and attrs["data_format"].s in (b"NCHW", b"NCDHW")):
        return None
    return load(rule) if rule and not placement.has_gpu() else None


@functools.cache
def load(rule: str) -> Rule:
    return pkgutil.resolve_name(rule)


def as_one_op(results: Sequence[tf.Tensor], name: str) -> tf.Operation:
    """It has the name and the outputs that the lowered op would have had. `name` ends in a slash."""
    return (tf.identity(results[0], name) if len(results) == 1 else tf.identity_n(results, name)[0]).op
