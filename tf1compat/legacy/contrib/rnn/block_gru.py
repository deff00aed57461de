"""Restores tf.contrib.rnn.GRUBlockCell and GRUBlockCellV2, which run each step as one op."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import LayerRNNCell
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["GRUBlockCell", "GRUBlockCellV2"]


class GRUBlockCell(LayerRNNCell):
    """Computes what `GRUCell` does, with variable names of its own. `cell_size` is an older name for `num_units`."""

    _VARIABLE_NAMES = ("w_ru", "b_ru", "w_c", "b_c")

    def __init__(
        self,
        num_units: int | None = None,
        cell_size: int | None = None,
        reuse: bool | None = None,
        name: str = "gru_cell",
    ) -> None:
        super().__init__(_reuse=reuse, name=name)
        size = num_units or cell_size
        if not size or (num_units and cell_size):
            raise ValueError("Give the size of the cell once: as num_units or as cell_size.")
        self._cell_size = size
        self.input_spec = tf.layers.InputSpec(ndim=2)

    @property
    def state_size(self) -> int:
        return self._cell_size

    @property
    def output_size(self) -> int:
        return self._cell_size

    def build(self, input_shape: tf.TensorShape) -> None:
        units = self._cell_size
        rows = known_width(input_shape) + units
        gate_kernel, gate_bias, candidate_kernel, candidate_bias = self._VARIABLE_NAMES
        self._gate_kernel = self.add_weight(gate_kernel, [rows, 2 * units])
        self._gate_bias = self.add_weight(gate_bias, [2 * units], initializer=tf.constant_initializer(1.0))
        self._candidate_kernel = self.add_weight(candidate_kernel, [rows, units])
        self._candidate_bias = self.add_weight(candidate_bias, [units], initializer=tf.constant_initializer(0.0))
        self.built = True

    def call(self, inputs: tf.Tensor, h_prev: tf.Tensor) -> Step:
        if not h_prev.shape.is_compatible_with([None, self._cell_size]):
            raise ValueError(f"A cell of {self._cell_size} units cannot take a state of shape {h_prev.shape}.")
        *_, state = tf.raw_ops.GRUBlockCell(
            x=inputs,
            h_prev=h_prev,
            w_ru=self._gate_kernel,
            w_c=self._candidate_kernel,
            b_ru=self._gate_bias,
            b_c=self._candidate_bias,
        )
        return state, state


class GRUBlockCellV2(GRUBlockCell):
    """Has the variable names of `GRUCell`, so that the two share checkpoints."""

    _VARIABLE_NAMES = ("gates/kernel", "gates/bias", "candidate/kernel", "candidate/bias")
