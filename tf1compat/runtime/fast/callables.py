"""Registers a small, repeated run with the runtime as a callable.

The runtime then skips looking up its tensors by name, which is a third of the time of the smallest runs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session

from tf1compat.graph.dependencies import needed_ops
from tf1compat.runtime.fast import denormals, memory, scheduling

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
            self._handle = pywrap_tf_session.TF_SessionMakeCallable(session._session, serialized)
        finally:
            pywrap_tf_session.TF_DeleteBuffer(serialized)

    def run(self, session: tf.Session, arrays: tuple[np.ndarray, ...]) -> Any:
        """None if a tensor handle is among the `arrays`, which would crash the process."""
        if [array.dtype for array in arrays] != self._dtypes:
            return None
        run = pywrap_tf_session.TF_SessionRunCallable
        results = denormals.call_flushing(run, session._session, self._handle, arrays, None)
        # An array may be the very memory of a feed or a variable.
        return [result.copy() if type(result) is np.ndarray else result for result in results]


def make_if_worthwhile(
    session: tf.Session,
    targets: Sequence[tf.Operation],
    fetches: Sequence[tf.Tensor],
    fed: Sequence[tf.Tensor],
    results: Sequence[Any],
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
        run_options=scheduling.INLINE_OPTIONS,
    )
    return InlineCallable(session, options, [np.dtype(tensor.dtype.as_numpy_dtype) for tensor in fed])


def _may_be_dead(fetches: Sequence[tf.Tensor], fed: Sequence[tf.Tensor]) -> bool:
    """A run refuses to fetch from a branch that was not taken, but a callable returns an empty array."""
    ops = needed_ops([tensor.op for tensor in fetches], {tensor.name for tensor in fed})
    return any("Switch" in op.type for op in ops)
