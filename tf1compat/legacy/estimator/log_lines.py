"""Keeps a training log as TensorFlow 1.15 wrote it, by dropping the lines that later versions added."""

import logging

from tensorflow.python.training import basic_session_run_hooks, evaluation

# The file that logs a line -> how the line starts. A script may log the same words itself.
_ADDED_SINCE = {
    basic_session_run_hooks.__file__: "Calling checkpoint listeners ",
    evaluation.__file__: "Inference Time : ",
}


def install() -> None:
    logging.getLogger("tensorflow").addFilter(_was_written_in_1_15)


def _was_written_in_1_15(record: logging.LogRecord) -> bool:
    start = _ADDED_SINCE.get(record.pathname)
    return start is None or not str(record.msg).startswith(start)
