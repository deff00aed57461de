"""`--watch`: records every session in the process that runs a script, and in its `multiprocessing` children."""

import atexit
import os
from collections.abc import Callable, Sequence
from typing import Any

from tf1compat import notes, watch
from tf1compat.errors import LogFolderError
from tf1compat.logs import folder
from tf1compat.messages import say
from tf1compat.patching import patch
from tf1compat.runtime import children, startup, tasks, termination
from tf1compat.watch.names import capture, selectors


def start(names: Sequence[str], logdir: str, every: int) -> None:
    """Checks the arguments and starts probing at once. Recording waits until the script imports TensorFlow."""
    wanted = [selectors.parse(name) for name in names]
    absolute = str(folder.check_writable(logdir))
    capture.start(wanted)
    termination.keep_interrupt_status()
    children.repeat_in_children(_start_in_child, lambda: (names, absolute, every))

    def record() -> None:
        try:
            recorder = watch.Recorder(names, absolute, every, subfolder=tasks.folder_name)
        except LogFolderError as error:  # it was writable a moment ago, and this is the script's import
            say(f"{error} Nothing will be recorded.")
            return
        recorder.record_all_runs()
        tasks.notice_servers()
        termination.before_sigterm(recorder.close)
        notes.before_stopping(recorder.close)

    startup.when_done(record)


def note_at_exit_if_unused() -> None:
    pid = os.getpid()

    @atexit.register
    def note() -> None:
        if os.getpid() == pid and not startup.is_done():
            say("the script did not import tensorflow, so this process recorded nothing.")


def _start_in_child(names: Sequence[str], logdir: str, every: int) -> None:
    start(names, logdir, every)

    def probing_main(prepare: Callable[[Any], None]) -> Callable[[Any], None]:
        def prepare_and_probe(data: Any) -> None:
            # This runs the script without the import system, so its functions get their probes afterwards.
            prepare(data)
            capture.probe_loaded_functions()

        return prepare_and_probe

    patch("multiprocessing.spawn:prepare", "a spawned child's copy of the script gets probes", probing_main)
