"""Running Python inside a graph, printing from it, and marking a function as experimental."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.tensor_array_ops import build_ta_with_new_flow
from tensorflow.python.util import nest

__all__ = ["experimental", "print_op", "py_func"]


def py_func(
    func: Callable[..., Any],
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    output_types: Any = None,
    output_shapes: Any = None,
    stateful: bool = True,
    name: str | None = None,
) -> Any:
    """`tf.py_func` for nested arguments and results. The types and shapes may be functions of the arguments."""
    kwargs = {} if kwargs is None else kwargs
    if not isinstance(args, list | tuple) or not isinstance(kwargs, dict):
        raise TypeError("py_func takes args as a list or tuple, and kwargs as a dict.")
    if callable(output_types):
        output_types = output_types(*args, **kwargs)
    if callable(output_shapes):
        output_shapes = output_shapes(*args, **kwargs)

    def call_flat(*values: Any) -> list[Any]:
        positional, named = nest.pack_sequence_as((args, kwargs), values)
        return nest.flatten_up_to(output_types, func(*positional, **named))

    outputs = tf.py_func(call_flat, nest.flatten((args, kwargs)), nest.flatten(output_types), stateful, name)
    if output_shapes is not None:
        for output, shape in zip(outputs, nest.flatten_up_to(output_types, output_shapes), strict=True):
            output.set_shape(shape)
    return nest.pack_sequence_as(output_types, outputs)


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


def experimental(func: Callable[..., Any]) -> Callable[..., Any]:
    """Makes a function warn, on each call, that it may change."""

    @functools.wraps(func)
    def warning(*args: Any, **kwargs: Any) -> Any:
        tf.logging.warning("%s is experimental: it may change or go away.", func.__name__)
        return func(*args, **kwargs)

    return warning
