"""Restores tf.contrib.rnn.LayerNormBasicLSTMCell, LayerNormLSTMCell and WeightNormLSTMCell."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Activation, LSTMSizes, Step
from tf1compat.legacy.contrib.rnn.core import LSTMStateTuple, RNNCell
from tf1compat.legacy.contrib.rnn.gates import clipped, lstm_update, peephole_variables
from tf1compat.legacy.contrib.rnn.layer_norm import _norm
from tf1compat.legacy.contrib.rnn.linear import _linear, bias_variable, side_by_side
from tf1compat.legacy.contrib.rnn.shapes import as_list, known_width
from tf1compat.legacy.contrib.seeds.counting import unmeasured

__all__ = ["LayerNormBasicLSTMCell", "LayerNormLSTMCell", "WeightNormLSTMCell"]

_GATE_SCOPES = ("input", "transform", "forget", "output")
_PEEPHOLES = ("w_f_diag", "w_i_diag", "w_o_diag")


class LayerNormBasicLSTMCell(LSTMSizes, RNNCell):
    """An LSTM with layer normalization (Ba et al., 2016) and dropout on the candidate (Semeniuta et al., 2016).

    `input_size` is accepted and has no effect, as in 1.15.
    """

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: int | None = None,
        activation: Activation = tf.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: Any = 1.0,
        dropout_prob_seed: int | None = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units = num_units
        self._forget_bias = forget_bias
        self._activation = activation
        self._layer_norm = layer_norm
        self._norm_gain = norm_gain
        self._norm_shift = norm_shift
        self._keep_prob = dropout_keep_prob
        self._seed = dropout_prob_seed

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = state
        gates = tf.split(self._linear(tf.concat([inputs, output], 1)), 4, 1)
        if self._layer_norm:
            gates = [self._norm(gate, scope) for gate, scope in zip(gates, _GATE_SCOPES, strict=True)]
        admit, candidate, forget, emit = gates
        candidate = self._activation(candidate)
        if tf.is_tensor(self._keep_prob) or self._keep_prob < 1:
            candidate = tf.nn.dropout(candidate, rate=1 - self._keep_prob, seed=self._seed)
        memory = tf.sigmoid(forget + self._forget_bias) * memory + tf.sigmoid(admit) * candidate
        if self._layer_norm:
            memory = self._norm(memory, "state")
        output = tf.sigmoid(emit) * self._activation(memory)
        return output, LSTMStateTuple(memory, output)

    def _linear(self, args: tf.Tensor) -> tf.Tensor:
        size = 4 * self._num_units
        product = _linear(args, size, bias=False)
        # The normalization's shift stands in for a bias.
        return product if self._layer_norm else tf.nn.bias_add(product, tf.get_variable("bias", [size], args.dtype))

    def _norm(self, inp: tf.Tensor, scope: str, dtype: tf.DType = tf.float32) -> tf.Tensor:
        """`dtype` is accepted because subclasses pass it. The variables always have the dtype of `inp`."""
        return _norm(self._norm_gain, self._norm_shift, inp, scope)


class _FullLSTMCell(LSTMSizes, RNNCell):
    """The options that the two cells below share with `LSTMCell`."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool,
        cell_clip: float | None,
        initializer: Any,
        num_proj: int | None,
        proj_clip: float | None,
        forget_bias: float,
        activation: Activation | None,
        reuse: bool | None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units = num_units
        self._use_peepholes = use_peepholes
        self._cell_clip = cell_clip
        self._initializer = initializer
        self._num_proj = num_proj
        self._proj_clip = proj_clip
        self._forget_bias = forget_bias
        self._activation = activation or tf.tanh

    def _update(self, gates: Sequence[tf.Tensor], memory: tf.Tensor, normalize: Activation | None = None) -> Step:
        peepholes = peephole_variables(_PEEPHOLES if self._use_peepholes else (), self._num_units, memory.dtype)
        memory, output = lstm_update(
            gates, memory, self._forget_bias, self._activation, peepholes, self._cell_clip, normalize
        )
        if self._num_proj:
            with tf.variable_scope("projection"):
                output = clipped(self._product(output, self._num_proj), self._proj_clip)
        return output, LSTMStateTuple(memory, output)

    def _product(self, args: Any, size: int) -> tf.Tensor:
        return _linear(args, size, bias=False)


class LayerNormLSTMCell(_FullLSTMCell):
    """`LSTMCell` with optional layer normalization (Ba et al., 2016)."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        forget_bias: float = 1.0,
        activation: Activation | None = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        reuse: bool | None = None,
    ) -> None:
        unmeasured()
        super().__init__(
            num_units, use_peepholes, cell_clip, initializer, num_proj, proj_clip, forget_bias, activation, reuse
        )
        self._layer_norm = layer_norm
        self._norm_gain = norm_gain
        self._norm_shift = norm_shift

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = state
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            product = self._product([inputs, output], 4 * self._num_units)
            # Checkpoints hold the bias even where normalization leaves it unused.
            bias = bias_variable(4 * self._num_units, inputs.dtype)
            if not self._layer_norm:
                return self._update(tf.split(tf.nn.bias_add(product, bias), 4, 1), memory)
            gates = list(map(self._normalize, tf.split(product, 4, 1), _GATE_SCOPES))
            return self._update(gates, memory, self._normalize)

    def _normalize(self, values: tf.Tensor, scope: str = "state") -> tf.Tensor:
        return _norm(self._norm_gain, self._norm_shift, values, scope)


class WeightNormLSTMCell(_FullLSTMCell):
    """`LSTMCell` with weight normalization (Salimans and Kingma, 2016)."""

    def __init__(
        self,
        num_units: int,
        norm: bool = True,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        forget_bias: float = 1,
        activation: Activation | None = None,
        reuse: bool | None = None,
    ) -> None:
        unmeasured()
        super().__init__(
            num_units, use_peepholes, cell_clip, initializer, num_proj, proj_clip, forget_bias, activation, reuse
        )
        self._norm = norm
        # Checkpoints have this name twice: as the layer's scope, and again inside it.
        self._scope = "wn_lstm_cell"

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = state
        with tf.variable_scope(self._scope, initializer=self._initializer):
            product = self._product([inputs, output], 4 * self._num_units)
            gates = tf.nn.bias_add(product, bias_variable(4 * self._num_units, inputs.dtype))
            return self._update(tf.split(gates, 4, 1), memory)

    def _product(self, args: Any, size: int) -> tf.Tensor:
        matrices = as_list(args)
        widths = [known_width(matrix.shape) for matrix in matrices]
        kernel = tf.get_variable("kernel", [sum(widths), size], matrices[0].dtype)
        if self._norm:
            # The rows for each input are normalized separately, and have their own gain.
            blocks = enumerate(tf.split(kernel, widths))
            kernel = tf.concat([self._normalize(block, f"norm_{n}") for n, block in blocks], 0)
        return tf.matmul(side_by_side(matrices), kernel)

    def _normalize(self, weight: tf.Tensor, name: str) -> tf.Tensor:
        return tf.nn.l2_normalize(weight, 0) * tf.get_variable(name, [known_width(weight.shape)], weight.dtype)
