"""Keeps whole tensors, a file for each step, which `np.load` reads without pickles."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import numpy as np

from tf1compat.logs import layout
from tf1compat.logs.folder import replacing
from tf1compat.messages import say

MAX_BYTES = 10 * 2**30
# A file takes a block of the disk, however small it is.
_SMALLEST_FILE = 4096
_MAX_FOLDER_NAME = 200


class ArrayWriter:
    """Raises LogFolderError when the folder cannot be written."""

    def __init__(self) -> None:
        self.file_count = 0
        self._bytes = 0

    def write(self, folder: Path, step: int, name: str, value: np.ndarray | np.generic | Sequence[np.ndarray]) -> None:
        """A sequence is the iterations of a loop, which have different shapes."""
        if self._bytes > MAX_BYTES:
            return
        arrays = [_plain(each) for each in value] if isinstance(value, Sequence) else [_plain(value)]
        self._bytes += max(_SMALLEST_FILE, sum(array.nbytes for array in arrays))
        if self._bytes > MAX_BYTES:
            say(f"the arrays stop before step {step}, at their limit of {MAX_BYTES / 2**30:g} GiB. Use --every.")
            return
        file_name = f"{step:09}.npz" if isinstance(value, Sequence) else f"{step:09}.npy"
        path = folder.joinpath(layout.ARRAYS_FOLDER, *map(_folder_name, name.split("/")), file_name)
        with replacing(path) as partial, open(partial, "wb") as file:
            if isinstance(value, Sequence):
                np.savez(file, *arrays)
            else:
                np.save(file, arrays[0])
        self.file_count += 1


def _plain(value: np.ndarray | np.generic) -> np.ndarray:
    """NumPy alone does not know bfloat16, which float32 holds exactly."""
    array = np.asarray(value)
    return array if array.dtype.kind in "biuf" else array.astype(np.float32)


def _folder_name(part: str) -> str:
    """Safe on any system, and never a way out of the log folder."""
    name = quote(part, safe="") if part.strip(".") else "%2E" * len(part) or "%"
    if len(name) > _MAX_FOLDER_NAME:
        return f"{name[: _MAX_FOLDER_NAME - 17]}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"
    return name
