"""Records tensors at each training step, as CSV, a plot and TensorBoard events.

`Recorder` is for hand-written loops, `WatchHook` for monitored sessions and `WatchCallback` for
Keras. They work on plain `tf.compat.v1`, with or without `tf1compat.activate()`.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tf1compat.watch.callback import WatchCallback
    from tf1compat.watch.hook import WatchHook
    from tf1compat.watch.logs.plotting import plot
    from tf1compat.watch.recorder import Recorder

__all__ = ["Recorder", "WatchCallback", "WatchHook", "plot"]

# Loaded on first use: most import TensorFlow, which the command line must put off.
_HOMES = {"Recorder": "recorder", "WatchCallback": "callback", "WatchHook": "hook", "plot": "logs.plotting"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
