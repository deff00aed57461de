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
    call = _NestedCall(args, {} if kwargs is None else kwargs)
    dtypes, shapes = map(call.resolve, (output_types, output_shapes))
    tensors = tf.py_func(call.flat_version(func, dtypes), call.flat_arguments, nest.flatten(dtypes), stateful, name)
    result = nest.pack_sequence_as(dtypes, tensors)
    if shapes is not None:
        # A shape may be a list itself, so the walk goes only as deep as the dtypes.
        nest.map_structure_up_to(dtypes, lambda tensor, shape: tensor.set_shape(shape), result, shapes)
    return result


class _NestedCall:
    """The nested arguments of a call, which `tf.py_func` can only take as one flat list."""

    def __init__(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        if not isinstance(args, list | tuple) or not isinstance(kwargs, dict):
            raise TypeError("py_func takes args as a list or tuple, and kwargs as a dict.")
        self._arguments = (args, kwargs)
        self.flat_arguments = nest.flatten(self._arguments)

    def resolve(self, option: Any) -> Any:
        """The value of an option that may be given as a function of the argument tensors."""
        return self._apply(option, self._arguments) if callable(option) else option

    def flat_version(self, func: Callable[..., Any], dtypes: Any) -> Callable[..., list[Any]]:
        """`func` as a function from the values of `flat_arguments` to a flat list of results."""

        def on_arrays(*arrays: Any) -> list[Any]:
            returned = self._apply(func, nest.pack_sequence_as(self._arguments, arrays))
            # As in 1.15, a list in the place of one dtype counts as several results, and not as one array.
            return nest.flatten(nest.flatten_up_to(dtypes, returned))

        return on_arrays

    @staticmethod
    def _apply(function: Callable[..., Any], arguments: Any) -> Any:
        positional, named = arguments
        return function(*positional, **named)
