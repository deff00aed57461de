"""`--watch`: records every session in the process that runs a script, and in its `multiprocessing` children."""

import atexit
import functools
import numbers
import os
import random
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

import wrapt

from tf1compat import notes
from tf1compat.errors import LogFolderError
from tf1compat.logs import folder
from tf1compat.logs.description import Description
from tf1compat.messages import say
from tf1compat.patching import patch
from tf1compat.runtime import children, startup, tasks, termination
from tf1compat.watch.names import capture, selectors


@dataclass(frozen=True)
class Options:
    """The flags that record, and what all processes of the command share."""

    names: Sequence[str]
    logdir: str
    every: int
    gradients: bool
    find_nan: bool
    arrays: Sequence[str]
    command: list[str]
    run_id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def checked(self) -> "Options":
        """Fails on a name or a folder that cannot be used. The folder no longer depends on the working folder."""
        for name in (*self.names, *self.arrays):
            selectors.parse(name)
        return replace(self, logdir=str(folder.check_writable(self.logdir)))

    def for_another_run(self) -> "Options":
        return replace(self, run_id=uuid.uuid4().hex)


def start(options: Options) -> None:
    """Starts probing at once. Recording waits until the script imports TensorFlow."""
    description = Description(options.command, options.run_id)
    capture.start([selectors.parse(name) for name in (*options.names, *options.arrays)])
    _notice_seeds(description)
    termination.keep_interrupt_status()
    children.repeat_in_children(_start_in_child, lambda: (options,))

    def record() -> None:
        from tf1compat.runtime.process_recorder import ProcessRecorder  # imports TensorFlow

        settings = {
            name: getattr(options, name) for name in ("names", "logdir", "every", "gradients", "find_nan", "arrays")
        }
        try:
            recorder = ProcessRecorder(description, subfolder=tasks.folder_name, **settings)
        except LogFolderError as error:  # it was writable a moment ago, and this is the script's import
            say(f"{error} Nothing will be recorded.")
            return
        recorder.record_all_runs()
        tasks.notice_servers()
        termination.before_sigterm(recorder.close)
        notes.before_stopping(recorder.close)

    startup.when_done(record)


def _notice_seeds(description: Description) -> None:
    reason = "the record of a run has its seeds"

    def noticing_python(seed: Callable[..., None]) -> Callable[..., None]:
        def noticed(generator: Any, *arguments: Any) -> None:
            if generator is getattr(random.random, "__self__", None) and arguments and isinstance(arguments[0], int):
                description.add_seed("python", arguments[0])
            seed(generator, *arguments)

        return noticed

    def noticing_numpy(set_seed: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(set_seed)
        def noticed(seed: Any = None) -> None:
            set_seed(seed)
            if isinstance(seed, numbers.Integral):
                description.add_seed("numpy", int(seed))

        return noticed

    def in_numpy(_: ModuleType) -> None:
        patch("numpy.random:seed", reason, noticing_numpy)

    # `random.seed` ends in this method. The function itself already has its old behaviour patched in.
    patch("_random:Random.seed", reason, noticing_python)
    wrapt.register_post_import_hook(in_numpy, "numpy.random")


def note_at_exit_if_unused() -> None:
    pid = os.getpid()

    @atexit.register
    def note() -> None:
        if os.getpid() == pid and not startup.is_done():
            say("the script did not import tensorflow, so this process recorded nothing.")


def _start_in_child(options: Options) -> None:
    start(options)

    def probing_main(prepare: Callable[[Any], None]) -> Callable[[Any], None]:
        def prepare_and_probe(data: Any) -> None:
            # This runs the script without the import system, so its functions get their probes afterwards.
            prepare(data)
            capture.probe_loaded_functions()

        return prepare_and_probe

    patch("multiprocessing.spawn:prepare", "a spawned child's copy of the script gets probes", probing_main)
