"""Makes the call into TensorFlow's runtime that `Session._do_run` makes, with its arguments kept from the last time."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session
from tensorflow.python.framework import c_api_util

from tf1compat.graph.interception import ExtendedFetches
from tf1compat.runtime.fast import callables, memory, scheduling, switch, thread_state
from tf1compat.runtime.fast.rewriting.off_main_thread import optimizing


class _Call:
    """What all of a session's runs with the same targets, fetches and fed tensors have in common."""

    def __init__(
        self,
        session: tf.Session,
        targets: Sequence[tf.Operation],
        fetches: Sequence[tf.Tensor],
        feeds: Mapping[Any, Any],
    ) -> None:
        fed = [key.deref() for key in feeds]
        roots = [*targets, *(tensor.op for tensor in fetches)]
        own_roots = fetches.run.roots if isinstance(fetches, ExtendedFetches) else roots
        self.schedule = scheduling.Schedule(session, roots, own_roots, fed)
        self._c_targets = [op._c_op for op in targets]
        self._c_fetches = [tensor._as_tf_output() for tensor in fetches]
        self._c_feeds = [tensor._as_tf_output() for tensor in fed]
        self._graph_version: int | None = None
        self._is_optimized = False
        # Kept until we have tried, once, to register this run as a callable.
        self._parts: tuple[Any, Any, Any] | None = list(targets), list(fetches), fed
        self._callable: callables.InlineCallable | None = None

    def execute(
        self, session: tf.Session, arrays: tuple[Any, ...], run_metadata: Any, threads: scheduling.Threads
    ) -> Any:
        if not threads.is_inline:
            return self.execute_in_pool(session, arrays, run_metadata, threads.buffer)
        self._extend_graph(session)
        stays_inline = self.schedule.is_inline and run_metadata is None
        if stays_inline and self._callable:
            results = self._callable.run(session, arrays, threads)
            if results is not None:
                return results
        arguments = threads.buffer, self._feeding(arrays), self._c_fetches, self._c_targets, run_metadata
        run = pywrap_tf_session.TF_SessionRun_wrapper
        results = thread_state.call_as_pool_thread(threads.is_serial, run, session._session, *arguments)
        if stays_inline and self._parts:
            parts, self._parts = self._parts, None
            self._callable = callables.make_if_worthwhile(session, *parts, results, threads)
        return results

    def execute_in_pool(self, session: tf.Session, arrays: tuple[Any, ...], run_metadata: Any, options: Any) -> Any:
        self._extend_graph(session)
        arguments = options, self._feeding(arrays), self._c_fetches, self._c_targets, run_metadata
        if self._is_optimized:
            return session._call_tf_sessionrun(*arguments)
        self._is_optimized = True
        return optimizing(session._call_tf_sessionrun, *arguments)

    def _extend_graph(self, session: tf.Session) -> None:
        if (version := session.graph.version) != self._graph_version:
            session._extend_graph()
            self._graph_version = version

    def _feeding(self, arrays: tuple[Any, ...]) -> dict[Any, Any]:
        return dict(zip(self._c_feeds, arrays, strict=True))


def reusing_calls(do_run: Callable[..., Any]) -> Callable[..., Any]:
    """Replaces `Session._do_run`, which gets a run's arguments checked and flat."""

    @functools.wraps(do_run)
    def _do_run(
        session: tf.Session, handle: Any, targets: Any, fetches: Any, feeds: Any, options: Any, run_metadata: Any
    ) -> Any:
        if handle is not None or not switch.is_on:
            return do_run(session, handle, targets, fetches, feeds, options, run_metadata)
        remembered = memory.of(session)
        own_count = len(fetches.run.fetches) if type(fetches) is ExtendedFetches else None
        # A graph keeps its ops and tensors alive, so their ids are stable. A feed's key hashes to its tensor's id.
        key = (*map(id, targets), *map(id, fetches), own_count, *map(hash, feeds))
        call = remembered.calls.get(key, _Call, session, targets, fetches, feeds)
        arrays = tuple(feeds.values())
        is_serial = call.schedule.is_serial(arrays)
        has_one_user = remembered.has_one_user()
        # A monitored session always passes options, if only empty ones.
        if options is not None and (given := pywrap_tf_session.TF_GetBuffer(options)):
            # Of two serialized messages, the fields of the later one win.
            merged = scheduling.POOLED[is_serial].options.SerializeToString() + given
            with c_api_util.tf_buffer(merged) as buffer:
                return session._do_call(call.execute_in_pool, session, arrays, run_metadata, buffer)
        execute = functools.partial(call.execute, session, arrays, run_metadata)
        # `_do_call` adds the failing op and its stack to an error.
        if has_one_user:
            return session._do_call(call.schedule.run, session, execute, is_serial)
        return session._do_call(execute, scheduling.POOLED[is_serial])

    return _do_run
