"""Tells which line of source built an op."""

import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.graph import updates


def frames(op: tf.Operation) -> list[origins.Place]:
    """The stack at the op's creation, innermost first."""
    return [origins.Place(frame.filename, frame.lineno) for frame in reversed(op.traceback or ())]


def is_of_project(path: str) -> bool:
    is_generated = path == "<string>" or origins.is_from_autograph(path)
    is_library = (
        path.startswith(origins.PACKAGE_FOLDER) or origins.is_standard_library(path) or origins.is_installed(path)
    )
    return not (is_generated or is_library)


def place_of(op: tf.Operation) -> origins.Place | None:
    """The innermost line of the user's project. A gradient has the line of the op that it is the gradient of."""
    while source := updates.forward_op(op):
        op = source
    return next((place for place in frames(op) if is_of_project(place.file)), None)
