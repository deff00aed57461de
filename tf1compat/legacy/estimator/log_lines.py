"""Keeps a training log as TensorFlow 1.15 wrote it, by dropping the lines that later versions added."""

import logging

_ADDED_SINCE = ("Calling checkpoint listeners ", "Inference Time : ")


def install() -> None:
    logging.getLogger("tensorflow").addFilter(lambda record: not str(record.msg).startswith(_ADDED_SINCE))
