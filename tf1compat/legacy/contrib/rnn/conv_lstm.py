"""Restores tf.contrib.rnn.ConvLSTMCell and its 1D, 2D and 3D forms (Shi et al., 2015)."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import LSTMStateTuple, RNNCell
from tf1compat.legacy.contrib.rnn.gates import lstm_update
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["Conv1DLSTMCell", "Conv2DLSTMCell", "Conv3DLSTMCell", "ConvLSTMCell", "_conv"]


class ConvLSTMCell(RNNCell):
    """`input_shape` leaves out the batch, and ends in the channels. `initializers` has no effect, as in 1.15."""

    def __init__(
        self,
        conv_ndims: int,
        input_shape: Sequence[int],
        output_channels: int,
        kernel_shape: Sequence[int],
        use_bias: bool = True,
        skip_connection: bool = False,
        forget_bias: float = 1.0,
        initializers: Any = None,
        name: str = "conv_lstm_cell",
    ) -> None:
        super().__init__(name=name)
        if len(input_shape) != conv_ndims + 1:
            raise ValueError(f"input_shape {input_shape} is not {conv_ndims} spatial sizes and a number of channels.")
        self._conv_ndims = conv_ndims
        self._input_shape = input_shape
        self._output_channels = output_channels
        self._kernel_shape = list(kernel_shape)
        self._use_bias = use_bias
        self._skip_connection = skip_connection
        self._forget_bias = forget_bias
        *extent, input_channels = input_shape
        self._state_size = LSTMStateTuple(*[tf.TensorShape([*extent, output_channels])] * 2)
        self._output_size = tf.TensorShape([*extent, output_channels + (input_channels if skip_connection else 0)])

    @property
    def state_size(self) -> LSTMStateTuple:
        return self._state_size

    @property
    def output_size(self) -> tf.TensorShape:
        return self._output_size

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple, scope: Any = None) -> Step:
        memory, output = state
        gates = _conv([inputs, output], self._kernel_shape, 4 * self._output_channels, self._use_bias)
        memory, output = lstm_update(tf.split(gates, 4, -1), memory, self._forget_bias)
        if self._skip_connection:
            output = tf.concat([output, inputs], -1)
        return output, LSTMStateTuple(memory, output)


class Conv1DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_1d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(conv_ndims=1, name=name, **kwargs)


class Conv2DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_2d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(conv_ndims=2, name=name, **kwargs)


class Conv3DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_3d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(conv_ndims=3, name=name, **kwargs)


def _conv(
    args: Sequence[tf.Tensor], filter_size: Sequence[int], num_features: int, bias: bool, bias_start: float = 0.0
) -> tf.Tensor:
    """Convolves the channels of all `args`, with the variables of the current scope."""
    channels = sum(known_width(each.shape, rank=len(filter_size) + 2) for each in args)
    dtype = args[0].dtype
    kernel = tf.get_variable("kernel", [*filter_size, channels, num_features], dtype)
    result = tf.nn.convolution(tf.concat(args, -1), kernel, "SAME")
    if bias:
        result += tf.get_variable("biases", [num_features], dtype, tf.constant_initializer(bias_start))
    return result
