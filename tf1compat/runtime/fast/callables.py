"""Runs that are registered with the runtime as callables: a small, repeated `Session.run`, and each step of Keras.

The runtime then skips looking up their tensors by name, which is a third of the time of the smallest runs.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session

from tf1compat.graph.dependencies import needed_ops
from tf1compat.graph.interception import registered_run
from tf1compat.runtime.fast import memory, scheduling, switch, thread_state
from tf1compat.runtime.fast.rewriting.off_main_thread import optimizing

# The runtime keeps every callable until its session closes.
MAX_FOR_A_SESSION = 16
# Registering a callable optimizes the graph again, which for a larger graph takes longer than it is likely to save.
_MAX_OPS = 2_000
# A callable's results must be copied, so large ones would cost more than it saves.
_MAX_RESULT_BYTES = 16_384


class InlineCallable:
    """Unlike `Session._Callable` it does not refer to the session, so the session can hold it without a cycle."""

    def __init__(self, session: tf.Session, options: config_pb2.CallableOptions, dtypes: list[np.dtype]) -> None:
        self._dtypes = dtypes
        serialized = pywrap_tf_session.TF_NewBufferFromString(options.SerializeToString())
        try:
            self._handle = optimizing(pywrap_tf_session.TF_SessionMakeCallable, session._session, serialized)
        finally:
            pywrap_tf_session.TF_DeleteBuffer(serialized)

    def run(self, session: tf.Session, arrays: tuple[np.ndarray, ...], threads: scheduling.Threads) -> Any:
        """None if a tensor handle is among the `arrays`, which would crash the process."""
        if [array.dtype for array in arrays] != self._dtypes:
            return None
        results = _run_inline(session, self._handle, arrays, threads)
        # An array may be the very memory of a feed or a variable.
        return [result.copy() if type(result) is np.ndarray else result for result in results]


def make_if_worthwhile(
    session: tf.Session,
    targets: Sequence[tf.Operation],
    fetches: Sequence[tf.Tensor],
    fed: Sequence[tf.Tensor],
    results: Sequence[Any],
    threads: scheduling.Threads,
) -> InlineCallable | None:
    """A callable for the run that has just given `results`, unless it would gain nothing or be unsafe."""
    remembered = memory.of(session)
    if remembered.callable_count >= MAX_FOR_A_SESSION or session.graph.version > _MAX_OPS:
        return None
    if not all(tensor.dtype.is_numpy_compatible for tensor in (*fetches, *fed)):
        return None
    if sum(getattr(result, "nbytes", 0) for result in results) > _MAX_RESULT_BYTES:
        return None
    if _may_be_dead(fetches, fed):
        return None
    remembered.callable_count += 1
    options = config_pb2.CallableOptions(
        target=[op.name for op in targets],
        fetch=[tensor.name for tensor in fetches],
        feed=[tensor.name for tensor in fed],
        run_options=threads.options,
    )
    return InlineCallable(session, options, [np.dtype(tensor.dtype.as_numpy_dtype) for tensor in fed])


class _ScheduledCallable:
    """Stands for a callable that Keras has made. Its threads are fixed in it, so there is one for each choice."""

    def __init__(self, make: Callable[..., Any], session: tf.Session, options: Any, own_options: Any) -> None:
        self._make = make
        self._session = session
        self._options = options
        self._variants: dict[scheduling.Threads, Any] = {}
        run, own = (registered_run(session, each) for each in (options, own_options))
        fed = [key.deref() for key in run.feeds]
        self._schedule = scheduling.Schedule(session, run.roots, own.roots, fed)
        self._fed_count = len(fed)
        self._may_go_inline = not options.run_options.ByteSize() and session.graph.version <= _MAX_OPS

    def __call__(self, *arrays: Any, run_metadata: Any = None) -> Any:
        is_plain = len(arrays) == self._fed_count and all(type(array) is np.ndarray for array in arrays)
        is_serial = is_plain and self._schedule.is_serial(arrays)
        if memory.of(self._session).has_one_user() and self._may_go_inline and run_metadata is None:
            return self._schedule.run(self._session, functools.partial(self._execute, arrays), is_serial)
        return self._variant(scheduling.POOLED[is_serial])(*arrays, run_metadata=run_metadata)

    def _execute(self, arrays: tuple[Any, ...], threads: scheduling.Threads) -> Any:
        variant = self._variant(threads)
        return _run_inline(self._session, variant._handle, arrays, threads) if threads.is_inline else variant(*arrays)

    def _variant(self, threads: scheduling.Threads) -> Any:
        if threads not in self._variants:
            options = config_pb2.CallableOptions(run_options=threads.options)
            options.MergeFrom(self._options)
            self._variants[threads] = optimizing(self._make, self._session, options)
        return self._variants[threads]


def scheduling_callables(make: Callable[..., Any]) -> Callable[..., Any]:
    """Replaces `Session._make_callable_from_options`. `own_options` lack what observers have added."""

    def make_scheduled(session: tf.Session, options: Any, own_options: Any) -> Any:
        return _ScheduledCallable(make, session, options, own_options) if switch.is_on else make(session, options)

    return make_scheduled


def _run_inline(session: tf.Session, handle: Any, arrays: tuple[Any, ...], threads: scheduling.Threads) -> Any:
    run = pywrap_tf_session.TF_SessionRunCallable
    return thread_state.call_as_pool_thread(threads.is_serial, run, session._session, handle, arrays, None)


def _may_be_dead(fetches: Sequence[tf.Tensor], fed: Sequence[tf.Tensor]) -> bool:
    """A run refuses to fetch from a branch that was not taken, but a callable returns an empty array."""
    ops = needed_ops([tensor.op for tensor in fetches], {tensor.name for tensor in fed})
    return any("Switch" in op.type for op in ops)
