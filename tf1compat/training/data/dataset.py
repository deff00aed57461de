"""Examples in memory."""

import zlib
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Examples:
    """Inputs keep the type that they were stored in, so images take a byte a value."""

    inputs: np.ndarray
    targets: np.ndarray

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, rows: slice | np.ndarray) -> "Examples":
        return Examples(self.inputs[rows], self.targets[rows])

    def spread(self, limit: int) -> "Examples":
        """At most `limit` examples, from all over: files are often sorted by class."""
        return self if len(self) <= limit else self[np.sort(shuffled_rows(len(self))[:limit])]


@dataclass(frozen=True)
class Dataset:
    source: str
    train: Examples
    test: Examples | None = None
    class_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()
    is_well_scaled: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one input: (columns,) or (height, width, channels)."""
        return self.train.inputs.shape[1:]

    def splits(self) -> list[Examples]:
        return [self.train] if self.test is None else [self.train, self.test]

    def describe(self) -> str:
        counts = f"{len(self.train)} training" + (f" and {len(self.test)} test" if self.test else "")
        classes = f" in {len(self.class_names)} classes" if self.class_names else ""
        return f"{self.source}: {counts} examples of the shape {'x'.join(map(str, self.shape))}{classes}"

    def checksum(self) -> int:
        total = 0
        for split in self.splits():
            for array in (split.inputs, split.targets):
                total = zlib.crc32(np.ascontiguousarray(array).data, total)
        return total


def shuffled_rows(count: int) -> np.ndarray:
    # Not the run's seed: runs that are compared must be tested on the same examples.
    return np.random.RandomState(0).permutation(count)
