"""Restores CategoricalVocabulary and CategoricalProcessor of tf.contrib.learn.preprocessing.

The attributes keep their names from 1.15, because pickles hold them and scripts read them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

__all__ = ["CategoricalProcessor", "CategoricalVocabulary"]


class CategoricalVocabulary:
    """Gives each category an id, from 1 in the order first seen. Once frozen, it gives 0 to a new category."""

    def __init__(self, unknown_token: Hashable = "<UNK>", support_reverse: bool = True) -> None:
        self._unknown_token = unknown_token
        self._support_reverse = support_reverse
        self._freeze = False
        self._freq: dict[Any, int] = defaultdict(int)
        self._assign_ids([])

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Hashable) -> int:
        if category not in self._mapping and not self._freeze:
            self._mapping[category] = len(self._mapping)
            if self._support_reverse:
                self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Hashable, count: int = 1) -> None:
        """Counts occurrences of a category."""
        if self.get(category):
            self._freq[category] = self._freq.get(category, 0) + count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keeps the categories whose counts lie strictly between the two, and numbers them from the commonest."""
        ceiling = max_frequency if max_frequency > 0 else float("inf")
        kept = [category for category, count in self._freq.items() if min_frequency < count < ceiling]
        kept.sort(key=lambda category: (-self._freq[category], isinstance(category, str), category))
        self._freq = {category: self._freq[category] for category in kept}
        self._assign_ids(kept)

    def reverse(self, class_id: int) -> Any:
        if not self._support_reverse:
            raise ValueError("This vocabulary was made with support_reverse=False, so it cannot look up a number.")
        return self._reverse_mapping[class_id]

    def _assign_ids(self, categories: list[Any]) -> None:
        in_order = [self._unknown_token, *categories]
        self._mapping = {category: number for number, category in enumerate(in_order)}
        if self._support_reverse:
            self._reverse_mapping = in_order


def fill_and_freeze(vocabulary: CategoricalVocabulary, categories: Iterable[Any], min_frequency: int) -> None:
    """Trimming also renumbers by frequency, so it is skipped without a threshold."""
    # One call for each occurrence, which is what a script's own subclass of the vocabulary expects.
    for category in categories:
        vocabulary.add(category)
    if min_frequency > 0:
        vocabulary.trim(min_frequency)
    vocabulary.freeze()


class CategoricalProcessor:
    """Turns rows of categories into rows of numbers, with a vocabulary for each column or one for all. NaN is 0."""

    def __init__(
        self, min_frequency: int = 0, share: bool = False, vocabularies: Sequence[CategoricalVocabulary] | None = None
    ) -> None:
        self.min_frequency = min_frequency
        self.share = share
        self.vocabularies_ = vocabularies

    def freeze(self, freeze: bool = True) -> None:
        for vocabulary in self.vocabularies_ or ():
            vocabulary.freeze(freeze)

    def fit(self, x: Any, unused_y: Any = None) -> "CategoricalProcessor":
        for row in _rows(x):
            if self.vocabularies_ is None:
                shared = CategoricalVocabulary()
                self.vocabularies_ = [shared if self.share else CategoricalVocabulary() for _ in row]
            for column, value in enumerate(row):
                if not _is_nan(value):
                    self.vocabularies_[column].add(value)
        if self.min_frequency > 0:
            for vocabulary in self.vocabularies_ or ():
                vocabulary.trim(self.min_frequency)
        self.freeze()
        return self

    def transform(self, x: Any) -> Iterator[np.ndarray]:
        if self.vocabularies_ is None:
            raise TypeError("This CategoricalProcessor has no vocabularies yet: call fit first.")
        self.freeze()
        for row in _rows(x):
            yield np.array([self.vocabularies_[column].get(value) for column, value in enumerate(row)], np.int64)

    def fit_transform(self, x: Any, unused_y: Any = None) -> Iterator[np.ndarray]:
        return self.fit(x).transform(x)


def _rows(table: Any) -> Iterable[Any]:
    """Iterating over a pandas DataFrame would give its column names."""
    return table.to_numpy() if hasattr(table, "to_numpy") else table


def _is_nan(value: Any) -> bool:
    return isinstance(value, float | np.floating) and bool(np.isnan(value))
