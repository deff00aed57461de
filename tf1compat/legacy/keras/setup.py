"""Prepares tf-keras for legacy code."""

from tf1compat.legacy.keras import saving


def install() -> None:
    saving.install()
