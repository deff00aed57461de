"""Restores tf.contrib.framework.py_func."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.util import nest

__all__ = ["py_func"]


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
