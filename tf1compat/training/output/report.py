"""The final report: one run's results, or a table of several."""

import csv
import io
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tf1compat.logs import layout
from tf1compat.logs.folder import shown
from tf1compat.training.output import run_folder
from tf1compat.training.output.result import Result

_SETTINGS_IN_TABLE = ("optimizer", "learning_rate", "tolerance", "seed")
_MEASURED_IN_TABLE = ("loss", "test_loss", "test_accuracy", "weight", "bias", "switch_step")


def show(text: str) -> None:
    """Prints it even if it has a column's or folder's name that the output's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def describe(result: Result) -> str:
    measured = {name: value for name, value in result.measured.items() if value is not None}
    switches = measured.pop("switch_step", None)
    if isinstance(measured.get("weight"), list) and "columns" in result.settings:
        measured["weight"] = dict(zip(result.settings["columns"], measured["weight"], strict=True))
    lines = [f"{result.status.value.capitalize()} at step {result.steps}."]
    lines += [f"  {name:15}{_text(value, digits=6)}" for name, value in measured.items()]
    if switches is not None:
        lines += _describe_switches(switches, result.settings["variables"])
    return "\n".join(lines)


def _describe_switches(switches: int | list[int], variables: list[str]) -> list[str]:
    steps = dict(zip(variables, switches, strict=True)) if isinstance(switches, list) else {"all tensors": switches}
    if not any(steps.values()):
        return ["SWATS did not switch to SGD. A larger --tolerance makes it switch sooner."]
    return [
        "SWATS switched from Adam to SGD:",
        *(f"  {name:15}{f' at step {step}' if step else ' not yet'}" for name, step in steps.items()),
    ]


def table(results: Sequence[Result]) -> str:
    rows = _table_rows(results, digits=4)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def write_table(results: Sequence[Result], folder: Path) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_table_rows(results, digits=10))
    run_folder.write_whole(folder / run_folder.TABLE_FILE, text.getvalue())


def where_to_look(folder: Path, is_single: bool) -> str:
    names = [run_folder.SUMMARY_FILE, layout.CSV_FILE] if is_single else [run_folder.TABLE_FILE]
    files = ", ".join(shown(folder / name) for name in [*names, layout.PLOT_FILE])
    return f"Wrote {files}\nSee everything with: tensorboard --logdir {shlex.quote(shown(folder))}"


def divergence(result: Result) -> str:
    checkpoint = shown(result.folder / f"{run_folder.CHECKPOINT_PREFIX}-{result.checkpoint_step}")
    return (
        f"the loss became NaN or infinite at step {result.steps}. "
        f"The last good checkpoint is {checkpoint}. Try a smaller --learning_rate."
    )


def _table_rows(results: Sequence[Result], digits: int) -> list[list[str]]:
    records = [
        {name: result.settings[name] for name in _SETTINGS_IN_TABLE}
        | {"status": result.status.value, "steps": result.steps}
        | {name: result.measured.get(name) for name in _MEASURED_IN_TABLE}
        for result in results
    ]
    columns = [name for name in records[0] if any(record[name] is not None for record in records)]
    return [columns, *([_text(record[name], digits) for name in columns] for record in records)]


def _text(value: Any, digits: int) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name!r}: {_text(each, digits)}" for name, each in value.items())
    if isinstance(value, list):
        return " ".join(_text(each, digits) for each in value)
    return "" if value is None else f"{value:.{digits}g}" if isinstance(value, float) else str(value)
