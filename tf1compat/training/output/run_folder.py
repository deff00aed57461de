"""Chooses the folder of a call of `train`, and keeps in it the settings that `--resume` goes by."""

import contextlib
import dataclasses
import itertools
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from tf1compat.errors import LogFolderError
from tf1compat.logs import layout
from tf1compat.logs.folder import replacing
from tf1compat.training.settings import Settings

DEFAULT_FOLDER = "train-logs"
SETTINGS_FILE = "train-settings.json"
SUMMARY_FILE = "summary.json"
TABLE_FILE = "results.csv"
CHECKPOINT_INDEX = "checkpoint"
CHECKPOINT_PREFIX = "model.ckpt"
LABELS_FILE = "projector-labels.tsv"
SPRITE_FILE = "projector-sprite.png"
# What we would overwrite, be it an earlier run's or another program's.
_WRITTEN = (
    SUMMARY_FILE,
    TABLE_FILE,
    CHECKPOINT_INDEX,
    layout.CSV_FILE,
    layout.PLOT_FILE,
    layout.DESCRIPTION_FILE,
    "projector_config.pbtxt",
)
_PATTERN_CHARACTERS = "*?["


@dataclasses.dataclass(frozen=True)
class Saved:
    folder: Path
    settings: Settings
    data_checksum: int

    def write(self) -> None:
        content = {"settings": dataclasses.asdict(self.settings), "data_checksum": self.data_checksum}
        write_whole(self.folder / SETTINGS_FILE, json.dumps(content, indent=2) + "\n")


def check_name(logdir: Path) -> None:
    if any(character in str(logdir) for character in _PATTERN_CHARACTERS):
        raise LogFolderError(
            f"cannot use {logdir} as the log folder: TensorFlow finds no checkpoint in a path with *, ? or [."
        )


def claim(logdir: Path, run_names: list[str]) -> Path:
    """`logdir` or, if that holds a run, its first free `run-N`."""
    for number in itertools.count(1):
        folder = logdir / f"{layout.LATER_RUN_PREFIX}{number}" if number > 1 else logdir
        if any(os.path.lexists(folder / name) for name in (*_WRITTEN, *run_names)):
            continue
        with contextlib.suppress(FileExistsError):  # an earlier run, or another process a moment ago
            folder.mkdir(parents=True, exist_ok=True)
            (folder / SETTINGS_FILE).touch(exist_ok=False)
            return folder
    raise AssertionError("the candidates are endless")


def saved_in(logdir: Path) -> Iterator[Saved]:
    """The calls that went to `logdir` and its `run-N`, the latest first."""
    later = sorted(logdir.glob(f"{layout.LATER_RUN_PREFIX}[0-9]*"), key=lambda path: (len(path.name), path.name))
    for folder in reversed([logdir, *later]):
        path = folder / SETTINGS_FILE
        if path.is_file() and path.stat().st_size:
            try:
                content = json.loads(path.read_bytes())
                yield Saved(folder, Settings(**content["settings"]), content["data_checksum"])
            except (ValueError, KeyError, TypeError):
                raise LogFolderError(f"cannot resume: {path} is damaged.") from None


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps a second process from resuming a run that is still going. The lock ends with the process."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # some network file systems have no locks
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise LogFolderError(f"another process is still training in {folder}.") from None
        yield
    finally:
        os.close(descriptor)


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8")
