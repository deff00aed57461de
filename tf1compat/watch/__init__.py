"""Records tensors at each training step, as CSV, a plot and TensorBoard events.

`Recorder` is for hand-written loops, `WatchHook` for monitored sessions and `WatchCallback` for
Keras. They work on plain `tf.compat.v1`, with or without `tf1compat.activate()`.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tf1compat.logs.plotting import plot
    from tf1compat.watch.callback import WatchCallback
    from tf1compat.watch.hook import WatchHook
    from tf1compat.watch.recorder import Recorder

__all__ = ["Recorder", "WatchCallback", "WatchHook", "plot"]

# Loaded on first use: most import TensorFlow, which the command line must put off.
_DEFINED_IN = {
    "Recorder": "tf1compat.watch.recorder",
    "WatchCallback": "tf1compat.watch.callback",
    "WatchHook": "tf1compat.watch.hook",
    "plot": "tf1compat.logs.plotting",
}


def __getattr__(name: str) -> Any:
    if name not in _DEFINED_IN:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_DEFINED_IN[name]), name)
