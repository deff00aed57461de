"""Restores old array behaviour: ragged lists, one-element arrays as numbers, and removed methods."""

import functools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from tf1compat.legacy.science.adapters import Function, Remedy, call_of, converting, rewriting, with_remedies

_RAGGED = "inhomogeneous shape"


def _is_graph_value(value: Any) -> bool:
    tensorflow = sys.modules.get("tensorflow")
    return tensorflow is not None and tensorflow.is_tensor(value) and not tensorflow.executing_eagerly()


def _holds_graph_values(value: Any) -> bool:
    return isinstance(value, list | tuple) and any(_is_graph_value(each) or _holds_graph_values(each) for each in value)


def _objects_if_symbolic(value: Any) -> Any:
    """Until 1.20, NumPy took each graph tensor in a list for an opaque object, so `np.sum(losses)` built the sum."""
    if not _holds_graph_values(value):
        return value
    leaves = []

    def to_indices(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return [to_indices(each) for each in part]
        leaves.append(part)
        return len(leaves) - 1

    def from_indices(part: Any) -> Any:
        return [from_indices(each) for each in part] if isinstance(part, list) else leaves[part]

    # NumPy works out the shape from stand-ins.
    objects = np.array(to_indices(value), dtype=object)
    for index in np.ndindex(objects.shape):
        objects[index] = from_indices(objects[index])
    return objects


def _objects_if_ragged(value: Any) -> Any:
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        try:
            np.asarray(value)
        except ValueError:
            return np.array(value, dtype=object)
    return value


def _wrap_around(values: Any, *arguments: Any, **keywords: Any) -> Any:
    return call_of(np.asarray(values, np.int64), *arguments, **keywords)


_FOR_LISTS: list[Remedy] = [
    (NotImplementedError, "", converting(_objects_if_symbolic)),
    (ValueError, _RAGGED, converting(_objects_if_ragged)),
]
_FOR_OVERFLOW: Remedy = (OverflowError, "out of bounds for", _wrap_around)


def taking_ragged_lists(function: Function) -> Function:
    """Turns ragged lists and lists of graph tensors into object arrays, as NumPy used to."""
    return with_remedies(function, *_FOR_LISTS)


def saving_ragged_lists(function: Function) -> Function:
    # A failed first attempt would leave its bytes in an open file.
    return rewriting(function, converting(_objects_if_ragged))


def joining_any_iterable(function: Function) -> Function:
    def as_arrays(parts: Any, *arguments: Any, **keywords: Any) -> Any:
        return call_of([_objects_if_ragged(_objects_if_symbolic(part)) for part in parts], *arguments, **keywords)

    errors = {NotImplementedError: "", TypeError: '"sequence" type', ValueError: _RAGGED}
    return with_remedies(function, *((kind, phrase, as_arrays) for kind, phrase in errors.items()))


def array(function: Function) -> Function:
    def copy_if_needed(*arguments: Any, **keywords: Any) -> Any:
        return arguments, keywords | {"copy": None}

    return with_remedies(function, (ValueError, "Unable to avoid copy", copy_if_needed), _FOR_OVERFLOW, *_FOR_LISTS)


def asarray(function: Function) -> Function:
    return with_remedies(function, _FOR_OVERFLOW, *_FOR_LISTS)


def of_one_element(convert: Function) -> Function:
    """Lets a conversion such as `float()` take a one-element array of any rank."""

    @functools.wraps(convert)
    def call(self: np.ndarray) -> Any:
        # `asarray`, since a matrix stays two-dimensional however it is reshaped.
        return convert(np.asarray(self).reshape(()) if self.size == 1 else self)

    return call


def false_if_empty(truth: Function) -> Function:
    return lambda self: self.size > 0 and truth(self)


def itemset(self: np.ndarray, *arguments: Any) -> None:
    *indices, value = arguments
    if not indices and self.size != 1:
        raise ValueError("itemset needs an index, unless the array has exactly one element.")
    index: Any = tuple(indices) if len(indices) > 1 else indices[0] if indices else 0
    (self if isinstance(index, tuple) else self.flat)[index] = value


def newbyteorder(self: Any, new_order: Any = "S") -> Any:
    return np.asarray(self).view(self.dtype.newbyteorder(new_order))[()]


def ptp(self: Any, *arguments: Any, **keywords: Any) -> Any:
    return np.ptp(self, *arguments, **keywords)


def tostring(self: Any, order: Any = "C") -> bytes:
    return self.tobytes(order)
