"""Watching for `MonitoredSession` and its relatives."""

import contextlib
import os
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.logs import layout
from tf1compat.watch.names.selection import Names
from tf1compat.watch.recorder import Recorder


class WatchHook(tf.train.SessionRunHook):
    """Records tensors from a monitored session's runs. Takes the arguments of `Recorder`.

    The files are up to date when the session ends. The hook can then serve another session, and
    its curves go on, until `hook.recorder.close()` or the end of the process.
    """

    def __init__(
        self, names: Names = (), logdir: str | os.PathLike[str] = layout.DEFAULT_FOLDER, every: int = 1, **options: Any
    ) -> None:
        self.recorder = Recorder(names, logdir, every, **options)
        self._recording = contextlib.ExitStack()

    # A hook's own fetches would not do: it is not shown what the other hooks fetch and feed.
    def before_run(self, run_context: tf.train.SessionRunContext) -> None:
        self._recording.close()  # left open by a run that raised
        self._recording.enter_context(self.recorder.recording(run_context.session))

    def after_run(self, run_context: tf.train.SessionRunContext, run_values: tf.train.SessionRunValues) -> None:
        self._recording.close()

    def end(self, session: tf.Session) -> None:
        self._recording.close()
        self.recorder.flush()
