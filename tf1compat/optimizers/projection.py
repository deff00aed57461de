"""The two dot products from which SWATS works out what SGD rate would match Adam's coming step."""

import functools
from collections.abc import Callable

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.moments import Parameter, moved_towards
from tf1compat.optimizers.schedule import Scalars

# From this many values on, one compiled pass beats a dozen plain ops by enough to pay for compiling it.
_WORTH_COMPILING = 16_384


def dot_products(parameters: list[Parameter], scalars: Scalars) -> tuple[tf.Tensor, tf.Tensor]:
    """u·u and u·g for each variable, where u = m / (sqrt(v) + epsilon) once g is averaged in. Writes nothing."""

    @functools.cache
    def hyper(dtype: tf.DType) -> list[tf.Tensor]:
        return [tf.cast(value, dtype) for value in (scalars.beta1, scalars.beta2, scalars.epsilon)]

    pairs = []
    for variable, gradient, averages in parameters:
        arguments = [gradient, *hyper(gradient.dtype), *(variables.read(each) for each in averages if each is not None)]
        is_large = (variable.shape.num_elements() or 0) >= _WORTH_COMPILING and tf.test.is_built_with_xla()
        with variables.beside(variable):
            pairs.append(tf.cast((_compiled() if is_large else _plain)(*arguments), tf.float64))
    squares, alignments = tf.unstack(tf.stack(pairs), num=2, axis=1)
    return squares, alignments


def _direction(
    g: tf.Tensor,
    beta1: tf.Tensor,
    beta2: tf.Tensor,
    epsilon: tf.Tensor,
    m: tf.Tensor,
    v: tf.Tensor,
    v_max: tf.Tensor | None = None,
) -> tf.Tensor:
    v = moved_towards(v, tf.square(g), beta2)
    return moved_towards(m, g, beta1) / (tf.sqrt(v if v_max is None else tf.maximum(v_max, v)) + epsilon)


def _plain(g: tf.Tensor, *rest: tf.Tensor) -> tf.Tensor:
    u = _direction(g, *rest)
    return tf.stack([tf.reduce_sum(u * u), tf.reduce_sum(u * g)])


@functools.cache
def _compiled() -> Callable[..., tf.Tensor]:
    def products(g: tf.Tensor, *rest: tf.Tensor) -> tf.Tensor:
        u, flat_g = tf.reshape(_direction(g, *rest), [-1]), tf.reshape(g, [-1])
        return tf.stack([tf.tensordot(u, u, 1), tf.tensordot(u, flat_g, 1)])

    return tf.function(products, jit_compile=True, autograph=False)
