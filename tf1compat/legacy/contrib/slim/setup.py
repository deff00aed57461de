"""Prepares tf-slim for legacy code."""


def install() -> None:
    pass
