"""Lets ops that are pinned to a GPU run on the CPU, and tells the user once."""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.eager import context

from tf1compat import origins
from tf1compat.legacy.differences.core import NO_GPU
from tf1compat.patching import patch

_is_told = False


def install() -> None:
    reason = "with no GPU, ops that are pinned to one go to the CPU"
    patch("tensorflow.python.client.session:BaseSession.__init__", reason, _placing_softly)


@functools.cache
def has_gpu() -> bool:
    """Ask as late as possible: until its first session, a script may still set CUDA_VISIBLE_DEVICES."""
    return bool(tf.config.list_physical_devices("GPU"))


def tell(place: origins.Place | None = None) -> None:
    global _is_told
    if not _is_told:
        _is_told = True
        NO_GPU.tell(place)


def notice_pin(graph: tf.Graph) -> None:
    if not hasattr(graph, "_tf1compat_pin"):
        graph._tf1compat_pin = origins.user_place()
        _tell_if_overruled(graph)


def _tell_if_overruled(graph: tf.Graph) -> None:
    """A script that allows soft placement itself ran on a CPU before, and needs no note."""
    if hasattr(graph, "_tf1compat_pin") and hasattr(graph, "_tf1compat_is_overruled"):
        tell(graph._tf1compat_pin)


def _placing_softly(initialize: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(initialize)
    def __init__(session: tf.Session, target: Any = "", graph: Any = None, config: Any = None) -> None:
        # Other machines of a cluster may have GPUs, and there a pin must not be given up in silence.
        is_ours = not target and (config is None or isinstance(config, tf.ConfigProto))
        if not is_ours or (config and config.allow_soft_placement) or has_gpu():
            return initialize(session, target, graph, config)
        soft = tf.ConfigProto()
        soft.CopyFrom(context.context().config if config is None else config)
        soft.allow_soft_placement = True
        initialize(session, target, graph, soft)
        session.graph._tf1compat_is_overruled = True
        return _tell_if_overruled(session.graph)

    return __init__
