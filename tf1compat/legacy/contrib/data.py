"""Restores the transformations of tf.contrib.data that tf.data dropped or renamed."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.data.util import nest

from tf1compat.legacy.contrib.seeds.counting import unmeasured

__all__ = [
    "assert_element_shape",
    "batch_and_drop_remainder",
    "padded_batch_and_drop_remainder",
    "read_batch_features",
    "reduce_dataset",
    "sliding_window_batch",
    "sloppy_interleave",
]

_Transformation = Callable[[tf.data.Dataset], tf.data.Dataset]


def batch_and_drop_remainder(batch_size: Any) -> _Transformation:
    return lambda dataset: dataset.batch(batch_size, drop_remainder=True)


def padded_batch_and_drop_remainder(batch_size: Any, padded_shapes: Any, padding_values: Any = None) -> _Transformation:
    return lambda dataset: dataset.padded_batch(batch_size, padded_shapes, padding_values, drop_remainder=True)


def sloppy_interleave(map_func: Callable[..., Any], cycle_length: int, block_length: int = 1) -> _Transformation:
    return tf.data.experimental.parallel_interleave(map_func, cycle_length, block_length, sloppy=True)


def sliding_window_batch(
    window_size: Any, stride: Any = None, window_shift: Any = None, window_stride: Any = 1
) -> _Transformation:
    """Stacks every full window. `stride` is the older name of `window_shift`."""
    if stride is not None and window_shift is not None:
        raise ValueError("stride is the older name of window_shift: give only one of them.")
    unmeasured()
    shift = next(each for each in (window_shift, stride, 1) if each is not None)

    def stack(*windows: Any) -> tf.data.Dataset:
        return tf.data.Dataset.zip(_element(windows)).batch(window_size, drop_remainder=True)

    return lambda dataset: dataset.window(window_size, shift, window_stride).flat_map(stack)


def assert_element_shape(expected_shapes: Any) -> _Transformation:
    """Gives the elements these static shapes, and fails on one that does not have them."""

    def check(*parts: Any) -> Any:
        element = _element(parts)
        return nest.map_structure_up_to(element, tf.ensure_shape, element, expected_shapes)

    return lambda dataset: dataset.map(check)


def reduce_dataset(dataset: tf.data.Dataset, reducer: tf.data.experimental.Reducer) -> Any:
    """The last state. As in TensorFlow 1.15, the reducer's `finalize_func` is not applied."""
    return dataset.reduce(reducer.init_func(tf.constant(0, tf.int64)), reducer.reduce_func)


def read_batch_features(
    file_pattern: Any,
    batch_size: int,
    features: Any,
    reader: Any = tf.data.TFRecordDataset,
    reader_args: Any = None,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    capacity: int = 10000,
) -> dict[str, Any]:
    """The tensors of the next batch of parsed Examples."""
    dataset = tf.data.experimental.make_batched_features_dataset(
        file_pattern,
        batch_size,
        features,
        reader,
        reader_args=reader_args,
        num_epochs=num_epochs,
        shuffle=randomize_input,
        shuffle_buffer_size=capacity,
    )
    return tf.data.make_one_shot_iterator(dataset).get_next()


def _element(arguments: tuple[Any, ...]) -> Any:
    """The dataset element, from the arguments into which `Dataset.map` unpacked it."""
    return arguments[0] if len(arguments) == 1 else arguments
