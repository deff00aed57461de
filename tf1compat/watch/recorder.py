"""The recorder behind `--watch`, the hook and the callback."""

import atexit
import contextlib
import multiprocessing.util
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import UsageError
from tf1compat.graph import interception
from tf1compat.logs import folder, layout
from tf1compat.logs.curve_log import Sample
from tf1compat.logs.run_log import RunLog
from tf1compat.messages import say
from tf1compat.watch.names.selection import Names, Selection
from tf1compat.watch.notes import Notes
from tf1compat.watch.safety import Fuse
from tf1compat.watch.sampling import Sampler

_open_recorders: list["Recorder"] = []
# A forked child must neither write its parent's files nor flush them by freeing their writers.
_inherited_logs: list[RunLog] = []


class Recorder:
    """Records tensors from the runs that go through it.

    ```python
    with Recorder(["loss", "dense/*"], "out") as recorder:
        for feed in batches:
            recorder.run(sess, train_op, feed)
    ```

    Args:
        names: Names as `--watch` takes them, or a dict of tensors by label. To reach a function's
            local, make the recorder before that function builds its part of the graph.
        logdir: The log folder. If it holds an earlier run, this one goes to `run-N` inside it.
        every: Write only each curve's steps `every`, `2 * every` and so on.
        subfolder: Names a folder inside `logdir` to use in its place. It is asked at the first value.

    Raises:
        UsageError: for a name or `every` that cannot be used.
        LogFolderError: if `logdir` cannot be written.
    """

    def __init__(
        self,
        names: Names,
        logdir: str | os.PathLike[str] = layout.DEFAULT_FOLDER,
        every: int = 1,
        *,
        subfolder: Callable[[], str] = lambda: "",
    ) -> None:
        if isinstance(every, bool) or not isinstance(every, int) or every < 1:
            raise UsageError(f"every must be a whole number of at least 1, not {every!r}.")
        self._logdir = folder.check_writable(logdir)
        self._subfolder = subfolder
        self._every = every
        self._fuse = Fuse()
        self._selection = Selection(names, self._fuse)
        self._sees_all_runs = False
        self._scopes: list[tuple[int, tf.Session | None]] = []
        self._is_child = multiprocessing.parent_process() is not None
        self._start_log()
        interception.add(self._observe)
        _open_recorders.append(self)
        atexit.register(self.close)

    @property
    def folder(self) -> Path | None:
        """Where the files are, once there is a value."""
        return self._log.folder

    def run(self, session: tf.Session, fetches: Any, feed_dict: Any = None, **options: Any) -> Any:
        """`session.run(fetches, feed_dict, **options)`, with the watched tensors fetched and recorded too."""
        with self.recording():
            return session.run(fetches, feed_dict, **options)

    @contextlib.contextmanager
    def recording(self, session: tf.Session | None = None) -> Iterator[None]:
        """Records the runs that this thread makes inside the block, as by `op.run()`: all, or those of `session`."""
        self._check_open()
        scope = threading.get_ident(), session
        self._scopes.append(scope)
        try:
            yield
        finally:
            self._scopes.remove(scope)

    def record_all_runs(self) -> None:
        """Records every run of every session in the process, until `close`."""
        self._check_open()
        self._sees_all_runs = True

    def flush(self) -> None:
        """Brings the events and the plot up to date. The CSV always is."""
        if self in _open_recorders:
            self._log.flush()

    def close(self) -> None:
        """Finishes the files, and reports names that got no values. Happens at exit if you do not call it."""
        try:
            _open_recorders.remove(self)
        except ValueError:
            return
        atexit.unregister(self.close)
        interception.remove(self._observe)
        self._selection.close()
        last_graph = self._sampler.last_graph
        with self._fuse:
            if last_graph is not None:
                self._notes.finish(last_graph())
            elif not self._is_child:
                self._notes.finish(None)
                say("no session ran in this process, so it recorded nothing.")
        self._log.close()

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self not in _open_recorders:
            raise UsageError("this recorder is closed. Make a new one.")

    def _start_log(self) -> None:
        self._log = RunLog(self._logdir, self._subfolder)
        self._notes = Notes(self._selection)
        self._sampler = Sampler(self._selection, self._notes, self._every, self._write, self._fuse)

    def _observe(self, run: interception.Run) -> interception.Request | None:
        thread = threading.get_ident()
        if self._sees_all_runs or (thread, None) in self._scopes or (thread, run.session) in self._scopes:
            return self._sampler(run)
        return None

    def _write(self, samples: Sequence[Sample], is_evaluation: bool) -> None:
        if self not in _open_recorders:  # a thread's run that was under way at the close
            return
        if self._log.folder is None and multiprocessing.parent_process():
            multiprocessing.util.Finalize(None, self.close, exitpriority=0)  # such children skip `atexit`
        self._log.write(samples, is_evaluation)


def _start_afresh_in_child() -> None:
    for recorder in _open_recorders:
        _inherited_logs.append(recorder._log)
        recorder._is_child = True
        recorder._start_log()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh_in_child)
