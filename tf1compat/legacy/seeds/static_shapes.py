"""Sizes and values that today's TensorFlow works out ahead of a run, and 1.15 did not, or the other way round.

Much code builds other ops for a size that it knows, so a seeded graph has to know just what 1.15 knew.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, by_target

_NOT_FOLDED = frozenset({"Identity", "Split", "StopGradient", "Unpack"})
_SHAPE_MAKERS = frozenset({"ConcatV2", "Pack", "Shape", "StridedSlice"})


def _opaque(sizes: Any) -> Any:
    """Hides a partly known `tf.shape(x)` from shape inference, which today reads single sizes from it."""
    return _hidden(sizes) if tf.is_symbolic_tensor(sizes) and sizes.op.type in ("Shape", "ShapeN") else sizes


def _hidden(sizes: tf.Tensor) -> tf.Tensor:
    ledger.add(-1)
    return tf.identity(sizes, "opaque_shape")


def _strided_slice(today: Today, input_: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    return today(_opaque(input_) if kwargs.get("shrink_axis_mask") else input_, *args, **kwargs)


def _unstack(today: Today, value: Any, *args: Any, **kwargs: Any) -> list[tf.Tensor]:
    return today(_opaque(value), *args, **kwargs)


def _cast(today: Today, x: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """The known sizes in a partly known shape were lost when it was cast."""
    is_shape = tf.is_symbolic_tensor(x) and x.dtype.is_integer and x.shape.rank == 1 and x.op.type in _SHAPE_MAKERS
    return today(_hidden(x) if is_shape and tf.get_static_value(x) is None else x, *args, **kwargs)


def _constant_value(today: Today, tensor: Any, partial: bool) -> Any:
    return None if tf.is_symbolic_tensor(tensor) and tensor.op.type in _NOT_FOLDED else today(tensor, partial)


def _with_shape(tensor: tf.Tensor, shape: tf.TensorShape) -> tf.Tensor:
    """`tensor`, with a static shape that may say less than its own."""
    tensor.set_shape(shape)
    if tensor.shape.is_subtype_of(shape) and shape.is_subtype_of(tensor.shape):
        return tensor
    ledger.add(-1)
    return tf.placeholder_with_default(tensor, shape, "less_known")


def _transposed_convolution(today: Today, input_sizes: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """Its static shape came from `output_shape` alone. Today the input and the filter add to it."""
    result = today(input_sizes, *args, **kwargs)
    sizes = result.op.inputs[0]
    if sizes.op.type == "ShapeN" or sizes.shape != [4]:  # The first is a gradient, which is given its shape.
        return result
    with ledger.counted_as(0):
        shape = tf.raw_ops.Fill(dims=sizes, value=False, name="static_shape").shape
    return _with_shape(result, shape) if shape.is_compatible_with(result.shape) else result


def _array_size(today: Today, array: Any, name: str | None = None) -> tf.Tensor:
    return tf.raw_ops.TensorArraySizeV3(handle=array._handle, flow_in=array.flow, name=name)


def _without_size(today: Today, array: Any, name: str | None = None) -> tf.Tensor:
    """What a TensorArray stacked or concatenated had an unknown length."""
    size, infers_shape = array._size, array._infer_shape
    array._size, array._infer_shape = None, False
    try:
        return today(array, name)
    finally:
        array._size, array._infer_shape = size, infers_shape


def _sparse_placeholder(today: Today, dtype: Any, shape: Any = None, name: str | None = None) -> tf.SparseTensor:
    """A whole shape was a constant, and one with an unknown size was not known at all."""
    result = today(dtype, shape, name)
    if shape is None:
        return result
    ledger.add(-1)
    (sizes,) = result.dense_shape.op.inputs
    is_constant = tf.is_tensor(shape) or all(size is not None for size in shape)
    sizes._tf1compat_is_fed = True
    tf.get_default_graph()._unfeedable_tensors.discard(sizes)
    return tf.SparseTensor(result.indices, result.values, sizes if is_constant else result.dense_shape)


def _prevent_feeding(today: Today, graph: tf.Graph, tensor: tf.Tensor) -> None:
    """Feeding a sparse placeholder feeds its shape too. Today's SparseTensor reads that constant, which forbids it."""
    if not getattr(tensor, "_tf1compat_is_fed", False):
        today(graph, tensor)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "framework.ops": {"Graph.prevent_feeding": _prevent_feeding},
    "framework.tensor_util": {"_ConstantValue": _constant_value},
    "ops.array_ops": {"sparse_placeholder": _sparse_placeholder, "strided_slice": _strided_slice},
    "ops.array_ops_stack": {"unstack": _unstack},
    "ops.gen_math_ops": {"cast": _cast},
    "ops.gen_nn_ops": {"conv2d_backprop_input": _transposed_convolution},
    "ops.tensor_array_ops": {
        "_GraphTensorArray.concat": _without_size,
        "_GraphTensorArray.size": _array_size,
        "_GraphTensorArray.stack": _without_size,
    },
}

RULES = by_target("tensorflow.python", _BY_MODULE)
