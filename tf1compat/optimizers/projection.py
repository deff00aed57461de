"""The two dot products from which SWATS works out what SGD rate would match Adam's coming step."""

import functools
import math
from collections.abc import Callable, Iterator

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.moments import Parameter, moved_towards
from tf1compat.optimizers.schedule import Scalars

# From this many values on, one compiled pass beats a dozen plain ops by enough to pay for compiling it.
_WORTH_COMPILING = 16_384
# In pieces of this many values, the pass keeps its intermediate result in the cache, and runs on all cores.
_PIECE = 2**18
_MAX_PIECES = 64


def dot_products(parameters: list[Parameter], scalars: Scalars) -> tuple[tf.Tensor, tf.Tensor]:
    """u·u and u·g for each variable, where u = m / (sqrt(v) + epsilon) once g is averaged in. Writes nothing."""

    @functools.cache
    def hyper(dtype: tf.DType) -> list[tf.Tensor]:
        return [tf.cast(value, dtype) for value in (scalars.beta1, scalars.beta2, scalars.epsilon)]

    pairs = []
    for variable, gradient, averages in parameters:
        settings = hyper(gradient.dtype)
        tensors = [gradient, *(variables.read(each) for each in averages if each is not None)]
        size = variable.shape.num_elements() or 0
        with variables.beside(variable):
            if size >= _WORTH_COMPILING and tf.test.is_built_with_xla():
                pair = tf.add_n([_compiled()(settings, *piece) for piece in _pieces(tensors, size)])
            else:
                u = _direction(settings, *tensors)
                pair = tf.stack([tf.reduce_sum(u * u), tf.reduce_sum(u * gradient)])
            pairs.append(tf.cast(pair, tf.float64))
    squares, alignments = tf.unstack(tf.stack(pairs), num=2, axis=1)
    return squares, alignments


def _direction(
    settings: list[tf.Tensor], g: tf.Tensor, m: tf.Tensor, v: tf.Tensor, v_max: tf.Tensor | None = None
) -> tf.Tensor:
    beta1, beta2, epsilon = settings
    v = moved_towards(v, tf.square(g), beta2)
    return moved_towards(m, g, beta1) / (tf.sqrt(v if v_max is None else tf.maximum(v_max, v)) + epsilon)


def _pieces(tensors: list[tf.Tensor], size: int) -> Iterator[list[tf.Tensor]]:
    """Matching flat slices of the tensors, which share their memory."""
    flat = [tf.reshape(tensor, [size]) for tensor in tensors]
    length = _PIECE * math.ceil(size / (_PIECE * _MAX_PIECES))
    for start in range(0, size, length):
        yield [tensor[start : start + length] for tensor in flat] if size > length else flat


@functools.cache
def _compiled() -> Callable[..., tf.Tensor]:
    def products(settings: list[tf.Tensor], g: tf.Tensor, *averages: tf.Tensor) -> tf.Tensor:
        u = _direction(settings, g, *averages)
        return tf.stack([tf.tensordot(u, u, 1), tf.tensordot(u, g, 1)])

    return tf.function(products, jit_compile=True, autograph=False)
