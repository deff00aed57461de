"""Makes the call into TensorFlow's runtime that `Session._do_run` makes, with its arguments kept from the last time."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session

from tf1compat.runtime.fast import callables, denormals, memory, scheduling, switch


class _Call:
    """What all of a session's runs with the same targets, fetches and fed tensors have in common."""

    def __init__(self, targets: Sequence[tf.Operation], fetches: Sequence[tf.Tensor], feeds: Mapping[Any, Any]) -> None:
        fed = [key.deref() for key in feeds]
        self.schedule = scheduling.Schedule([*targets, *(tensor.op for tensor in fetches)], fed)
        self._c_targets = [op._c_op for op in targets]
        self._c_fetches = [tensor._as_tf_output() for tensor in fetches]
        self._c_feeds = [tensor._as_tf_output() for tensor in fed]
        self._graph_version: int | None = None
        # Kept until we have tried, once, to register this run as a callable.
        self._parts: tuple[Any, Any, Any] | None = list(targets), list(fetches), fed
        self._callable: callables.InlineCallable | None = None

    def execute(self, session: tf.Session, feeds: Mapping[Any, Any], run_metadata: Any, options: Any) -> Any:
        if (version := session.graph.version) != self._graph_version:
            session._extend_graph()
            self._graph_version = version
        stays_inline = options is scheduling.INLINE and self.schedule.is_inline and run_metadata is None
        if stays_inline and self._callable:
            results = self._callable.run(session, tuple(feeds.values()))
            if results is not None:
                return results
        c_feeds = dict(zip(self._c_feeds, feeds.values(), strict=True))
        arguments = options, c_feeds, self._c_fetches, self._c_targets, run_metadata
        if options is not scheduling.INLINE:
            return session._call_tf_sessionrun(*arguments)
        results = denormals.call_flushing(pywrap_tf_session.TF_SessionRun_wrapper, session._session, *arguments)
        if stays_inline and self._parts:
            parts, self._parts = self._parts, None
            self._callable = callables.make_if_worthwhile(session, *parts, results)
        return results


def reusing_calls(do_run: Callable[..., Any]) -> Callable[..., Any]:
    """Replaces `Session._do_run`, which gets a run's arguments checked and flat."""

    @functools.wraps(do_run)
    def _do_run(
        session: tf.Session, handle: Any, targets: Any, fetches: Any, feeds: Any, options: Any, run_metadata: Any
    ) -> Any:
        if handle is not None or not switch.is_on:
            return do_run(session, handle, targets, fetches, feeds, options, run_metadata)
        remembered = memory.of(session)
        # A graph keeps its ops and tensors alive, so their ids are stable. A feed's key hashes to its tensor's id.
        key = (*map(id, targets), *map(id, fetches), None, *map(hash, feeds))
        call = remembered.calls.get(key, _Call, targets, fetches, feeds)
        execute = functools.partial(call.execute, session, feeds, run_metadata)
        # A monitored session always passes options, if only empty ones.
        has_options = options is not None and bool(pywrap_tf_session.TF_GetBuffer(options))
        # `_do_call` adds the failing op and its stack to an error.
        if remembered.has_one_user() and not has_options:
            return session._do_call(call.schedule.run, session, execute)
        return session._do_call(execute, options)

    return _do_run
