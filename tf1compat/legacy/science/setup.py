"""Prepares the scientific stack for legacy code."""


def install() -> None:
    pass
