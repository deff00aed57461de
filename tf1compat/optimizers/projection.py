"""The two dot products from which SWATS works out what SGD rate would match Adam's coming step."""

import functools
import math
from collections.abc import Callable, Iterator

import tensorflow.compat.v1 as tf

from tf1compat import machine
from tf1compat.optimizers import variables
from tf1compat.optimizers.moments import Parameter, moved_towards
from tf1compat.optimizers.schedule import Scalars

# From this many values on, one compiled pass beats a dozen plain ops by enough to pay for compiling it.
_WORTH_COMPILING = 16_384
# A compiled pass uses one core, so a larger tensor is cut into pieces.
_PIECE = 2**18
_MAX_PIECES = 64
_ROW = 1_024


def dot_products(parameters: list[Parameter], scalars: Scalars) -> tuple[tf.Tensor, tf.Tensor]:
    """step·step and step·gradient for each variable, where step is the next m / (sqrt(v) + epsilon). Writes nothing."""

    @functools.cache
    def hyperparameters_as(dtype: tf.DType) -> list[tf.Tensor]:
        return [tf.cast(value, dtype) for value in (scalars.beta1, scalars.beta2, scalars.epsilon)]

    pairs = []
    for variable, gradient, averages in parameters:
        settings = hyperparameters_as(gradient.dtype)
        tensors = [gradient, *(variables.read(each) for each in averages if each is not None)]
        size = variable.shape.num_elements() or 0
        with variables.beside(variable):
            if size >= _WORTH_COMPILING and tf.test.is_built_with_xla() and _is_on_cpu(variable):
                pair = tf.add_n([_compiled()(settings, *piece) for piece in _pieces(tensors, size)])
            else:
                pair = _plain_products(settings, *tensors)
            pairs.append(tf.cast(pair, tf.float64))
    squares, alignments = tf.unstack(tf.stack(pairs), num=2, axis=1)
    return squares, alignments


def _is_on_cpu(variable: tf.Variable) -> bool:
    """The compiled loop suits a CPU's cache, but would launch thousands of kernels on a GPU.

    Asking TensorFlow for its devices would start CUDA, before the script may have chosen among them.
    """
    pinned = tf.DeviceSpec.from_string(variables.first_copy(variable).device).device_type
    return pinned == "CPU" if pinned else not machine.has_gpu_driver()


def _adam_step(
    settings: list[tf.Tensor], gradient: tf.Tensor, m: tf.Tensor, v: tf.Tensor, v_max: tf.Tensor | None = None
) -> tf.Tensor:
    beta1, beta2, epsilon = settings
    v = moved_towards(v, tf.square(gradient), beta2)
    return moved_towards(m, gradient, beta1) / (tf.sqrt(v if v_max is None else tf.maximum(v_max, v)) + epsilon)


def _plain_products(settings: list[tf.Tensor], gradient: tf.Tensor, *averages: tf.Tensor) -> tf.Tensor:
    step = _adam_step(settings, gradient, *averages)
    return tf.stack([tf.reduce_sum(step * step), tf.reduce_sum(step * gradient)])


def _pieces(tensors: list[tf.Tensor], size: int) -> Iterator[list[tf.Tensor]]:
    """Matching flat slices of the tensors, which share their memory."""
    flat = [tf.reshape(tensor, [size]) for tensor in tensors]
    length = _PIECE * math.ceil(size / (_PIECE * _MAX_PIECES))
    for start in range(0, size, length):
        yield [tensor[start : start + length] for tensor in flat] if size > length else flat


def _products_by_rows(settings: list[tf.Tensor], *flat: tf.Tensor) -> tf.Tensor:
    """The same as `_plain_products`. Given whole tensors, XLA would store the step and read it back twice."""
    rows, rest = divmod(flat[0].shape.num_elements(), _ROW)

    def add_row(row: tf.Tensor, squares: tf.Tensor, alignments: tf.Tensor) -> tuple[tf.Tensor, ...]:
        gradient, *averages = (tf.slice(tensor, [rest + row * _ROW], [_ROW]) for tensor in flat)
        step = _adam_step(settings, gradient, *averages)
        return row + 1, squares + step * step, alignments + step * gradient

    total = _plain_products(settings, *(tensor[:rest] for tensor in flat))
    if rows:
        zeros = tf.zeros([_ROW], total.dtype)
        _, *sums = tf.while_loop(lambda row, *_: row < rows, add_row, (0, zeros, zeros))
        total += tf.reduce_sum(sums, 1)
    return total


@functools.cache
def _compiled() -> Callable[..., tf.Tensor]:
    return tf.function(_products_by_rows, jit_compile=True, autograph=False)
