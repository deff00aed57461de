"""Prepares Estimator for legacy code."""


def install() -> None:
    pass
