"""Tells each file's format from its content, and gathers a data set from the files at a path."""

import re
from collections.abc import Callable
from pathlib import Path

from tf1compat.errors import DataError, UsageError
from tf1compat.training.data import arrays, cifar, files, parts, pickles, tables
from tf1compat.training.data.dataset import Dataset
from tf1compat.training.data.files import File
from tf1compat.training.data.parts import Part

# Such a file must be readable. Others, like a README, are passed over in a folder or archive.
_NAMED_LIKE_DATA = re.compile(r"(.*(_batch(_\d+)?|ubyte|\.bin|\.np[yz]|\.tar|\.tgz)|train|test)(\.gz)?")
_NAMED_LIKE_TABLE = re.compile(r".*\.[ct]sv(\.\w+)?")
_FORMATS = "CIFAR, idx, .npz or CSV data"

_Reader = Callable[[File], Part | None]


def load(path: Path, columns: tables.Columns) -> Dataset:
    found: list[Part] = []
    first_of_kind: dict[tuple[str, str | None], str] = {}
    unused_arrays = []
    for file in files.walk(path):
        with files.reporting_damage(file.source):
            if not (recognized := _recognize(file, columns)):
                continue
            kind, read = recognized
            if kind != "CSV" and (columns.target or columns.features):
                raise UsageError(f"--target and --features choose columns of a CSV file, but {path} holds {kind} data.")
            first_of_kind.setdefault((kind, file.archive), file.source)
            if len(first_of_kind) > 1:
                raise DataError(path, f"it holds several data sets: {' and '.join(first_of_kind.values())}. Name one")
            if part := read(file):
                found.append(part)
                files.check_size(sum(each.inputs.nbytes for each in found if each.inputs is not None), str(path))
            else:
                unused_arrays.append(repr(file.name.removesuffix(".npy")))
    if unused_arrays and not (
        any(each.inputs is not None for each in found) and any(each.targets is not None for each in found)
    ):
        advice = "Name the arrays of an .npz x and y, or x_train, y_train, x_test and y_test"
        raise DataError(path, f"cannot tell what {', '.join(unused_arrays[:10])} is for. {advice}")
    return parts.join(found, str(path))


def _recognize(file: File, columns: tables.Columns) -> tuple[str, _Reader] | None:
    head = file.head
    is_expected = file.is_alone or _NAMED_LIKE_DATA.fullmatch(file.name)
    if arrays.is_npy(head):
        return "NumPy", arrays.read_npy
    if arrays.is_idx(head):
        return "idx", arrays.read_idx
    if pickles.is_pickle(head):
        return "CIFAR (Python)", cifar.read_pickle
    if not head:
        cause = "it is empty"
    elif tables.is_text(head):
        if file.name in cifar.NAME_FILES:
            return "CIFAR (binary)", cifar.read_names
        if file.is_alone or _NAMED_LIKE_TABLE.fullmatch(file.name):
            return "CSV", lambda file: tables.read(file, columns)
        cause = f"it holds text that starts with {head[:30].decode(errors='replace')!r}, not what its name says"
    elif cifar.is_binary(file):
        return "CIFAR (binary)", cifar.read_binary
    else:
        cause = f"its content is not {_FORMATS}, or is truncated: it starts with {head[:8]!r}"
    if is_expected:
        raise DataError(file.source, cause)
    return None
