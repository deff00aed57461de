"""Watching for Keras."""

import contextlib
import os
from typing import Any

import tf_keras

from tf1compat.errors import UsageError
from tf1compat.logs import layout
from tf1compat.watch.names.selection import Names
from tf1compat.watch.recorder import Recorder


class WatchCallback(tf_keras.callbacks.Callback):
    """Records tensors from a graph-mode model's `fit`. Takes the arguments of `Recorder`.

    The files are up to date when `fit` returns. The callback can then serve another `fit`, and its
    curves go on, until `callback.recorder.close()` or the end of the process.
    """

    def __init__(
        self, names: Names = (), logdir: str | os.PathLike[str] = layout.DEFAULT_FOLDER, every: int = 1, **options: Any
    ) -> None:
        super().__init__()
        self.recorder = Recorder(names, logdir, every, **options)
        self._recording = contextlib.ExitStack()

    def set_model(self, model: Any) -> None:
        if not hasattr(model, "_make_train_function"):
            raise UsageError(
                "WatchCallback needs a graph-mode tf-keras model. "
                "Call tf1compat.activate() or tf.compat.v1.disable_v2_behavior() before building it."
            )
        super().set_model(model)
        for name in ("train_function", "test_function"):
            # A training function from before the recorder holds a callable whose runs we would not see.
            if function := getattr(model, name, None):
                function._callable_fn = None

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._recording.close()  # left open by a batch that raised
        self._recording.enter_context(self.recorder.recording())

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        self._recording.close()

    on_test_batch_begin = on_train_batch_begin
    on_test_batch_end = on_train_batch_end

    def on_train_end(self, logs: Any = None) -> None:
        self._recording.close()
        self.recorder.flush()
