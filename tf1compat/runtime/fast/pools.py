"""Gives a session a second thread pool, on which each op runs on one thread, and different ops side by side.

TensorFlow hands even a small op's work to further threads and waits for them, which takes longer than the work.
"""

import functools
import os
import threading

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session
from tensorflow.python.framework import c_api_util
from tensorflow.python.ops import script_ops

from tf1compat.patching import features
from tf1compat.runtime.fast import thread_state

SERIAL_OPTIONS = tf.RunOptions(inter_op_thread_pool=1)
_TOKEN = "tf1compat_serial_thread"

# TensorFlow sizes its pools once, so one session's choice holds for the later ones too.
_has_script_chosen = False


def sets_inter_op_threads(config: tf.ConfigProto) -> bool:
    """Whether the script has said which threads take the ops of a run."""
    in_config = config.inter_op_parallelism_threads or config.session_inter_op_thread_pool
    return bool(in_config or config.use_per_session_threads or "TF_NUM_INTEROP_THREADS" in os.environ)


def leaves_threads_to_us(config: tf.ConfigProto) -> bool:
    global _has_script_chosen
    sets_intra_op = config.intra_op_parallelism_threads or "TF_NUM_INTRAOP_THREADS" in os.environ
    _has_script_chosen |= bool(sets_intra_op) or sets_inter_op_threads(config)
    return thread_state.CAN_SET and not _has_script_chosen


@functools.cache
def started() -> tf.ConfigProto | None:
    """The settings that give a session the two pools, or None if they cannot be had."""
    with features.optional("the faster thread pool for small ops"):
        return _started_pools()
    return None


def _started_pools() -> tf.ConfigProto:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    config = tf.ConfigProto()
    config.session_inter_op_thread_pool.add(global_name="Compute")
    config.session_inter_op_thread_pool.add(global_name="Serial", num_threads=cores)
    all_arrived = threading.Barrier(cores)

    def on_each_thread() -> None:
        thread_state.make_serial()
        all_arrived.wait()

    # `tf.py_func` would use up a number, and the script's own are named by theirs.
    script_ops._py_funcs._funcs[_TOKEN] = on_each_thread
    call = tf.NodeDef(op="PyFunc", attr={"token": {"s": _TOKEN.encode()}, "Tin": {"list": {}}, "Tout": {"list": {}}})
    graph_def = tf.GraphDef(node=[call] * cores)
    for number, node in enumerate(graph_def.node):
        node.name = f"call{number}"
    _run_all(graph_def, config)
    return config


def _run_all(graph_def: tf.GraphDef, pools: tf.ConfigProto) -> None:
    """Through the C interface, since a `tf.Graph` would use up a number that goes into the names of functions."""
    api = pywrap_tf_session
    config = tf.ConfigProto(graph_options={"rewrite_options": {"disable_meta_optimizer": True}})
    config.MergeFrom(pools)
    # A GPU is left untouched, because the first session's options for it hold for the process.
    config.device_count["GPU"] = 0
    graph, import_options = api.PyGraph(), c_api_util.ScopedTFImportGraphDefOptions()
    with c_api_util.tf_buffer(graph_def.SerializeToString()) as serialized:
        c_api_util.ScopedTFImportGraphDefResults(
            api.TF_GraphImportGraphDefWithResults(graph, serialized, import_options.options)
        )
    options = api._TF_NewSessionOptions()
    api._TF_SetConfig(options, config.SerializeToString())
    session = api.TF_NewSession(graph, options)
    api.ExtendSession(session)
    calls = graph.new_operations()
    with c_api_util.tf_buffer(SERIAL_OPTIONS.SerializeToString()) as run_options:
        api.TF_SessionRun_wrapper(session, run_options, {}, [], calls, None)
    api.TF_CloseSession(session)
    api.TF_DeleteSession(session)
    api.TF_DeleteSessionOptions(options)
