"""A `tf.summary.FileWriter` whose failures are reported to its owner."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf


class FailureKeeper:
    """Wraps the event file and stores its first error. FileWriter's thread would print a traceback instead."""

    def __init__(self, file: Any) -> None:
        self.failure: Exception | None = None
        self.WriteEvent = functools.partial(self._attempt, file.WriteEvent)
        self.Flush = functools.partial(self._attempt, file.Flush)

    def raise_failure(self) -> None:
        if self.failure:
            raise as_os_error(self.failure)

    def _attempt(self, call: Callable[..., object], *arguments: object) -> None:
        try:
            call(*arguments)
        except Exception as error:  # the binding picks a built-in type by status code, even IndexError
            self.failure = self.failure or error


def open_writer(folder: Path, suffix: str) -> tuple[tf.summary.FileWriter, FailureKeeper]:
    """Raises OSError when the file cannot be made."""
    try:
        with tf.Graph().as_default():  # FileWriter refuses to be made under eager execution
            writer = tf.summary.FileWriter(str(folder), max_queue=1_000, flush_secs=2, filename_suffix=suffix)
    except Exception as error:
        raise as_os_error(error) from None
    worker = writer.event_writer._worker
    keeper = worker._ev_writer = FailureKeeper(worker._ev_writer)
    return writer, keeper


def as_os_error(error: Exception) -> OSError:
    """Extracts the operating system's message, which TensorFlow puts after the path and a semicolon."""
    cause = next((line for line in str(error).splitlines() if "; " in line), str(error).partition("\n")[0])
    return OSError(0, cause.rpartition("; ")[2])
