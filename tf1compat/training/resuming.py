"""Finds the earlier `train` command that `--resume` continues, and refuses flags that would change its results."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tf1compat.errors import UsageError
from tf1compat.logs.folder import shown
from tf1compat.training.output import run_folder
from tf1compat.training.output.run_folder import Saved
from tf1compat.training.settings import Settings


def find(logdir: Path, given: Mapping[str, Any]) -> Saved | None:
    """The latest call in `logdir` that the given settings fit, with them applied. None if there is no call."""
    refusal = None
    for saved in run_folder.saved_in(logdir):
        settings = _updated(saved.settings, given)
        if not (difference := _difference(saved.settings, settings)):
            return dataclasses.replace(saved, settings=settings)
        refusal = refusal or UsageError(
            f"cannot resume {shown(saved.folder)}: {difference}. Leave out the flag, or --resume."
        )
    if refusal:
        raise refusal
    if (logdir.parent / run_folder.SETTINGS_FILE).exists() and (logdir / run_folder.CHECKPOINT_INDEX).exists():
        raise UsageError(f"{shown(logdir)} is one of several runs. Resume them with --logdir={shown(logdir.parent)}")
    return None


def _updated(old: Settings, given: Mapping[str, Any]) -> Settings:
    changes = dict(given, options=old.options | given.get("options", {}))
    if "steps" in given or "epochs" in given:
        changes = {"steps": None, "epochs": None} | changes
    return dataclasses.replace(old, **changes)


def _difference(old: Settings, new: Settings) -> str | None:
    before, now = _decisive_flags(old), _decisive_flags(new)
    for name, value in now.items():
        if before.get(name) != value:
            return f"its --{name} was {before.get(name, 'left out')}, not {value}"
    return None


def _decisive_flags(settings: Settings) -> dict[str, str]:
    """The flags that decide the weights, with the model's defaults filled in."""
    values: dict[str, set[str]] = {}
    for run in map(dataclasses.asdict, settings.runs()):
        options = run.pop("options")
        for name, value in (run | options).items():
            if value is not None:
                values.setdefault(name, set()).add(str(value))
    return {name: ",".join(sorted(each)) for name, each in values.items()}
