"""Restores tf.contrib.eager.Iterator."""

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops.iterator_ops import OwnedIterator

from tf1compat.legacy.contrib.eager.checks import require_eager

__all__ = ["Iterator"]


class Iterator(OwnedIterator):
    """A Python iterator over a dataset."""

    def __init__(self, dataset: tf.data.Dataset) -> None:
        require_eager("tfe.Iterator", "Dataset.make_one_shot_iterator")
        super().__init__(dataset)
