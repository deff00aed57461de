"""Prepares the private modules for legacy code."""


def install() -> None:
    pass
