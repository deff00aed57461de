"""Restores `_linear` and `_Linear`, the affine map in most cells. Scripts import them to write their own cells."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import as_list, known_width

__all__ = ["_BIAS_VARIABLE_NAME", "_WEIGHTS_VARIABLE_NAME", "_Linear", "_linear"]

_WEIGHTS_VARIABLE_NAME = "kernel"
_BIAS_VARIABLE_NAME = "bias"


class _Linear:
    """Makes a kernel and a bias for matrices like `args` in the current variable scope, and applies them if called."""

    def __init__(
        self,
        args: Any,
        output_size: int,
        build_bias: bool,
        bias_initializer: Any = None,
        kernel_initializer: Any = None,
    ) -> None:
        matrices = [] if args is None else as_list(args)
        if not matrices:
            raise ValueError("A linear map needs at least one input matrix.")
        rows = sum(known_width(matrix.shape) for matrix in matrices)
        dtype = matrices[0].dtype
        self._weights = tf.get_variable(_WEIGHTS_VARIABLE_NAME, [rows, output_size], dtype, kernel_initializer)
        self._biases = bias_variable(output_size, dtype, bias_initializer) if build_bias else None

    def __call__(self, args: Any) -> tf.Tensor:
        product = tf.matmul(side_by_side(as_list(args)), self._weights)
        return product if self._biases is None else tf.nn.bias_add(product, self._biases)


def _linear(
    args: Any, output_size: int, bias: bool, bias_initializer: Any = None, kernel_initializer: Any = None
) -> tf.Tensor:
    """`concat(args) @ kernel + bias`, with the variables of the current scope."""
    return _Linear(args, output_size, bias, bias_initializer, kernel_initializer)(args)


def bias_variable(size: int, dtype: tf.DType, initializer: Any = None, name: str = _BIAS_VARIABLE_NAME) -> tf.Variable:
    """A bias that is zero by default and is never partitioned, whatever the scope's initializer and partitioner."""
    with tf.variable_scope(tf.get_variable_scope(), auxiliary_name_scope=False) as scope:
        scope.set_partitioner(None)
        return tf.get_variable(name, [size], dtype, tf.zeros_initializer() if initializer is None else initializer)


def side_by_side(matrices: list[tf.Tensor]) -> tf.Tensor:
    return matrices[0] if len(matrices) == 1 else tf.concat(matrices, 1)
