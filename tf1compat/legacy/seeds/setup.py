"""Prepares seeds for legacy code."""


def install() -> None:
    pass
