"""One split of MNIST, served in batches."""

from collections import namedtuple
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

__all__ = ["DataSet", "Datasets"]

Datasets = namedtuple("Datasets", ["train", "validation", "test"])

_FAKE_EXAMPLES = 10_000
_FAKE_IMAGE = [1] * 784
_FAKE_ONE_HOT_LABEL = [1] + [0] * 9


class DataSet:
    """Images and labels, shuffled by NumPy's global generator, which making a DataSet seeds anew.

    Scripts assign to the attributes with an underscore to cut or replace the data, so those keep their old names.
    """

    def __init__(
        self,
        images: Any,
        labels: Any,
        fake_data: bool = False,
        one_hot: bool = False,
        dtype: Any = tf.float32,
        reshape: bool = True,
        seed: int | None = None,
    ) -> None:
        graph_seed, own_seed = tf.get_seed(seed)
        np.random.seed(graph_seed if seed is None else own_seed)
        dtype = tf.as_dtype(dtype).base_dtype
        if dtype not in (tf.uint8, tf.float32):
            raise TypeError(f"Images can be uint8 or float32, not {dtype.name}.")
        self.one_hot = one_hot
        self._images = images if fake_data else _prepared(images, labels, dtype, reshape)
        self._labels = labels
        self._num_examples = _FAKE_EXAMPLES if fake_data else len(images)
        self._epochs_completed = 0
        self._index_in_epoch = 0

    @property
    def images(self) -> Any:
        return self._images

    @property
    def labels(self) -> Any:
        return self._labels

    @property
    def num_examples(self) -> int:
        return self._num_examples

    @property
    def epochs_completed(self) -> int:
        return self._epochs_completed

    def next_batch(self, batch_size: int, fake_data: bool = False, shuffle: bool = True) -> tuple[Any, Any]:
        """The next images and labels. A batch that crosses the end of an epoch is filled from the next one."""
        if fake_data:
            return [_FAKE_IMAGE] * batch_size, [_FAKE_ONE_HOT_LABEL if self.one_hot else 0] * batch_size
        if shuffle and self._epochs_completed == self._index_in_epoch == 0:
            self._shuffle()
        left = self._num_examples - self._index_in_epoch
        if batch_size <= left:
            return self._take(batch_size)
        last_images, last_labels = self._take(left)
        self._epochs_completed += 1
        self._index_in_epoch = 0
        if shuffle:
            self._shuffle()
        first_images, first_labels = self._take(batch_size - left)
        return np.concatenate([last_images, first_images]), np.concatenate([last_labels, first_labels])

    def _take(self, count: int) -> tuple[Any, Any]:
        rows = slice(self._index_in_epoch, self._index_in_epoch + count)
        self._index_in_epoch = rows.stop
        return self._images[rows], self._labels[rows]

    def _shuffle(self) -> None:
        order = np.random.permutation(self._num_examples)
        self._images, self._labels = self.images[order], self.labels[order]


def _prepared(images: np.ndarray, labels: np.ndarray, dtype: tf.DType, flatten: bool) -> np.ndarray:
    if len(images) != len(labels):
        raise AssertionError(f"There are {len(images)} images but {len(labels)} labels.")
    if flatten:
        if images.shape[3] != 1:
            raise AssertionError(f"reshape=True needs images of one channel, not of shape {images.shape}.")
        images = images.reshape(len(images), images.shape[1] * images.shape[2])
    if dtype == tf.float32:
        images = images.astype(np.float32)
        images *= 1 / 255
    return images
