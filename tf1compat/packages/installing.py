"""Carries out a plan, and checks that what it installed can be imported."""

import contextlib
import importlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from packaging.utils import canonicalize_name

from tf1compat.packages import old_keras, pip
from tf1compat.packages.planning import Step
from tf1compat.versions import providers_of_modules

_SECONDS_TO_IMPORT = 300
# Writes a line for each module, so that a crash loses only the rest.
_IMPORTS = """
import importlib, json, sys
import tf1compat
tf1compat.activate()
with open(sys.argv[1], "w") as report:
    for name in sys.argv[2:]:
        try:
            importlib.import_module(name)
        except BaseException as error:
            print(json.dumps([name, f"{type(error).__name__}: {error}"]), file=report, flush=True)
"""


def carry_out(steps: Sequence[Step], options: Sequence[str]) -> Iterator[tuple[Step, str]]:
    """Yields each step that failed, with the cause. The others are done all the same."""
    if any(step.drops_keras for step in steps) and (aside := old_keras.set_aside()):
        shutil.rmtree(aside.folder.parent)
    pending = [step for step in steps if step.release]
    if together := [step for step in pending if not _is_keras(step)]:
        with contextlib.suppress(pip.Failure):
            pip.install([*options, *(word for step in together for word in _target_of(step))])
            pending = [step for step in pending if _is_keras(step)]
    for step in pending:
        try:
            if _is_keras(step):
                _set_keras_aside([*options, _target_of(step)[-1]])
            else:
                pip.install([*options, *_target_of(step)])
        except (pip.Failure, OSError) as failure:
            yield step, str(failure)


def _is_keras(step: Step) -> bool:
    return step.release is not None and step.release.name == "keras"


def _target_of(step: Step) -> list[str]:
    assert step.release
    target = step.wanted.location or f"{step.release.name}=={step.release.version}"
    return ["--editable", target] if step.wanted.is_editable else [target]


def _set_keras_aside(arguments: Sequence[str]) -> None:
    """The earlier one stays until the new one is whole."""
    folder = old_keras.folder_for_installing()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tf1compat-") as scratch:
        pip.install(["--target", str(Path(scratch, "new")), *arguments])
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(folder)


def failing_imports(steps: Sequence[Step]) -> Iterator[tuple[Step, str]]:
    """Of the packages that the project names itself, those whose module raises an error under tf1compat."""
    importlib.invalidate_caches()
    by_name = {step.release.name: step for step in steps if step.release and not step.needed_by}
    by_module: dict[str, Step] = {}
    for module, providers in providers_of_modules().items():
        name = next((each for each in map(canonicalize_name, providers) if each in by_name), None)
        # Packages also install folders such as `tests` and `docs`.
        if name and module.isidentifier() and (module == "cv2" or canonicalize_name(module) in name):
            by_module[module] = by_name[name]
    if not by_module:
        return
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report")
        report.touch()
        with contextlib.suppress(subprocess.TimeoutExpired):
            command = [sys.executable, "-c", _IMPORTS, str(report), *by_module]
            subprocess.run(command, cwd=scratch, input=b"", capture_output=True, timeout=_SECONDS_TO_IMPORT)
        for module, error in map(json.loads, report.read_text().splitlines()):
            yield by_module[module], f"`import {module}` fails with {' '.join(error.split())[:300]}"
