"""What one file adds to a data set, and how those parts are joined."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tf1compat.errors import DataError
from tf1compat.training.data.dataset import Dataset, Examples
from tf1compat.training.data.files import File

_SPLIT_WORDS = {"test": "test|testing|t10k", "validation": "val|valid|validation|dev"}


@dataclass(frozen=True)
class Part:
    file: File
    inputs: np.ndarray | None = None
    targets: np.ndarray | None = None
    class_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()
    target_name: str = ""
    is_batch: bool = False  # one of several that make up a split

    @property
    def split(self) -> str:
        """Only its name can tell what a file is for."""
        for split, words in _SPLIT_WORDS.items():
            if re.search(rf"(?<![a-z])[xy]?({words})[xy]?(?![a-z])", self.file.name):
                return split
        return "train"


def join(parts: Sequence[Part], source: str) -> Dataset:
    splits = [_examples([part for part in parts if part.split == split]) for split in ("train", *_SPLIT_WORDS)]
    present = [examples for examples in splits if examples is not None]
    if not present:
        raise DataError(source, "it holds no CIFAR batches, idx files, named NumPy arrays or CSV files")
    if len(layouts := {(part.inputs.shape[1:], part.column_names) for part in parts if part.inputs is not None}) > 1:
        listed = " and ".join(sorted(str(columns or shape) for shape, columns in layouts))
        raise DataError(source, f"the inputs in its files do not match: {listed}")
    if len(targets := {part.target_name.casefold(): part for part in parts if part.target_name}) > 1:
        listed = " and ".join(f"{part.target_name!r} in {part.file.name}" for part in targets.values())
        raise DataError(source, f"its files have different targets: {listed}. Name the column with --target")
    return Dataset(
        source,
        train=present[0],
        test=present[1] if present[1:] else None,
        class_names=max((part.class_names for part in parts), key=len),
        column_names=max(part.column_names for part in parts),
    )


def _examples(parts: Sequence[Part]) -> Examples | None:
    parts = sorted(parts, key=lambda part: part.file.name)  # a folder and its archive list files in other orders
    inputs = _joined([(part, part.inputs) for part in parts if part.inputs is not None])
    targets = _joined([(part, part.targets) for part in parts if part.targets is not None])
    if inputs is None and targets is None:
        return None
    sources = " and ".join(part.file.source for part in parts if not part.class_names)
    if inputs is None or targets is None:
        missing = "inputs" if inputs is None else "labels"
        raise DataError(sources, f"the {missing} that go with it are missing. Name a folder or archive that has both")
    if len(inputs) != len(targets):
        raise DataError(sources, f"there are {len(inputs)} inputs but {len(targets)} labels")
    if not inputs.size:
        raise DataError(sources, "there are no examples")
    return Examples(inputs, targets)


def _joined(arrays: Sequence[tuple[Part, np.ndarray]]) -> np.ndarray | None:
    if not arrays:
        return None
    (first, first_array), *others = arrays
    if first.is_batch and len({part.file.name for part, _ in arrays}) == len(arrays):
        return np.concatenate([array for _, array in arrays])
    for part, array in others:
        if not np.array_equal(array, first_array):  # a file often lies beside its gzipped self
            raise DataError(part.file.source, f"{first.file.source} is also {first.split} data. Keep one of them there")
    return first_array
