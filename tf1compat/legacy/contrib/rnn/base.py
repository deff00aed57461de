"""The base classes, mixins and type aliases of the cells."""

import contextlib
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.core import LayerRNNCell, LSTMStateTuple, RNNCell
from tf1compat.legacy.contrib.rnn.linear import _Linear

Activation = Callable[[tf.Tensor], tf.Tensor]
# What a cell returns: its output and its next state.
Step = tuple[Any, Any]


class PlainSizes:
    """A mixin for a cell whose state and output are both `_num_units` wide."""

    _num_units: int

    @property
    def state_size(self) -> int:
        return self._num_units

    @property
    def output_size(self) -> int:
        return self._num_units


class LSTMSizes:
    """A mixin for a cell whose state is a memory and its last output, which may be projected."""

    _num_units: int
    _num_proj: int | None = None

    @property
    def state_size(self) -> Any:
        return LSTMStateTuple(self._num_units, self.output_size)

    @property
    def output_size(self) -> int:
        return self._num_proj or self._num_units


class AffineCell(RNNCell):
    """A cell that keeps its affine maps, since in eager mode `get_variable` would make new ones at each step."""

    def __init__(self, reuse: bool | None) -> None:
        super().__init__(_reuse=reuse)
        self._affine_maps: dict[str, _Linear] = {}

    def _affine(self, args: Any, size: int, scope: str = "", bias: bool = True, initializer: Any = None) -> tf.Tensor:
        if scope not in self._affine_maps:
            with tf.variable_scope(scope) if scope else contextlib.nullcontext():
                self._affine_maps[scope] = _Linear(args, size, bias, kernel_initializer=initializer)
        return self._affine_maps[scope](args)


class _KerasStyleCell(PlainSizes, LayerRNNCell):
    """Takes its activation and initializers by name, as Keras layers do."""

    def __init__(
        self,
        units: int,
        activation: Any = "tanh",
        kernel_initializer: Any = "glorot_uniform",
        bias_initializer: Any = "ones",
        name: str | None = None,
        dtype: tf.DType | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(name=name, dtype=dtype, **kwargs)
        self.input_spec = tf.layers.InputSpec(ndim=2)
        self.units = self._num_units = units
        self.activation = tf.keras.activations.get(activation)
        self.kernel_initializer = tf.keras.initializers.get(kernel_initializer)
        self.bias_initializer = tf.keras.initializers.get(bias_initializer)
