"""Adds the fast path's settings to a new session's `ConfigProto`, where the script has made no choice of its own."""

import functools
import weakref
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.core.protobuf.rewriter_config_pb2 import RewriterConfig
from tensorflow.python.eager import context

from tf1compat.legacy.devices import placement
from tf1compat.runtime.fast import pools, process, switch
from tf1compat.runtime.fast.rewriting import plugin

_WRITING_FILES = ("CacheDataset", "Snapshot", "SummaryWriter")
# The graph optimizer runs only the passes that are named, skips a name that it does not know, and then runs plug-ins.
_ONLY_OUR_RULES = RewriterConfig(optimizers=["none"], min_graph_nodes=-1)
_alive: weakref.WeakSet[tf.Session] = weakref.WeakSet()


def may_hold_resources() -> bool:
    """Whether a session that was never closed, or the eager context, may have files to finish when it is freed."""
    ops = (op for session in _alive for op in session.graph.get_operations())
    return tf.executing_eagerly() or any(op.type.startswith(_WRITING_FILES) for op in ops)


def configuring(initialize: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(initialize)
    def __init__(session: tf.Session, target: Any = "", graph: Any = None, config: Any = None) -> None:
        plugin.install()
        given = context.context().config if config is None else config
        if not isinstance(given, tf.ConfigProto):
            return initialize(session, target, graph, config)
        ours = tf.ConfigProto()
        ours.CopyFrom(given)
        is_on_cpu = not placement.has_gpu() or given.device_count.get("GPU") == 0
        if process.uses_onednn() and is_on_cpu:
            _guard_onednn(ours.graph_options.rewrite_options)
        wants_pools = pools.leaves_threads_to_us(given) and switch.is_on and is_on_cpu and not target
        if of_pools := wants_pools and pools.started():
            ours.MergeFrom(of_pools)
        initialize(session, target, graph, ours)
        _alive.add(session)
        session._tf1compat_has_serial_pool = bool(of_pools)
        session._config.ClearField("session_inter_op_thread_pool")
        session._config.session_inter_op_thread_pool.extend(given.session_inter_op_thread_pool)
        return None

    return __init__


def _guard_onednn(options: RewriterConfig) -> None:
    if options.disable_meta_optimizer:
        options.CopyFrom(_ONLY_OUR_RULES)
    elif not options.remapping:
        # Fused into one of oneDNN's kernels, a ReLU turns NaN into zero, and hides a model that has diverged.
        options.remapping = RewriterConfig.OFF
