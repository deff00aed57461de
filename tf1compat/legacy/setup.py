"""Gives a freshly loaded TensorFlow its 1.15 behaviour."""

from tf1compat.legacy.contrib.slim import setup as slim
from tf1compat.legacy.core import setup as core
from tf1compat.legacy.devices import setup as devices
from tf1compat.legacy.estimator import setup as estimator
from tf1compat.legacy.keras import setup as keras
from tf1compat.legacy.older import checkpoints
from tf1compat.legacy.seeds import setup as seeds


def install() -> None:
    for area in (core, devices, seeds, keras, slim, estimator, checkpoints):
        area.install()
