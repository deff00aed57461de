"""Decides whether all of a run's ops are too small to be worth splitting among threads.

Splitting a sum changes its rounding, so this follows from the graph and the feeds, and never from a clock.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.dependencies import needed_ops
from tf1compat.runtime.fast.ordering import reaches_outside

# One core gets through either in about the time that waking others and waiting for them takes.
MAX_ELEMENTS = 2**17
MAX_MULTIPLICATIONS = 2**23
_CONTRACTIONS = ("Conv", "Einsum", "MatMul")


class Limit:
    """How large the feeds of one kind of run may be for it to count as small.

    A size that the graph leaves open is taken to be the run's *extent*: the most that any one feed adds to its
    declared shape, which is usually the batch size. A fed integer may be a size too.
    """

    def __init__(self, roots: Iterable[tf.Operation], fed: Sequence[tf.Tensor]) -> None:
        self._max_extent: float = min(map(_max_extent, fed), default=math.inf)
        for op in needed_ops(roots, {tensor.name for tensor in fed}):
            self._max_extent = min(self._max_extent, _max_extent_of_op(op))
            if self._max_extent < 1:
                break
        self._max_sizes = [
            (position, self._max_extent * _known_elements(tensor))
            for position, tensor in enumerate(fed)
            if not tensor.shape.is_fully_defined()
        ]
        self._integers = [
            position for position, tensor in enumerate(fed) if tensor.dtype.is_integer and not tensor.shape.rank
        ]

    def admits(self, arrays: Sequence[Any]) -> bool:
        if self._max_extent < 1:
            return False
        for position, max_size in self._max_sizes:
            if arrays[position].size > max_size:
                return False
        return not self._integers or all(
            arrays[each].ndim or arrays[each] <= self._max_extent for each in self._integers
        )


def _max_extent_of_op(op: tf.Operation) -> float:
    if _hides_its_size(op):
        return 0
    elements = MAX_ELEMENTS
    if any(word in op.type for word in _CONTRACTIONS) and len(op.inputs) > 1 and op.outputs[0].shape.rank:
        for_each_element = _known_elements(op.inputs[1]) // (op.outputs[0].shape.as_list()[-1] or 1)
        elements = min(elements, MAX_MULTIPLICATIONS // max(for_each_element, 1))
    return min((_max_extent(tensor, elements) for tensor in op.outputs), default=math.inf)


def _hides_its_size(op: tf.Operation) -> bool:
    """True for a call of Python or of a function, and for data of any size from a queue, an iterator or a file."""
    if "PyFunc" in op.type or op.graph._is_function(op.type):
        return True
    if any("func" in attribute.type for attribute in op.op_def.attr):
        return True
    return reaches_outside(op) and not all(tensor.shape.is_fully_defined() for tensor in op.outputs)


def _max_extent(tensor: tf.Tensor, max_elements: int = MAX_ELEMENTS) -> float:
    room = max_elements / _known_elements(tensor)
    open_sizes = 1 if tensor.shape.rank is None else tensor.shape.as_list().count(None)
    if not open_sizes:
        return math.inf if room >= 1 else 0
    # Two may both be the extent, as in a matrix of distances. More come from gradients that lost their shapes.
    return room if open_sizes == 1 else math.sqrt(room)


def _known_elements(tensor: tf.Tensor) -> int:
    return math.prod(filter(None, tensor.shape.as_list())) if tensor.shape.rank else 1
