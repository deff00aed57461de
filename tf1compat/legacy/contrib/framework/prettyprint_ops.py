"""Restores `print_op` of tf.contrib.framework."""

import functools
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.tensor_array_ops import build_ta_with_new_flow

__all__ = ["print_op"]


def print_op(
    input_: Any,
    data: Sequence[Any] | None = None,
    message: str | None = None,
    first_n: int | None = None,
    summarize: int = 20,
    print_tensor_name: bool = True,
    print_tensor_type: bool = True,
    print_shape: bool = True,
    summarize_indicator_vector: bool = True,
    name: str | None = None,
) -> Any:
    """`tf.Print` with labels, which also takes a SparseTensor or a TensorArray."""

    def described(value: Any) -> list[Any]:
        sparse, array = isinstance(value, tf.SparseTensor), isinstance(value, tf.TensorArray)
        tensor = value.stack() if array else value
        parts = [f"Name: {tensor.name}"] if print_tensor_name and not sparse else []
        if print_tensor_type:
            kind = "SparseTensor" if sparse else "TensorArray" if array else "Tensor"
            parts.append(f"Type: {kind} ({tensor.dtype.name})")
        if print_shape:
            parts += ["Shape:", tf.shape(tensor)]
        if sparse:
            return [*parts, "Sparse indices:", tensor.indices, "Sparse values:", tensor.values]
        if summarize_indicator_vector and tensor.dtype == tf.bool:
            return [*parts, "True at:", tf.where(tensor)]
        return [*parts, "Value:", tensor]

    with tf.name_scope(name, "print_op"):
        parts = [part for value in (input_, *(data or ())) for part in described(value)]
        printing = functools.partial(tf.Print, data=parts, message=message, first_n=first_n, summarize=summarize)
        if isinstance(input_, tf.SparseTensor):
            return input_.with_values(printing(input_.values))
        if isinstance(input_, tf.TensorArray):
            return build_ta_with_new_flow(input_, printing(input_.flow))
        return printing(input_)
