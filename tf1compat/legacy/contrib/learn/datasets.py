"""Restores tf.contrib.learn.datasets: the iris and MNIST data, and the loaders of CSV files."""

import csv
from collections import namedtuple
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.errors import NotRestoredError
from tf1compat.legacy import missing
from tf1compat.legacy.mnist.batches import Datasets
from tf1compat.legacy.mnist.loader import load_mnist

__all__ = [
    "DATASETS",
    "Dataset",
    "Datasets",
    "load_csv_with_header",
    "load_csv_without_header",
    "load_dataset",
    "load_iris",
]

Dataset = namedtuple("Dataset", ["data", "target"])

# TensorFlow shipped UCI's copy of Fisher's data, in which two rows have this value. scikit-learn has corrected them.
_UCI_IRIS_ROWS, _UCI_IRIS_VALUE = [34, 37], [4.9, 3.1, 1.5, 0.1]
_NOT_RESTORED = {"boston": "load_boston", "dbpedia": "text_datasets"}


def load_csv_with_header(filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1) -> Dataset:
    """Reads a CSV file whose first row starts with its numbers of examples and of features."""
    header, *rows = _read_rows(filename)
    if len(header) < 2 or not all(cell.strip().isdigit() for cell in header[:2]):
        raise ValueError(f"{filename} must start with its numbers of examples and features, not {','.join(header)!r}.")
    declared = (int(header[0]), int(header[1]))
    data, target = _features_and_targets(filename, rows, target_dtype, features_dtype, target_column)
    if len(data) > declared[0] or data.shape[1] != declared[1]:
        raise ValueError(f"{filename} declares the shape {declared}, but holds {data.shape}.")
    # If the file has fewer rows than its header says, TensorFlow 1 filled the rest with zeros.
    lacking = (0, declared[0] - len(data))
    return Dataset(np.pad(data, (lacking, (0, 0))), np.pad(target, lacking))


def load_csv_without_header(filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1) -> Dataset:
    return _features_and_targets(filename, _read_rows(filename), target_dtype, features_dtype, target_column)


def load_iris(data_path: str | None = None) -> Dataset:
    """Fisher's iris data, or the CSV file at `data_path`."""
    if data_path is not None:
        return load_csv_with_header(data_path, np.int64, np.float64)
    import sklearn.datasets

    data, target = sklearn.datasets.load_iris(return_X_y=True)
    data[_UCI_IRIS_ROWS] = _UCI_IRIS_VALUE
    return Dataset(data, target)


DATASETS: dict[str, Callable[[], Any]] = {"iris": load_iris, "mnist": load_mnist}


def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Any:
    """Loads one of `DATASETS`. The other arguments applied only to DBpedia, which is not restored."""
    if name in _NOT_RESTORED:
        raise NotRestoredError(missing.explain(f"tensorflow.contrib.learn.datasets.{_NOT_RESTORED[name]}"))
    if name not in DATASETS:
        raise ValueError(f"There is no data set {name!r}. Choose from: {', '.join(DATASETS)}")
    return DATASETS[name]()


def _read_rows(filename: str) -> list[list[str]]:
    with tf.gfile.GFile(filename) as file:
        rows = [row for row in csv.reader(file) if row]
    if not rows:
        raise ValueError(f"{filename} is empty.")
    return rows


def _features_and_targets(
    filename: str, rows: list[list[str]], target_dtype: Any, features_dtype: Any, column: int
) -> Dataset:
    widths = sorted({len(row) for row in rows})
    if len(widths) != 1:
        raise ValueError(f"{filename} must have examples, all of one length. Its lengths are {widths}.")
    targets = [row.pop(column) for row in rows]
    try:
        return Dataset(np.array(rows, features_dtype), np.array(targets, target_dtype))
    except ValueError as error:
        raise ValueError(f"{filename} has a cell of the wrong type: {error}") from None
