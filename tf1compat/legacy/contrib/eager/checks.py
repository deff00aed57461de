"""The check for the parts of tf.contrib.eager that work only under eager execution."""

import tensorflow.compat.v1 as tf


def require_eager(what: str, in_a_graph: str) -> None:
    if not tf.executing_eagerly():
        raise RuntimeError(f"{what} needs tf.enable_eager_execution(). In a graph, use {in_a_graph}.")
