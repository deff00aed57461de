"""Takes the fetches and feeds of a run apart, and puts its results together in the form of its fetches."""

from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import indexed_slices, ops
from tensorflow.python.ops import ref_variable, resource_variable_ops
from tensorflow.python.util import nest

from tf1compat.legacy.core import tensor_class

# The types that always stand for the same tensor or op. Subclasses are left out: a distributed variable does not.
_LEAVES = frozenset(
    {
        str,
        ops.Operation,
        ops.SymbolicTensor,
        tensor_class.Tensor,
        ref_variable.RefVariable,
        resource_variable_ops.ResourceVariable,
        resource_variable_ops._UnreadVariable,
    }
)
_MAPPINGS = (dict, OrderedDict)


class Unusual(Exception):
    """Raised for a run that the fast path does not handle, and leaves to TensorFlow's own code."""


def flatten_fetches(fetches: Any) -> list[Any]:
    kind = type(fetches)
    if kind in _LEAVES:
        return [fetches]
    leaves = []
    for member in _members(fetches):
        if type(member) in _LEAVES:
            leaves.append(member)
        else:
            leaves += flatten_fetches(member)
    return leaves


def arrange_like(fetches: Any, values: Iterator[Any]) -> Any:
    """The reverse of `flatten_fetches`, with the next of `values` for each leaf."""
    kind = type(fetches)
    if kind in _LEAVES:
        return next(values)
    members = [next(values) if type(each) in _LEAVES else arrange_like(each, values) for each in _members(fetches)]
    if issubclass(kind, list):
        return members
    if kind is tuple:
        return tuple(members)
    if kind in _MAPPINGS:
        return kind(zip(fetches, members, strict=True))
    if kind is tf.SparseTensor:
        return tf.SparseTensorValue(*members)
    if kind is tf.IndexedSlices:
        return indexed_slices.IndexedSlicesValue(*[*members, None][:3])
    return kind(*members)


def flatten_feeds(feed_dict: Any) -> tuple[list[Any], list[Any]]:
    """The leaves that are fed, and their values."""
    if feed_dict is None:
        return [], []
    if not isinstance(feed_dict, dict):
        raise Unusual
    if type(feed_dict) is dict and _LEAVES.issuperset(map(type, feed_dict)):
        return list(feed_dict), list(feed_dict.values())
    leaves, values = [], []
    for key, value in nest.flatten_dict_items(feed_dict).items():  # a key may be a tuple, like an LSTM's state
        if type(key) in _LEAVES:
            leaves.append(key)
            values.append(value)
        elif type(key) is tf.SparseTensor and isinstance(value, (tuple, list)) and len(value) == 3:
            leaves += _members(key)
            values += value
        else:
            raise Unusual
    return leaves, values


def _members(container: Any) -> Any:
    kind = type(container)
    if issubclass(kind, (list, tuple)):
        return container
    if kind in _MAPPINGS:
        return container.values()
    if kind is tf.SparseTensor:
        return container.indices, container.values, container.dense_shape
    if kind is tf.IndexedSlices:
        return [part for part in (container.values, container.indices, container.dense_shape) if part is not None]
    raise Unusual
