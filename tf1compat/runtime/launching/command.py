"""`exec`: runs any command, or a shell script, with each Python inside it activated."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NoReturn

from tf1compat import machine
from tf1compat.errors import UsageError
from tf1compat.runtime.launching import environment
from tf1compat.runtime.settings import Settings
from tf1compat.source import files

_SECONDS_TO_FINISH = 10


def of_shell_script(path: str, arguments: Sequence[str]) -> list[str]:
    """The command that runs it, whether or not it is marked as executable."""
    try:
        text, saved = files.read_text(path), files.read_bytes(path)
    except files.Unreadable as cause:
        raise UsageError(f"cannot open the script {path}: {cause}.") from None
    shell = files.shell_of(text) or ["bash" if shutil.which("bash") else "sh"]
    # A shell takes Windows's line ends and byte order mark for parts of words.
    is_from_windows = b"\r" in saved or saved.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    return [*shell, *(["-c", text] if is_from_windows else ["--"]), path, *arguments]


def execute(command: Sequence[str], settings: Settings) -> NoReturn:
    """Ends as the command does."""
    machine.require_posix("running a command or a shell script")
    environment.extend(settings.as_json(), os.getpid() if settings.may_stop else None)
    try:
        if settings.may_stop:
            _supervise(command)
        # Python ignores these two, and a command would inherit that.
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        # The command takes this process's place, so signals and the exit status need no passing on.
        os.execvp(command[0], list(command))
    except OSError as error:
        raise UsageError(_why_not_started(command[0], error)) from None


def _why_not_started(program: str, error: OSError) -> str:
    cause = "there is no such command" if isinstance(error, FileNotFoundError) else error.strerror
    is_script = os.path.isfile(program) and (program.endswith((".py", ".ipynb")) or files.is_shell_script(program))
    return f"cannot start {program}: {cause}." + (f" To run that file, type: tf1compat run {program}" * is_script)


def _supervise(command: Sequence[str]) -> NoReturn:
    """Stays beside the command, so that a stop in one of its Pythons can end all of it."""
    signal.signal(signal.SIGUSR2, lambda *_: _end_descendants())
    process = subprocess.Popen(command, close_fds=False)

    def pass_on(number: int, _: object) -> None:
        if number not in (signal.SIGINT, signal.SIGQUIT) or not _is_in_foreground():
            process.send_signal(number)

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGUSR1):
        signal.signal(number, pass_on)
    status = process.wait()
    if status < 0:
        with contextlib.suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    sys.exit(status)


def _is_in_foreground() -> bool:
    """If so, the terminal's keys reach the command too."""
    try:
        with open("/dev/tty", "rb") as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def _end_descendants() -> NoReturn:
    import psutil

    signal.signal(signal.SIGUSR2, signal.SIG_IGN)
    # Parents come first, so that a shell does not go on to its next line.
    descendants = psutil.Process().children(recursive=True)
    for process in descendants:
        with contextlib.suppress(psutil.Error):
            process.terminate()
    deadline = time.monotonic() + _SECONDS_TO_FINISH
    for process in descendants:
        with contextlib.suppress(psutil.Error):
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.02)
    os._exit(1)
