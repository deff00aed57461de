"""Restores VocabularyProcessor and ByteProcessor of tf.contrib.learn.preprocessing, which turn text into ids."""

import io
import itertools
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.learn.vocabulary import CategoricalVocabulary, fill_and_freeze
from tf1compat.legacy.views import import_view

__all__ = ["TOKENIZER_RE", "ByteProcessor", "VocabularyProcessor", "tokenizer"]

# A token runs to the end of its word, unless it starts with an ASCII capital and one of these two endings follows.
# The rest of the word is then read as a new word. "Camel|Case" stops at the next capital.
_REST_OF_CAMEL_CASE_PART = "[a-z]+(?=[A-Z])"
# "HTTP|Server" stops before the next capitalized part, and "HTTP|2" where the ASCII letters end.
_REST_OF_ACRONYM = "[A-Z]+?(?=[A-Z][a-z]|[^A-Za-z]|$)"
_WHOLE_WORD = r"[-\w']+"
TOKENIZER_RE = re.compile(f"[A-Z](?:{_REST_OF_CAMEL_CASE_PART}|{_REST_OF_ACRONYM})|{_WHOLE_WORD}")


def tokenizer(iterator: Iterable[str]) -> Iterator[list[str]]:
    """Yields the list of tokens in each document."""
    yield from map(TOKENIZER_RE.findall, iterator)


class VocabularyProcessor:
    """Gives each document `max_document_length` word numbers, cut or padded with 0.

    `fit` keeps the words that occur more than `min_frequency` times.
    """

    def __init__(
        self,
        max_document_length: int,
        min_frequency: int = 0,
        vocabulary: CategoricalVocabulary | None = None,
        tokenizer_fn: Callable[[Iterable[str]], Iterable[Iterable[str]]] | None = None,
    ) -> None:
        self.max_document_length = max_document_length
        self.min_frequency = min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[str], unused_y: Any = None) -> "VocabularyProcessor":
        words = itertools.chain.from_iterable(self._tokenizer(raw_documents))
        fill_and_freeze(self.vocabulary_, words, self.min_frequency)
        return self

    def transform(self, raw_documents: Iterable[str]) -> Iterator[np.ndarray]:
        for words in self._tokenizer(raw_documents):
            row = np.zeros(self.max_document_length, np.int64)
            for position, word in zip(range(len(row)), words, strict=False):
                row[position] = self.vocabulary_.get(word)
            yield row

    def fit_transform(self, raw_documents: Iterable[str], unused_y: Any = None) -> Iterator[np.ndarray]:
        return self.fit(raw_documents).transform(raw_documents)

    def reverse(self, documents: Iterable[Iterable[int]]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, row)) for row in documents)

    def save(self, filename: str) -> None:
        # Pickled first, so that a tokenizer that cannot be pickled does not cost the earlier file.
        pickled = pickle.dumps(self)
        with tf.gfile.GFile(filename, "wb") as file:
            file.write(pickled)

    @classmethod
    def restore(cls, filename: str) -> "VocabularyProcessor":
        """Loads what `save` wrote, here or on TensorFlow 1. As with any pickle, loading runs the file's code."""
        with tf.gfile.GFile(filename, "rb") as file:
            return _OldNamesUnpickler(io.BytesIO(file.read()), encoding="utf-8").load()


class ByteProcessor:
    """Gives each document its first `max_document_length` bytes of UTF-8, padded with 0."""

    def __init__(self, max_document_length: int) -> None:
        self.max_document_length = max_document_length

    def fit(self, x: Any) -> None:
        """Bytes need no vocabulary."""

    def transform(self, x: Iterable[str | bytes]) -> Iterator[np.ndarray]:
        length = self.max_document_length
        return (np.array(list(tf.compat.as_bytes(document)[:length].ljust(length, b"\0")), np.uint8) for document in x)

    fit_transform = transform

    def reverse(self, x: Iterable[Iterable[int]]) -> Iterator[str]:
        return (np.asarray(row, np.uint8).tobytes().rstrip(b"\0").decode() for row in x)


class _OldNamesUnpickler(pickle.Unpickler):
    """Looks up `tensorflow.*` in the restored modules, because an import from inside tf1compat gets TensorFlow 2."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("tensorflow."):
            return getattr(import_view(module), name)
        return super().find_class(module, name)
