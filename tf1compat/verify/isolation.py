"""Keeps the runs of a script from each other's files, and from changing the user's.

Each run works in a new copy of the project. What it changes elsewhere is undone when it has ended.
"""

import collections
import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tf1compat.errors import CannotVerifyError
from tf1compat.verify import undo_log

# What does not fit is linked instead, and so counts as elsewhere.
MAX_COPIED_BYTES = 2**29
MAX_COPIED_FILES = 20_000
_NEVER_WRITTEN = {".git", "__pycache__"}


class Launch(NamedTuple):
    """How to start one run."""

    target: list[str]  # the script with its arguments
    folder: Path
    environment: dict[str, str]
    undo_folder: str
    # Where the run may write freely.
    exempt: list[str]


class Isolation:
    def __init__(self, scratch: Path, target: Sequence[str], logdir: Path) -> None:
        self._target = list(target)
        self._ours = {scratch.resolve(), logdir.resolve()}
        # Each path of the machine has its counterpart below this folder, so that `../data` leads where it did.
        self._mirror = scratch.resolve() / "copy"
        self._script = None if target[0] == "-m" else Path(target[0]).resolve()

    @contextlib.contextmanager
    def launch(self) -> Iterator[Launch]:
        target = self._target.copy()
        if self._script and os.path.isabs(target[0]):
            target[0] = str(self._mirrored(self._script))
        temporary = self._mirror.with_name("temporary")
        try:
            temporary.mkdir()
            self._copy_project([*([self._script.parent] if self._script else []), Path.cwd()])
            environment = {"TMPDIR": str(temporary), "PYTHONDONTWRITEBYTECODE": "1"}
            # Matplotlib would list the fonts again in each run.
            fonts = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "matplotlib")
            with _undone_afterwards() as undo_folder:
                exempt = [str(self._mirror.parent), str(fonts)]
                yield Launch(target, self._mirrored(Path.cwd()), environment, undo_folder, exempt)
        finally:
            for folder in (self._mirror, temporary):
                shutil.rmtree(folder, ignore_errors=True)

    def original(self, text: str) -> str:
        """`text` with the user's own paths in place of their copies'."""
        return text.replace(str(self._mirror), "")

    def _mirrored(self, path: Path) -> Path:
        return self._mirror / path.relative_to(path.anchor)

    def _copy_project(self, folders: Sequence[Path]) -> None:
        on_the_way = sorted({each for folder in folders for each in (folder, *folder.parents)})
        for folder in on_the_way:
            self._mirrored(folder).mkdir()
        # Level by level and small files first, so that code and settings come before data.
        pending, bytes_left, files_left = collections.deque(folders), MAX_COPIED_BYTES, MAX_COPIED_FILES
        while pending:
            for path in sorted(self._missing_from(pending.popleft()), key=lambda path: path.lstat().st_size):
                copy = self._mirrored(path)
                files_left -= 1
                if path.is_symlink():
                    real = Path(os.path.realpath(path))
                    is_inside = any(real.is_relative_to(folder) for folder in folders)
                    copy.symlink_to(self._mirrored(real) if is_inside else real)
                elif files_left < 0 or not os.access(path, os.R_OK):
                    copy.symlink_to(path)
                elif path.is_dir() and _is_worth_copying(path, files_left):
                    copy.mkdir()
                    pending.append(path)
                elif path.is_file() and path.stat().st_size <= bytes_left:
                    bytes_left -= path.stat().st_size
                    shutil.copy2(path, copy)
                else:
                    copy.symlink_to(path)
        for path in (each for folder in on_the_way for each in self._missing_from(folder)):
            self._mirrored(path).symlink_to(path)

    def _missing_from(self, folder: Path) -> list[Path]:
        children = folder.iterdir() if os.access(folder, os.R_OK) else ()
        return [path for path in children if path not in self._ours and not os.path.lexists(self._mirrored(path))]


def _is_worth_copying(folder: Path, files_left: int) -> bool:
    names = os.listdir(folder)
    return folder.name not in _NEVER_WRITTEN and "pyvenv.cfg" not in names and len(names) <= files_left


@contextlib.contextmanager
def _undone_afterwards() -> Iterator[str]:
    # Apart from the other scratch files, since it has to outlive them if the undoing fails.
    folder = tempfile.mkdtemp(prefix="tf1compat-originals-")
    try:
        yield folder
    finally:
        try:
            undo_log.undo(folder)
        except OSError as error:
            raise CannotVerifyError(
                f"cannot undo the script's change to {error.filename}: {error.strerror}. "
                f"The files that it replaced are kept in {folder}."
            ) from None
        shutil.rmtree(folder, ignore_errors=True)
