"""The session of standalone Keras, and the functions that run in it."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend

from tf1compat.patching import patch

__all__ = ["Function", "batch_get_value", "eval", "function", "get_session", "get_value"]

patch(
    "tf_keras.src.backend:_SESSION",
    "all threads shared the session of standalone Keras",
    lambda per_thread: SimpleNamespace(session=getattr(per_thread, "session", None)),
)


def get_session() -> tf.Session:
    """The current session, with every global variable initialized, whether or not Keras made it."""
    for variable in tf.global_variables():
        if not hasattr(variable, "_keras_initialized"):
            backend.track_variable(variable)
    return backend.get_session()


def get_value(x: Any) -> Any:
    return get_session().run(x) if tf.is_tensor(x) else x


def batch_get_value(ops: Sequence[Any]) -> list[Any]:
    return get_session().run(list(ops)) if ops else []


def eval(x: Any) -> Any:
    return get_value(backend.to_dense(x))


class Function(backend.GraphExecutionFunction):
    """Takes one value for each input, where a SciPy matrix may feed a sparse one, and returns a list."""

    def __init__(self, inputs: Any, outputs: Any, updates: Any = None, name: str | None = None, **options: Any) -> None:
        if not all(isinstance(each, list | tuple) for each in (inputs, outputs, updates or [])):
            raise TypeError("The inputs, outputs and updates of a backend function must each be a list or a tuple.")
        self._placeholders = list(inputs)
        self._results = list(outputs)
        self._are_results_dense = not any(map(backend.is_sparse, outputs))
        self._graph_version = None
        with tf.control_dependencies(tf.nest.flatten(self._results, expand_composites=True)):
            updates = [tf.assign(*each) if isinstance(each, tuple) else each for each in updates or []]
        tensors = [each for each in inputs if not isinstance(each, int)]  # a fixed learning phase is an int
        # The base class cannot do without an output.
        super().__init__(tensors, self._results or [tf.constant(0)], updates, name, **options)

    def __call__(self, inputs: Sequence[Any]) -> list[Any]:
        if not isinstance(inputs, list | tuple):
            raise TypeError(f"A backend function takes a list or a tuple of values, not {type(inputs).__name__}.")
        session = backend._get_session()
        if session is not self._session or session.graph.version != self._graph_version:
            session = get_session()
        fed, arrays, connected, sources = self._split_feeds(inputs)
        signature = (fed, connected, sources, self.fetches, session)
        cached_signature = (self._feed_arrays, self._feed_symbols, self._symbol_vals, self._fetches, self._session)
        if self._callable_fn is None or signature != cached_signature:
            self._make_callable(fed, connected, sources, session)
        self._graph_version = session.graph.version
        arrays += [_as_array(self.feed_dict[key], key) for key in sorted(self.feed_dict or ())]
        values = self._callable_fn(*arrays, run_metadata=self.run_metadata)
        if self._are_results_dense:
            return list(values[: len(self._results)])
        packed = tf.nest.pack_sequence_as(self._results, values[: len(self.outputs)], expand_composites=True)
        return [self._eval_if_composite(each) for each in packed]

    def _split_feeds(self, values: Sequence[Any]) -> tuple[list[Any], list[Any], list[Any], list[Any]]:
        """The inputs that get arrays, those arrays, the inputs that get tensors, and those tensors."""
        fed: list[Any] = []
        arrays: list[Any] = []
        connected, sources = [], []
        for placeholder, value in zip(self._placeholders, values, strict=False):
            if value is None or isinstance(placeholder, int):
                continue
            if not isinstance(value, np.ndarray) and tf.is_tensor(value):
                connected.append(placeholder)
                sources.append(value)
            elif isinstance(placeholder, tf.SparseTensor):
                parts = (placeholder.indices, placeholder.values, placeholder.dense_shape)
                fed += parts
                arrays += map(_as_array, _sparse_parts(value), parts)
            else:
                fed.append(placeholder)
                arrays.append(_as_array(value.toarray() if hasattr(value, "tocoo") else value, placeholder))
        return fed, arrays, connected, sources


def function(inputs: Any, outputs: Any, updates: Any = None, **kwargs: Any) -> Function:
    return Function(inputs, outputs, updates, **kwargs)


def _as_array(value: Any, tensor: Any) -> np.ndarray:
    return np.asarray(value, dtype=tensor.dtype.as_numpy_dtype)


def _sparse_parts(value: Any) -> tuple[Any, ...]:
    if not hasattr(value, "tocoo"):
        return tuple(value)
    matrix = value.tocoo()
    return np.stack([matrix.row, matrix.col], axis=1), matrix.data, matrix.shape
