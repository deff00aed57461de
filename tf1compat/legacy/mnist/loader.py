"""`input_data.read_data_sets`: finds or fetches MNIST's four files, and splits them."""

import os
from typing import IO, Any
from urllib.parse import urlsplit

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat import idx
from tf1compat.legacy.mnist.batches import DataSet, Datasets
from tf1compat.legacy.mnist.download import DownloadError, absolute, download

__all__ = [
    "DEFAULT_SOURCE_URL",
    "dense_to_one_hot",
    "extract_images",
    "extract_labels",
    "load_mnist",
    "read_data_sets",
]

DEFAULT_SOURCE_URL = "https://storage.googleapis.com/cvdf-datasets/mnist/"
MIRRORS = (DEFAULT_SOURCE_URL, "https://ossci-datasets.s3.amazonaws.com/mnist/")

# MNIST's first home, which no longer serves the files.
_RETIRED_HOST = "yann.lecun.com"
_FILES = {
    "train-images-idx3-ubyte.gz": idx.read_images,
    "train-labels-idx1-ubyte.gz": idx.read_labels,
    "t10k-images-idx3-ubyte.gz": idx.read_images,
    "t10k-labels-idx1-ubyte.gz": idx.read_labels,
}


def read_data_sets(
    train_dir: str,
    fake_data: bool = False,
    one_hot: bool = False,
    dtype: Any = tf.float32,
    reshape: bool = True,
    validation_size: int = 5000,
    seed: int | None = None,
    source_url: str = DEFAULT_SOURCE_URL,
) -> Datasets:
    """The train, validation and test splits of the files in `train_dir`. Files that are not there are fetched."""
    if fake_data:
        return Datasets(*(DataSet([], [], True, one_hot, dtype, seed=seed) for _ in Datasets._fields))
    paths = _find_or_download(train_dir, source_url)
    images, labels = _read_examples(paths[0], paths[1], one_hot)
    if not 0 <= validation_size <= len(images):
        raise ValueError(f"validation_size is {validation_size}, but {paths[0]} has {len(images)} images.")
    splits = (
        (images[validation_size:], labels[validation_size:]),
        (images[:validation_size], labels[:validation_size]),
        _read_examples(paths[2], paths[3], one_hot),
    )
    return Datasets(*(DataSet(*split, dtype=dtype, reshape=reshape, seed=seed) for split in splits))


def load_mnist(train_dir: str = "MNIST-data") -> Datasets:
    return read_data_sets(train_dir)


def extract_images(f: IO[bytes]) -> np.ndarray:
    """The images of an open idx file, as uint8 of shape (count, rows, columns, 1)."""
    _announce(f.name)
    return idx.read_images(f)[..., np.newaxis]


def extract_labels(f: IO[bytes], one_hot: bool = False, num_classes: int = 10) -> np.ndarray:
    """The labels of an open idx file."""
    _announce(f.name)
    labels = idx.read_labels(f)
    return dense_to_one_hot(labels, num_classes) if one_hot else labels


def dense_to_one_hot(labels_dense: np.ndarray, num_classes: int) -> np.ndarray:
    """One float64 row for each label."""
    if labels_dense.size and labels_dense.max() >= num_classes:
        raise IndexError(f"The label {labels_dense.max()} does not fit a one-hot row of {num_classes} classes.")
    rows = np.zeros((len(labels_dense), num_classes))
    rows[np.arange(len(rows)), labels_dense.ravel()] = 1
    return rows


def _announce(name: str) -> None:
    # TensorFlow 1 printed this to stdout, so it belongs to the script's output.
    print("Extracting", name)


def _read_examples(images_path: str, labels_path: str, one_hot: bool) -> tuple[np.ndarray, np.ndarray]:
    _announce(images_path)
    _announce(labels_path)
    with tf.gfile.GFile(images_path, "rb") as images_file, tf.gfile.GFile(labels_path, "rb") as labels_file:
        images, labels = idx.read_examples(images_file, labels_file)
    return images[..., np.newaxis], dense_to_one_hot(labels, 10) if one_hot else labels


def _find_or_download(folder: str, source_url: str) -> list[str]:
    """The paths of `_FILES`, after fetching those that `folder` lacks."""
    wants_mnist = not source_url or source_url == DEFAULT_SOURCE_URL or urlsplit(source_url).hostname == _RETIRED_HOST
    sources = MIRRORS if wants_mnist else (source_url,)
    absent = [name for name in _FILES if not _is_file(_locate(folder, name))]
    for fetched, name in enumerate(absent):
        try:
            download([source + name for source in sources], os.path.join(folder, name), check=_FILES[name])
        except DownloadError as error:
            needed = "".join(f"\n  {name}" for name in absent[fetched:])
            raise DownloadError(
                f"{error}\nGet these files from {sources[0]} or any other copy, and put them in "
                f"{absolute(os.fspath(folder))}:{needed}"
            ) from None
    return [_locate(folder, name) for name in _FILES]


def _locate(folder: str, name: str) -> str:
    """Browsers and archive tools unpack the files, under either of two names."""
    unpacked = name.removesuffix(".gz")
    candidates = [os.path.join(folder, each) for each in (name, unpacked, unpacked.replace("-idx", ".idx"))]
    return next(filter(_is_file, candidates), candidates[0])


def _is_file(path: str) -> bool:
    return tf.gfile.Exists(path) and not tf.gfile.IsDirectory(path)
