"""Turns off what TensorFlow 2 says about TensorFlow 1 code. The levels of loggers are left alone."""

import contextlib
import logging
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator

from tf1compat import machine, versions
from tf1compat.patching import patch

# These warnings point at the caller's line, so only their text tells them from the script's own.
_DEPRECATIONS = (
    r"`(tf\.|[mM]odel\.|[lL]ayer\.)[\w.]+` (is deprecated|will be removed in a future version)",
    r"The `lr` argument is deprecated",
    r"You are saving your model as an HDF5 file",
    r"pkg_resources is deprecated as an API",
)
# Copies its input, but for the C++ runtime's INFO lines and the banner that comes before them.
_STDERR_FILTER = """
import sys
for line in sys.stdin.buffer:
    if not line.startswith((b"I0000 ", b"WARNING: All log messages before absl::InitializeLog()")):
        sys.stderr.buffer.write(line)
        sys.stderr.buffer.flush()
"""
_STDERR = 2


@contextlib.contextmanager
def quiet_runtime() -> Iterator[None]:
    """Hides the C++ runtime's chatter from now on, unless the user asks for it. Import TensorFlow inside this."""
    # A failure to start CUDA is logged as an error, which is only news on a machine with a GPU.
    level = os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2" if machine.has_gpu_driver() else "3")
    if level == "0" or "tensorflow" in sys.modules or sys.__stderr__ is None:
        yield
    else:
        with _filtered_stderr():
            yield
        _set_log_level(level)


def _set_log_level(level: str) -> None:
    if (name := versions.installed_release().log_level_setter) and level in ("1", "2", "3"):
        from tf1compat.runtime import cpp_functions

        # Only Linux's builds export it.
        if set_level := cpp_functions.find(name):
            set_level(int(level))


@contextlib.contextmanager
def _filtered_stderr() -> Iterator[None]:
    """On some CPUs, TensorFlow's libraries announce oneDNN as they load, before they have read the log level.

    The filter is a process of its own so that, if the import aborts this one, the reason is still shown.
    """
    command = [sys.executable, "-I", "-S", "-c", _STDERR_FILTER]
    # In its own session, Ctrl-C does not reach it. It ends when its input does.
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True)
    assert process.stdin
    original = os.dup(_STDERR)
    try:
        with process.stdin:
            os.dup2(process.stdin.fileno(), _STDERR)
        yield
    finally:
        os.dup2(original, _STDERR)
        os.close(original)
        # A process that another thread started meanwhile keeps the pipe open for as long as it lives.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(timeout=1)


def quieten_deprecations() -> None:
    if os.environ.get("TF1COMPAT_DEPRECATIONS") == "1":
        return
    patch(
        "tensorflow.python.util.deprecation:_PRINT_DEPRECATION_WARNINGS",
        "the whole API of 1.15 counts as deprecated",
        lambda _: False,
    )
    for message in _DEPRECATIONS:
        warnings.filterwarnings("ignore", message)
    # A few go to TensorFlow's logger instead.
    is_deprecation = re.compile("|".join(_DEPRECATIONS)).match
    logging.getLogger("tensorflow").addFilter(lambda record: not is_deprecation(str(record.msg)))
