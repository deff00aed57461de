"""Chooses where a run's files go, so that no earlier run's are touched."""

import contextlib
import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tf1compat.errors import LogFolderError
from tf1compat.logs import layout


def check_writable(logdir: str | os.PathLike[str]) -> Path:
    """Fails now, before any training, if `logdir` cannot be written. Creates nothing: the script may want to."""
    folder = Path(os.path.abspath(os.path.expanduser(logdir)))
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise LogFolderError(f"cannot use {logdir} as the log folder: {existing} is not a folder.")
    try:
        with tempfile.TemporaryFile(dir=existing, buffering=0) as file:
            file.write(b"\n")
    except OSError as error:
        raise LogFolderError(f"cannot write to the log folder {logdir}: {error.strerror}.") from None
    return folder


def claim(logdir: Path) -> Path:
    """Creates an empty CSV in `logdir` or, if that holds a run, in its first free `run-N`. Returns the folder."""
    later_runs = (logdir / f"{layout.LATER_RUN_PREFIX}{number}" for number in itertools.count(2))
    for folder in itertools.chain([logdir], later_runs):
        if folder.is_file():
            continue
        folder.mkdir(parents=True, exist_ok=True)
        if _holds_a_run(folder):
            continue
        try:
            (folder / layout.CSV_FILE).touch(exist_ok=False)
        except FileExistsError:  # an earlier run, or another process a moment ago
            continue
        return folder
    raise AssertionError("the candidates are endless")


def _holds_a_run(folder: Path) -> bool:
    names = (layout.PLOT_FILE, layout.DESCRIPTION_FILE, f"{layout.EVALUATION_FOLDER}/{layout.CSV_FILE}")
    return any(os.path.lexists(folder / name) for name in names) or any(folder.glob(f"{layout.EVENTS_PREFIX}*.watch"))


@contextlib.contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """Gives a file to write, which replaces `output` only once it is whole."""
    partial = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)  # left by a killed process that had the same number
        try:
            yield partial
            partial.replace(output)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise LogFolderError(f"cannot write {output}: {error.strerror}.") from None


def shown(path: Path) -> str:
    """`path` as the user would type it."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (OSError, ValueError):
        return str(path)
