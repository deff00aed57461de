"""Finds the Keras model that a run trains, and hears the logs with which its epochs end."""

import functools
import sys
import traceback
from collections.abc import Callable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.interception import Run
from tf1compat.patching import patch

_CALLBACK_LISTS = ("tf_keras.src.callbacks", "tf1compat.legacy.keras.standalone.callbacks", "keras.callbacks")

Listener = Callable[[Mapping[str, Any]], None]


def training_model(run: Run) -> Any:
    """The model whose `train_function` makes this run, if any. Its first fetches are then the batch's logs."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if "keras" in str(frame.f_globals.get("__name__")):
            for candidate in map(frame.f_locals.get, ("self", "model")):
                outputs = getattr(getattr(candidate, "__dict__", {}).get("train_function"), "outputs", None)
                if outputs and [each.name for each in outputs] == [each.name for each in run.fetches[: len(outputs)]]:
                    return candidate
    return None


def batch_logs(model: Any, run: Run) -> dict[str, tf.Tensor]:
    return dict(zip(model.metrics_names, run.fetches, strict=False))


def synonyms(key: str) -> set[str]:
    """Keras has logged the same metric as `acc` and as `accuracy`, by release."""
    if key.rpartition("_")[2] == "acc":
        return {key, f"{key}uracy"}
    return {key, key.removesuffix("uracy")} if key in ("accuracy", "val_accuracy") else {key}


class EpochEnds:
    """Calls `listener` after the callbacks, which may add logs such as `lr`."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._undo: dict[str, Callable[[], None]] = {}

    def listen(self) -> None:
        """In the Kerases that have loaded."""
        for module in _CALLBACK_LISTS:
            if hasattr(sys.modules.get(module), "CallbackList") and module not in self._undo:
                target = f"{module}:CallbackList.on_epoch_end"
                self._undo[module] = patch(target, "an epoch's logs can be watched", self._listening)

    def close(self) -> None:
        for undo in self._undo.values():
            undo()

    def _listening(self, on_epoch_end: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(on_epoch_end)
        def listened_to(callbacks: Any, epoch: int, logs: Any = None) -> None:
            # tf-keras hands its callbacks a copy of the logs. What they add to it shows only in the history.
            history = getattr(getattr(getattr(callbacks, "model", None), "history", None), "history", {})
            lengths = {key: len(values) for key, values in history.items()}
            on_epoch_end(callbacks, epoch, logs)
            added = {key: values[-1] for key, values in history.items() if len(values) > lengths.get(key, 0)}
            self._listener(added | dict(logs or {}))

        return listened_to
