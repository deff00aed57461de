"""Shapes as standalone Keras passes them: a tuple of ints and Nones, or a list of such tuples."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend as tf_backend

from tf1compat.legacy.keras.standalone import backend


def shapes_of(tensors: Any) -> Any:
    if isinstance(tensors, list | tuple):
        return single([backend.int_shape(tensor) for tensor in tf.nest.flatten(tensors)])
    return backend.int_shape(tensors)


def as_tuples(shapes: Any) -> Any:
    """Converts the `TensorShape`s of tf-keras, and shapes written as lists."""
    if isinstance(shapes, tf.TensorShape):
        return None if shapes.rank is None else tuple(shapes.as_list())
    if not isinstance(shapes, list | tuple):
        return shapes
    if any(isinstance(each, list | tuple | tf.TensorShape) for each in shapes):
        return [as_tuples(each) for each in shapes]
    return tuple(map(tf.dimension_value, shapes))


def single(things: Any) -> Any:
    """The only item of a list; anything else as it is."""
    return things[0] if isinstance(things, list) and len(things) == 1 else things


def label(tensor: Any, declared: Any = None) -> None:
    """Sets `_keras_shape` to what TensorFlow inferred, completed by what the layer has `declared` where they agree."""
    is_static = isinstance(declared, tuple) and not any(map(tf.is_tensor, declared))
    if is_static and isinstance(tensor, tf.Tensor):
        shape = tf.TensorShape([None if size is None or size < 0 else int(size) for size in declared])
        if tensor.shape.is_compatible_with(shape):
            tensor.set_shape(shape)
    tensor._keras_shape = tf_backend.int_shape(tensor)
