"""Loads the data that the settings name, and checks and shapes it for their model."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from tf1compat.errors import DataError
from tf1compat.messages import say
from tf1compat.training.data import bundled, loading, tables
from tf1compat.training.data.dataset import Dataset, Examples, shuffled_rows
from tf1compat.training.settings import Settings

MAX_CLASSES = 10_000
# Of one example. The first dense layer's weights, and the linear model's covariance matrix, grow with them.
MAX_VALUES = {"linear": 5_000, "mlp": 256 * 256 * 4, "cnn": 256 * 256 * 4}
_HELD_OUT_SHARE = 0.2
_CHANNEL_COUNTS = (1, 3, 4)


def data_for(settings: Settings) -> Dataset:
    is_linear = settings.model == "linear"
    if settings.data is None:
        data = bundled.noisy_line() if is_linear else bundled.digits()
    else:
        columns = tables.Columns(settings.target, settings.features, allows_text_target=not is_linear)
        data = loading.load(Path(settings.data), columns)
    data = for_regression(data) if is_linear else for_classification(data)
    if (values := math.prod(data.shape)) > (limit := MAX_VALUES[settings.model]):
        raise DataError(data.source, f"an example has {values:,} values, and {settings.model} takes at most {limit:,}")
    if settings.model == "cnn" and len(data.shape) != 3:
        raise DataError(data.source, f"the cnn needs images, not rows of {values} numbers. Try --model=mlp")
    return data


def for_regression(data: Dataset) -> Dataset:
    """Rows of numbers, each with one number to predict. Nothing is held out: a fit should use every row."""
    splits = []
    for split in data.splits():
        _check_numbers(split.inputs, "inputs", data.source)
        _check_numbers(split.targets, "targets", data.source)
        if split.inputs.ndim > 2 or split.targets.size != len(split):
            raise DataError(data.source, "the linear model needs rows of numbers with one target each, not images")
        splits.append(Examples(split.inputs.reshape(len(split), -1), split.targets.ravel()))
    return replace(data, train=splits[0], test=splits[1] if splits[1:] else None)


def for_classification(data: Dataset) -> Dataset:
    """Numbers the classes from 0, and holds out test examples if the data has none."""
    labels = [_labels(split.targets, data.source) for split in data.splits()]
    if len({each.dtype.kind in "TU" for each in labels}) > 1:
        labels = [each.astype(np.dtypes.StringDType()) for each in labels]
    classes, numbers = np.unique(np.concatenate(labels), return_inverse=True)
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise DataError(data.source, f"a classifier needs 2 to {MAX_CLASSES} classes, and it has {len(classes)}")
    splits = []
    for split, targets in zip(data.splits(), np.split(numbers, [len(data.train)]), strict=False):
        _check_numbers(split.inputs, "inputs", data.source)
        splits.append(Examples(_rows_or_images(split.inputs, data.source), targets))
    train, test = splits if data.test is not None else _hold_out(splits[0])
    names = _class_names(classes.tolist(), data.class_names)
    _note_similar(names)
    return replace(data, train=train, test=test, class_names=names)


def _check_numbers(array: np.ndarray, what: str, source: str) -> None:
    if array.dtype.kind not in "biuf":
        raise DataError(source, f"its {what} are not real numbers, but values such as {array.flat[0].item()!r}")
    if array.dtype.kind == "f" and not (finite := np.isfinite(array).reshape(len(array), -1).all(axis=1)).all():
        raise DataError(source, f"its {what} have NaN or infinity, first in example {finite.argmin() + 1}")


def _labels(targets: np.ndarray, source: str) -> np.ndarray:
    if targets.dtype.kind in "STU" and targets.size == len(targets):
        return (np.char.decode(targets, errors="replace") if targets.dtype.kind == "S" else targets).ravel()
    _check_numbers(targets, "labels", source)
    if targets.size != len(targets):
        if targets.ndim == 2 and np.isin(targets, (0, 1)).all() and (targets.sum(axis=1) == 1).all():
            return targets.argmax(axis=1)
        raise DataError(source, f"its labels have the shape {targets.shape}, and are not one-hot rows")
    if targets.dtype.kind == "f" and (fractions := targets[targets != np.round(targets)]).size:
        advice = "To predict numbers, use --model=linear; to choose a CSV column, --target"
        raise DataError(source, f"the label {fractions[0]:g} is not a class. {advice}")
    return targets.ravel()


def _class_names(classes: list[float | str], given: tuple[str, ...]) -> tuple[str, ...]:
    def name(label: float | str) -> str:
        if isinstance(label, str):
            return label
        return given[int(label)] if 0 <= label < len(given) else str(int(label))

    return tuple(map(name, classes))


def _note_similar(names: tuple[str, ...]) -> None:
    first_spellings: dict[str, str] = {}
    for name in names:
        first = first_spellings.setdefault(name.casefold().rstrip("."), name)
        if first != name and len(name) > 1:
            say(f"{first!r} and {name!r} are spelled differently, so they count as two classes")
            return


def _rows_or_images(inputs: np.ndarray, source: str) -> np.ndarray:
    if inputs.ndim > 4:
        raise DataError(source, f"its inputs have the shape {inputs.shape}, which is neither rows nor images")
    if inputs.ndim in (1, 3):
        return inputs[..., np.newaxis]
    has_channels_first = inputs.ndim == 4 and inputs.shape[1] in _CHANNEL_COUNTS and inputs.shape[3] > 4
    return inputs.transpose(0, 2, 3, 1) if has_channels_first else inputs


def _hold_out(examples: Examples) -> tuple[Examples, Examples]:
    rows = shuffled_rows(len(examples))
    count = max(1, round(len(rows) * _HELD_OUT_SHARE))
    return examples[rows[count:]], examples[rows[:count]]
