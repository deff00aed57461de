"""Puts in force the Python and the release of TensorFlow that a script was written for."""

import importlib
import os
from typing import Any

from tf1compat.errors import UsageError
from tf1compat.legacy import names, release, views
from tf1compat.legacy.table import RELEASE
from tf1compat.messages import say
from tf1compat.origins import Place
from tf1compat.patching import features
from tf1compat.runtime import startup
from tf1compat.runtime.fast import process
from tf1compat.source import cache

is_python_2 = False


def enter(python2: bool, tensorflow: str | None) -> None:
    """Neither can be undone."""
    global is_python_2
    if python2 and not is_python_2:
        is_python_2 = True
        importlib.import_module("tf1compat.legacy.python2.setup").install()
    if tensorflow and release.series(version := release.named(tensorflow)) != release.series(release.current):
        if release.current != RELEASE:
            raise UsageError(f"this process already has TensorFlow {release.current}, and cannot change to {version}.")
        names.select(version)
        views.forget()
        startup.when_done(
            lambda: features.install_each("tf1compat.legacy.older", {"setup": "older releases' defaults"})
        )


def decide(script: str, python2: bool | None, tensorflow: str | None) -> tuple[bool, str]:
    """Fills in what the user has not said, and tells them on what evidence."""
    key = ("era", os.path.abspath(script), os.getcwd())
    _, of_python, version, of_release, runs_outside_sessions = cache.remembered(
        key, lambda: _look_at(script), _still_holds
    )
    if runs_outside_sessions:
        process.prefer_stock_kernels()
    if python2 is None and of_python:
        place, what = Place(*of_python[:2]), of_python[2]
        say(f"{place}: This project is Python 2, going by {what}. It is translated in memory; --nopython2 stops that.")
    if not tensorflow and of_release:
        place, what = Place(*of_release[:2]), of_release[2]
        say(f"{place}: This project gets TensorFlow {version}, going by {what}. --tensorflow=VERSION sets another.")
    return bool(of_python) if python2 is None else python2, tensorflow or version


def _look_at(script: str) -> tuple[Any, ...]:
    from tf1compat.audit import project

    era, runs_outside_sessions, paths = project.era_of(script)
    evidence = [each and (*each.place, each.what) for each in (era.python_2, era.release_evidence)]
    return {path: cache.stamp(path) for path in paths}, evidence[0], era.release, evidence[1], runs_outside_sessions


def _still_holds(decision: tuple[Any, ...]) -> bool:
    return all(cache.stamp(path) == stamp for path, stamp in decision[0].items())
