"""Finds the graph tensors in whatever value a watched name was given."""

import itertools
import weakref
from collections.abc import Iterator
from typing import Any, NamedTuple

# Not `compat.v1`, whose `Variable` leaves out resource variables.
import tensorflow as tf

from tf1compat.graph.dependencies import has_effects, needed_ops

CONTAINERS = (list, tuple, dict)
# The name may just as well hold a whole data set.
_MAX_ITEMS_SEARCHED = 10_000
_MAX_DEPTH = 4


class TensorRef(NamedTuple):
    """A tensor, held in a way that lets the script discard its graph."""

    graph: "weakref.ref[tf.Graph]"
    name: str
    is_variable: bool = False
    in_function: bool = False  # its graph is the body of a function, which no session runs directly


def tensors_in(value: Any) -> list[TensorRef]:
    """The graph tensors and variables in `value`, which may be a nest of lists, tuples and dicts."""
    found = []
    for leaf in itertools.islice(_leaves(value, _MAX_DEPTH), _MAX_ITEMS_SEARCHED):
        if isinstance(leaf, tf.SparseTensor | tf.IndexedSlices):
            leaf = leaf.values
        if is_variable := isinstance(leaf, tf.Variable):
            leaf = leaf._as_graph_element()
        if tf.is_symbolic_tensor(leaf):
            # What `assign` returns is a variable too, but reading it runs the assignment.
            is_variable = is_variable and not any(map(has_effects, needed_ops([leaf.op])))
            found.append(TensorRef(weakref.ref(leaf.graph), leaf.name, is_variable, leaf.graph.building_function))
    return found


def describe(value: Any) -> str:
    """What `value` is, for a user who hoped for a graph tensor."""
    if isinstance(value, tf.Tensor | tf.Variable):
        return "an eager tensor"
    return f"a value of type {type(value).__name__}"


def _leaves(value: Any, depth: int) -> Iterator[Any]:
    if depth and isinstance(value, CONTAINERS):
        for item in list(itertools.islice(value.values() if isinstance(value, dict) else value, _MAX_ITEMS_SEARCHED)):
            yield from _leaves(item, depth - 1)
    else:
        yield value
