"""Restores tf.contrib.tfprof.model_analyzer on top of tf.profiler."""

from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["FLOAT_OPS_OPTIONS", "PRINT_ALL_TIMING_MEMORY", "TRAINABLE_VARS_PARAMS_STAT_OPTIONS", "print_model_analysis"]

_Options = tf.profiler.ProfileOptionBuilder

TRAINABLE_VARS_PARAMS_STAT_OPTIONS = _Options.trainable_variables_parameter()
FLOAT_OPS_OPTIONS = _Options.float_operation()
PRINT_ALL_TIMING_MEMORY = _Options.time_and_memory() | {"order_by": "name"}


def print_model_analysis(
    graph: tf.Graph, run_meta: Any = None, op_log: Any = None, tfprof_cmd: str = "scope", tfprof_options: Any = 0
) -> Any:
    """Prints and returns the statistics that `tfprof_options` selects: by default, the numbers of parameters."""
    return tf.profiler.profile(graph, run_meta, op_log, tfprof_cmd, tfprof_options)
