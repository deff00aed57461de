"""Works out once what a run's fetches and feeds stand for, which TensorFlow does anew at every call.

Nothing here reports an error. A run with any fault in its arguments goes to TensorFlow's own
code before it has started, so that the script gets the very error that it would without us.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import session_ops

from tf1compat.runtime.fast import memory, structures, switch
from tf1compat.runtime.fast.structures import Unusual

# Looked up once, because each read of `np.asarray` checks whether legacy code is asking.
_asarray = np.asarray
_IS_NUMPY_1 = np.__version__.startswith("1.")


class _Feed:
    def __init__(self, graph: tf.Graph, leaf: Any) -> None:
        self._tensor = graph.as_graph_element(leaf, allow_operation=False)
        if not graph.is_feedable(self._tensor) or self._tensor.op.name in graph._handle_feeders:
            raise Unusual
        self.key = self._tensor.ref()
        self._dtype = np.dtype(self._tensor.dtype.as_numpy_dtype)
        # TensorFlow then lets NumPy choose a type, and casts. For a list of mixed types the result can differ.
        self._casts_afterwards = np.issubdtype(self._dtype, np.number) and not _IS_NUMPY_1
        self._matching_shapes: tuple[tf.TensorShape | None, tuple[int, ...]] = None, ()

    def convert(self, value: Any) -> np.ndarray:
        if self._casts_afterwards:
            array = _asarray(value).astype(self._dtype, copy=False)
        else:
            array = _asarray(value, self._dtype)
        if array is not value and type(value) is not float and not _converts_as_in_tensorflow(array, value):
            raise Unusual
        static_shape = self._tensor.shape  # `set_shape` can change it between runs
        last_static_shape, last_shape = self._matching_shapes
        if static_shape is not last_static_shape or array.shape != last_shape:
            static_shape.assert_is_compatible_with(array.shape)
            self._matching_shapes = static_shape, array.shape
        return array


class _Plan:
    """What all runs with the same fetched and fed leaves have in common."""

    def __init__(self, graph: tf.Graph, fetched: Sequence[Any], fed: Sequence[Any]) -> None:
        self._leaves = fetched, fed  # kept alive, since the plan is found by their ids
        self._feeds = [_Feed(graph, leaf) for leaf in fed]
        elements = [_fetchable(graph, leaf) for leaf in fetched]
        unique = list({id(element): element for element in elements}.values())
        fed_ids = {id(feed.key.deref()) for feed in self._feeds}
        self.targets = [element for element in unique if isinstance(element, tf.Operation)]
        tensors = [element for element in unique if not isinstance(element, tf.Operation)]
        self.fetches = [tensor for tensor in tensors if id(tensor) not in fed_ids]
        echoed = [tensor for tensor in tensors if id(tensor) in fed_ids]
        self._echoed_keys = [tensor.ref() for tensor in echoed]
        positions = {id(tensor): position for position, tensor in enumerate(self.fetches + echoed)}
        self._positions = [positions.get(id(element)) for element in elements]

    def convert(self, values: Sequence[Any]) -> dict[Any, np.ndarray]:
        return {feed.key: feed.convert(value) for feed, value in zip(self._feeds, values, strict=True)}

    def leaf_values(self, computed: Sequence[Any], feeds: dict[Any, np.ndarray]) -> list[Any]:
        if self._echoed_keys:
            computed = [*computed, *(feeds[key].copy() for key in self._echoed_keys)]
        return [None if position is None else computed[position] for position in self._positions]


def reusing_plans(stock_run: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps `Session._run`, which lies beneath `Session.run`, `Operation.run` and `Tensor.eval`."""

    @functools.wraps(stock_run)
    def _run(session: tf.Session, handle: Any, fetches: Any, feed_dict: Any, options: Any, run_metadata: Any) -> Any:
        is_plain = switch.is_on and handle is None and not session._closed
        prepared = _prepare(session, fetches, feed_dict) if is_plain else None
        if prepared is None:
            return stock_run(session, handle, fetches, feed_dict, options, run_metadata)
        plan, feeds = prepared
        computed = []
        if plan.fetches or plan.targets:
            computed = session._do_run(None, plan.targets, plan.fetches, feeds, options, run_metadata)
        return structures.arrange_like(fetches, iter(plan.leaf_values(computed, feeds)))

    return _run


def _prepare(session: tf.Session, fetches: Any, feed_dict: Any) -> tuple[_Plan, dict[Any, np.ndarray]] | None:
    """The plan and the converted feeds, or None for a run that is unusual or wrong."""
    try:
        graph = session.graph
        fetched = structures.flatten_fetches(fetches)
        if not fetched:
            return None
        fed, values = structures.flatten_feeds(feed_dict)
        # A graph can forbid feeding or fetching a tensor at any time, and never takes that back.
        bans = len(graph._unfeedable_tensors), len(graph._unfetchable_ops)
        key = (bans, len(fed), *[leaf if type(leaf) is str else id(leaf) for leaf in fed + fetched])
        plan = memory.of(session).plans.get(key, _Plan, graph, fetched, fed)
        return plan, plan.convert(values)
    except Exception:
        return None


def _converts_as_in_tensorflow(array: np.ndarray, value: Any) -> bool:
    """False for the values that NumPy converts, but that TensorFlow refuses or gives a meaning of its own."""
    if isinstance(value, int):
        return array.dtype != object and array[()] == value
    return not isinstance(value, (tf.Tensor, session_ops.TensorHandle))


def _fetchable(graph: tf.Graph, leaf: Any) -> tf.Tensor | tf.Operation:
    element = graph.as_graph_element(leaf)
    op = element if isinstance(element, tf.Operation) else element.op
    if not graph.is_fetchable(op) or op.type.startswith("GetSessionHandle"):
        raise Unusual
    return element
