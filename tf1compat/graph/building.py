"""Tells which line of source built an op."""

import os

import tensorflow.compat.v1 as tf

import tf1compat
from tf1compat import origins
from tf1compat.graph import updates

_OWN_FOLDER = os.path.join(os.path.dirname(tf1compat.__file__), "")


def frames(op: tf.Operation) -> list[origins.Place]:
    """The stack at the op's creation, innermost first."""
    return [origins.Place(frame.filename, frame.lineno) for frame in reversed(op.traceback or ())]


def is_of_project(path: str) -> bool:
    is_generated = path == "<string>" or os.path.basename(path).startswith("__autograph_generated")
    is_library = path.startswith(_OWN_FOLDER) or origins.is_standard_library(path) or origins.is_installed(path)
    return not (is_generated or is_library)


def place_of(op: tf.Operation) -> origins.Place | None:
    """The innermost line of the user's project. A gradient has the line of the op that it is the gradient of."""
    while source := updates.forward_op(op):
        op = source
    return next((place for place in frames(op) if is_of_project(place.file)), None)
