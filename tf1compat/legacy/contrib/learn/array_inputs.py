"""Turns the `x` and `y` arrays of tf.contrib.learn into input functions, and infers feature columns from them."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.contrib.layers.feature_column.numeric import infer_real_valued_columns

__all__ = ["infer_real_valued_columns_from_input", "infer_real_valued_columns_from_input_fn"]

InputFn = Callable[[], Any]
# TensorFlow 1 always shuffled with this seed.
_SHUFFLE_SEED = 42


def choose_input(x: Any, y: Any, input_fn: InputFn | None, batch_size: int | None, training: bool) -> InputFn:
    """`input_fn` if given, or else one that reads `x` and `y`: shuffled without end in training, otherwise once."""
    if (x is None) == (input_fn is None) or (input_fn and (y is not None or batch_size is not None)):
        raise ValueError("Give either input_fn, or x with y and batch_size.")
    if input_fn:
        return input_fn
    data = _as_arrays(x) if y is None else (_as_arrays(x), _as_arrays(y))
    lengths = {len(array) for array in tf.nest.flatten(data)}
    if len(lengths) != 1 or 0 in lengths:
        raise ValueError(f"x and y must have examples, and equally many. They have {sorted(lengths)}.")
    (count,) = lengths

    def batches() -> Iterator[Any]:
        for rows in _row_indices_by_batch(count, batch_size if batch_size and batch_size > 0 else count, training):
            yield tf.nest.map_structure(operator.itemgetter(rows), data)

    signature = tf.nest.map_structure(lambda array: tf.TensorSpec((None, *array.shape[1:]), _dtype(array)), data)
    return lambda: tf.data.Dataset.from_generator(batches, output_signature=signature)


def infer_real_valued_columns_from_input(x: Any) -> list[Any]:
    """A numeric column for the array, or for each array of a dict."""
    return infer_real_valued_columns_from_input_fn(choose_input(x, None, None, None, training=False))


def infer_real_valued_columns_from_input_fn(input_fn: InputFn) -> list[Any]:
    with tf.Graph().as_default():
        inputs = input_fn()
        if isinstance(inputs, tf.compat.v2.data.Dataset):
            inputs = tf.data.make_initializable_iterator(inputs).get_next()
        return infer_real_valued_columns(inputs[0] if isinstance(inputs, tuple | list) else inputs)


def _as_arrays(values: Any) -> Any:
    if isinstance(values, dict):
        return {key: _as_arrays(value) for key, value in values.items()}
    if tf.is_tensor(values):
        raise ValueError("x and y take arrays. To give tensors, return them from input_fn.")
    if isinstance(values, Iterator):
        raise NotRestoredError("tf1compat does not restore iterators as x and y. Use arrays, or an input_fn.")
    return np.asarray(values)


def _dtype(array: np.ndarray) -> tf.DType:
    return tf.string if array.dtype.kind in "OSU" else tf.as_dtype(array.dtype)


def _row_indices_by_batch(count: int, size: int, training: bool) -> Iterator[np.ndarray]:
    generator = np.random.RandomState(_SHUFFLE_SEED)
    while True:
        order = generator.permutation(count) if training else np.arange(count)
        yield from np.split(order, range(size, count, size))
        if not training:
            return
