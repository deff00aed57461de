"""The recorder behind `--watch`, the hook and the callback."""

import atexit
import contextlib
import dataclasses
import multiprocessing.util
import os
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import NotFiniteError, UsageError
from tf1compat.graph import interception
from tf1compat.graph.interception import Request, Run
from tf1compat.logs import folder, layout
from tf1compat.logs.description import Description
from tf1compat.logs.run_log import RunLog
from tf1compat.messages import say
from tf1compat.watch.curves import Curves
from tf1compat.watch.measures.measurer import Measurer
from tf1compat.watch.names.selection import Names, Selection, texts_of
from tf1compat.watch.nans.finder import NanFinder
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
        gradients: Also record `grad_norm/VARIABLE` and `update_ratio/VARIABLE`, and name the
            trainable variables that get no gradient.
        find_nan: Have a run raise NotFiniteError at the first NaN or inf that reaches the loss or
            a variable. Its message names the op that made it.
        arrays: Names whose whole tensors are kept too, as `.npy` files.

    Raises:
        UsageError: for a name or `every` that cannot be used.
        LogFolderError: if `logdir` cannot be written.
    """

    def __init__(
        self,
        names: Names = (),
        logdir: str | os.PathLike[str] = layout.DEFAULT_FOLDER,
        every: int = 1,
        *,
        subfolder: Callable[[], str] = lambda: "",
        gradients: bool = False,
        find_nan: bool = False,
        arrays: str | Iterable[str] = (),
    ) -> None:
        if isinstance(every, bool) or not isinstance(every, int) or every < 1:
            raise UsageError(f"every must be a whole number of at least 1, not {every!r}.")
        self._logdir = folder.check_writable(logdir)
        self._subfolder = subfolder
        self._every = every
        self._fuse = Fuse()
        self._wants_gradients = gradients
        self._kept_whole = texts_of(arrays)
        self._selection = Selection(names, self._kept_whole, self._fuse)
        if self._selection.is_empty and not (gradients or find_nan):
            self._selection.close()
            raise UsageError("there is nothing to watch: give at least one name.")
        self._sees_all_runs = False
        self._scopes: list[tuple[int, tf.Session | None]] = []
        self._is_child = multiprocessing.parent_process() is not None
        self._start_log(self._first_description())
        # In this order: a measure may claim a name, and a step is written before its NaN ends the run.
        self._observers = [self._measure, self._sample, *[self._look_for_nan] * find_nan]
        for observer in self._observers:
            interception.add(observer)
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
        for observer in self._observers:
            interception.remove(observer)
        self._measurer.close()
        self._selection.close()
        with self._fuse:
            self._account_for_names()
        self._log.close()

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self not in _open_recorders:
            raise UsageError("this recorder is closed. Make a new one.")

    def _first_description(self) -> Description:
        return Description(run_id=uuid.uuid4().hex)

    def _start_log(self, description: Description) -> None:
        self._log = RunLog(self._logdir, self._subfolder, description)
        self._notes = Notes(self._selection)
        curves = Curves(self._log, self._every, self._kept_whole, self._may_write)
        self._measurer = Measurer(self._selection, curves, self._fuse, self._wants_gradients)
        self._sampler = Sampler(self._selection, self._notes, curves, self._fuse)
        self._nan_finder = NanFinder(curves.progress, self._fuse, self._stop_at_nan)

    def _sees(self, run: Run) -> bool:
        if self._sees_all_runs:
            return True
        thread = threading.get_ident()
        return (thread, None) in self._scopes or (thread, run.session) in self._scopes

    def _measure(self, run: Run) -> Request | None:
        return self._measurer(run) if self._sees(run) else None

    def _sample(self, run: Run) -> Request | None:
        return self._sampler(run) if self._sees(run) else None

    def _look_for_nan(self, run: Run) -> Request | None:
        if self._sees(run):
            return self._nan_finder(run)
        self._nan_finder.overlook(run)
        return None

    def _stop_at_nan(self, error: NotFiniteError) -> None:
        raise error

    def _may_write(self) -> bool:
        if self not in _open_recorders:  # a thread's run that was under way at the close
            return False
        if self._log.folder is None and multiprocessing.parent_process():
            self._finish_with_child()
        return True

    def _finish_with_child(self) -> None:
        multiprocessing.util.Finalize(None, self.close, exitpriority=0)  # such children skip `atexit`

    def _account_for_names(self) -> None:
        last_graph = self._sampler.last_graph
        if last_graph is None and self._is_child:
            return
        children = {} if self._is_child else self._log.runs_of_children()
        recorded = {legend.watched_as for legend in self._log.description.curves.values()}
        in_children = {legend.watched_as for each in children.values() for legend in each.curves.values()}
        self._notes.finish(last_graph() if last_graph else None, recorded, in_children - recorded)
        if children:
            say(f"{len(children)} child processes recorded their own runs in {folder.shown(self._logdir)}")
        elif last_graph is None and not self._selection.is_empty:
            say("no session ran in this process, so it recorded nothing.")
        elif self._wants_gradients and not self._log.folder:
            say("no run of this process trained a variable, so there are no gradients to record.")


def _start_afresh_in_child() -> None:
    for recorder in _open_recorders:
        _inherited_logs.append(recorder._log)
        recorder._is_child = True
        recorder._measurer.close()
        recorder._start_log(dataclasses.replace(recorder._log.description, curves={}))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh_in_child)
