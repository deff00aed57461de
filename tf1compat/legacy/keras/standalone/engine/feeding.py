"""Checks the data given to a model, and cuts it into batches."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src.engine import training_utils_v1
from tf_keras.src.utils import data_utils

from tf1compat.legacy.keras.standalone import losses
from tf1compat.legacy.keras.standalone.engine.objectives import Objective, per_output

# The values to feed, and how many samples they hold.
Batch = tuple[list[Any], int]


def input_values(x: Any, names: list[str], shapes: list[Any], kind: str = "input") -> list[Any]:
    """One checked array or tensor for each name, from a list, a dict or a single value."""
    if isinstance(x, dict):
        x = {name: _from_pandas(value) for name, value in x.items()}
    else:
        x = [_from_pandas(value) for value in x] if isinstance(x, list) else _from_pandas(x)
    if x is None or (isinstance(x, list) and not x):
        return [None] * len(names)
    is_one_nested_list = len(names) == 1 and isinstance(x, list) and len(x) > 1 and not hasattr(x[0], "shape")
    values = training_utils_v1.standardize_input_data(
        np.asarray(x) if is_one_nested_list else x, names, None, False, kind
    )
    for name, value, shape in zip(names, values, shapes, strict=True):
        if shape is None or tf.is_tensor(value):
            continue
        sizes = zip(shape[1:], value.shape[1:], strict=False)
        if len(shape) != len(value.shape) or any(wanted and wanted != size for wanted, size in sizes):
            raise ValueError(f"The {kind} {name} has the shape {shape}, but got an array of shape {value.shape}.")
    return values


def _from_pandas(value: Any) -> Any:
    return value.to_numpy() if hasattr(value, "to_numpy") else value


def target_values(y: Any, objectives: list[Objective], sample_weight: Any, class_weight: Any) -> list[Any]:
    """The targets, and then their sample weights. None stands for weights of one."""
    names = [objective.name for objective in objectives]
    targets = input_values(y, names, [_target_shape(objective) for objective in objectives], "target")
    weights = []
    for objective, target, by_sample, by_class in zip(
        objectives, targets, _per_target(sample_weight, names), _per_target(class_weight, names), strict=True
    ):
        if by_sample is not None:
            by_sample, by_class = by_sample if tf.is_tensor(by_sample) else np.asarray(by_sample), None
        if objective.loss is losses.categorical_crossentropy and target is not None and target.shape[-1] == 1:
            raise ValueError(
                f"categorical_crossentropy needs one-hot targets, but those for {objective.name} have the shape "
                f"{target.shape}. Use keras.utils.to_categorical, or sparse_categorical_crossentropy."
            )
        is_weighted = by_sample is not None or isinstance(by_class, dict)
        mode = objective.sample_weight_mode
        weights.append(
            training_utils_v1.standardize_weights(target, by_sample, by_class, mode) if is_weighted else None
        )
    return targets + weights


def _per_target(weights: Any, names: list[str]) -> list[Any]:
    """The weights for each output. With a single output, a dict may hold class weights, and a list sample weights."""
    if isinstance(weights, dict) and (len(names) != 1 or names[0] in weights):
        return [weights.get(name) for name in names]
    if len(names) == 1 and not (isinstance(weights, list) and len(weights) <= 1):
        return [weights]
    return per_output(None if isinstance(weights, list) and not weights else weights, names, "The list of weights")


def _target_shape(objective: Objective) -> tuple[int | None, ...] | None:
    """None for a loss of the script's own, whose targets may have any shape."""
    shape = objective.output._keras_shape
    if objective.has_sparse_labels:
        return (None,) * len(shape)
    return shape if getattr(objective.loss, "__module__", "").startswith(("tf1compat.", "tf_keras.")) else None


def sample_count(values: Sequence[Any]) -> int | None:
    """None if there is no array among the values, but only tensors."""
    counts = {value.shape[0] for value in values if value is not None and not tf.is_tensor(value)}
    if len(counts) > 1:
        raise ValueError(f"Inputs, targets and weights must have the same number of samples, not {sorted(counts)}.")
    return counts.pop() if counts else None


def select(values: Sequence[Any], samples: Any) -> list[Any]:
    return [None if value is None else value[samples] for value in values]


class ArrayBatches:
    """The batches of one pass over arrays. Each pass shuffles the order that the last one left."""

    def __init__(self, values: list[Any], batch_size: int | None, steps: int | None, shuffle: Any = False) -> None:
        self._values = [value.tocsr() if hasattr(value, "tocsr") else value for value in values]
        self._shuffle = shuffle
        self.steps = steps
        if steps is not None and batch_size is not None:
            raise ValueError("Give a batch_size or a number of steps, not both.")
        self.batch_size = None if steps else batch_size or 32
        self.samples = None if steps else sample_count(values)
        if steps is None and (self.samples is None or any(map(tf.is_tensor, values))):
            raise ValueError("A model that is fed from tensors needs steps_per_epoch, validation_steps or steps.")
        self._order = np.arange(self.samples or 0)

    def __iter__(self) -> Iterator[Batch]:
        if self.batch_size is None:
            yield from itertools.repeat((self._values, 1), self.steps or 0)
            return
        if self._shuffle == "batch":
            self._order = training_utils_v1.batch_shuffle(self._order, self.batch_size)
        elif self._shuffle:
            np.random.shuffle(self._order)
        for start in range(0, len(self._order), self.batch_size):
            samples = self._order[start : start + self.batch_size]
            yield select(self._values, samples), len(samples)


def is_generator(data: Any) -> bool:
    return isinstance(data, data_utils.Sequence) or hasattr(data, "__next__") or hasattr(data, "next")


def step_count(generator: Any, steps: Any, argument: str) -> int:
    if steps is None and not isinstance(generator, data_utils.Sequence):
        raise ValueError(f"{argument} is needed, since only a keras.utils.Sequence knows its length.")
    return len(generator) if steps is None else int(np.ceil(steps))


@contextlib.contextmanager
def prefetching(
    generator: Any, max_queue_size: int, workers: int, use_multiprocessing: bool, shuffle: bool = False
) -> Iterator[Iterator[Any]]:
    """The items of a generator, or those of a Sequence over and over."""
    is_sequence = isinstance(generator, data_utils.Sequence)
    if workers == 0:
        yield data_utils.iter_sequence_infinite(generator) if is_sequence else generator
        return
    if is_sequence:
        enqueuer = data_utils.OrderedEnqueuer(generator, use_multiprocessing, shuffle)
    else:
        enqueuer = data_utils.GeneratorEnqueuer(generator, use_multiprocessing)
    enqueuer.start(workers, max_queue_size)
    try:
        yield enqueuer.get()
    finally:
        enqueuer.stop()


def unpack(item: Any) -> tuple[Any, Any, Any]:
    """Inputs, targets and sample weights."""
    if not isinstance(item, list | tuple) or len(item) not in (2, 3):
        raise ValueError(f"Expected (inputs, targets) or (inputs, targets, sample_weights), not {item!r:.200}.")
    return item[0], item[1], item[2] if len(item) == 3 else None
