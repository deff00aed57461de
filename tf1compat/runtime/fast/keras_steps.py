"""Shortens what tf-keras does around each step of `fit`, `evaluate` and `predict`.

For a small model, its walks through nested structures and through the layers take longer than the step itself.
"""

import functools
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.patching import features, patch
from tf1compat.runtime.fast import switch

_FEEDABLE = frozenset({np.ndarray, bool, int, float})
_NUMBERS = frozenset({bool, int, float})
# Looked up once, because each read of `np.asarray` checks whether legacy code is asking.
_asarray = np.asarray


def install() -> None:
    features.require("tf_keras.src.backend", "_SESSION _MANUAL_VAR_INIT")
    fields = "_session _callable_fn _feed_arrays _feed_symbols _outputs_structure"
    features.require("tf_keras.src.backend:GraphExecutionFunction", fields)
    features.require("tf_keras.src.callbacks:CallbackList", "_supports_tf_logs _batch_hooks_support_tf_logs")
    reason = "a repeated step of Keras skips what cannot have changed"
    patch("tf_keras.src.backend:GraphExecutionFunction.__call__", reason, _repeating_calls)
    patch("tf_keras.src.callbacks:CallbackList._process_logs", reason, _converting_flat_logs)
    patch("tf_keras.src.callbacks:CallbackList.make_logs", reason, _keeping_metric_names)


def _repeating_calls(stock_call: Callable[..., Any]) -> Callable[..., Any]:
    from tf_keras.src import backend

    def circumstances(function: Any, inputs: list[Any]) -> tuple[Any, ...] | None:
        """All that the stock call's preparations depend on. A new variable to initialize adds ops to the graph."""
        if function._session is None or function.feed_dict or function.fetches or function._feed_symbols:
            return None
        session = tf.get_default_session() or getattr(backend._SESSION, "session", None)
        graph = tf.get_default_graph()
        if session is not function._session or graph is not session.graph or backend._MANUAL_VAR_INIT:
            return None
        return function._callable_fn, len(inputs), graph.version

    @functools.wraps(stock_call)
    def __call__(function: Any, inputs: Any) -> Any:
        if not switch.is_on or type(inputs) is not list or not _FEEDABLE.issuperset(map(type, inputs)):
            return stock_call(function, inputs)
        last, dtypes = vars(function).get("_tf1compat_last_call", (None, ()))
        if last is not None and last == circumstances(function, inputs):
            return function._callable_fn(*map(_asarray, inputs, dtypes), run_metadata=function.run_metadata)
        results = stock_call(function, inputs)
        outputs = function._outputs_structure
        if type(outputs) is list and all(isinstance(each, tf.Tensor) for each in outputs):
            dtypes = [tensor.dtype.as_numpy_dtype for tensor in function._feed_arrays]
            function._tf1compat_last_call = circumstances(function, inputs), dtypes
        return results

    return __call__


def _converting_flat_logs(process_logs: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(process_logs)
    def _process_logs(callbacks: Any, logs: Any, is_batch_hook: bool = False) -> Any:
        converts = not callbacks._supports_tf_logs and not (is_batch_hook and callbacks._batch_hooks_support_tf_logs)
        if switch.is_on and converts and type(logs) is dict:
            plain = {name: value.item() if isinstance(value, np.generic) else value for name, value in logs.items()}
            if _NUMBERS.issuperset(map(type, plain.values())):
                return plain
        return process_logs(callbacks, logs, is_batch_hook)

    return _process_logs


def _keeping_metric_names(make_logs: Callable[..., Any]) -> Callable[..., Any]:
    """A model gets other metrics only through new ops."""
    known: weakref.WeakKeyDictionary[Any, tuple[Any, list[str]]] = weakref.WeakKeyDictionary()

    @functools.wraps(make_logs)
    def wrapper(callbacks: Any, model: Any, logs: Any, outputs: Any, mode: str, prefix: str = "") -> Any:
        if not switch.is_on or mode not in ("train", "test") or tf.executing_eagerly():
            return make_logs(callbacks, model, logs, outputs, mode, prefix)
        state = id(model), tf.get_default_graph().version
        last_state, names = known.get(callbacks, (None, []))
        if state != last_state:
            _, names = known[callbacks] = state, model.metrics_names
        if not names:
            return make_logs(callbacks, model, logs, outputs, mode, prefix)
        logs.update(zip([prefix + name for name in names], outputs, strict=False))
        return logs

    return wrapper
