"""Restores tf.contrib.rnn.CoupledInputForgetGateLSTMCell, GLSTMCell and PhasedLSTMCell."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.base import Activation, AffineCell, LSTMSizes, Step
from tf1compat.legacy.contrib.rnn.core import LSTMStateTuple, RNNCell
from tf1compat.legacy.contrib.rnn.gates import blend, clipped, peephole_variables
from tf1compat.legacy.contrib.rnn.layer_norm import _norm
from tf1compat.legacy.contrib.rnn.shapes import known_width
from tf1compat.legacy.contrib.rnn.sharding import _get_concat_variable
from tf1compat.legacy.contrib.seeds.counting import unmeasured

__all__ = ["CoupledInputForgetGateLSTMCell", "GLSTMCell", "PhasedLSTMCell"]


class CoupledInputForgetGateLSTMCell(LSTMSizes, RNNCell):
    """An LSTM whose input gate is one minus its forget gate (Greff et al., 2015).

    As in 1.15, the weights take the scope's initializer, and `initializer` has no effect.
    """

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        initializer: Any = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        num_unit_shards: int = 1,
        num_proj_shards: int = 1,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Activation = tf.tanh,
        reuse: bool | None = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units = num_units
        self._use_peepholes = use_peepholes
        self._num_proj = num_proj
        self._proj_clip = proj_clip
        self._num_unit_shards = num_unit_shards
        self._num_proj_shards = num_proj_shards
        self._forget_bias = forget_bias
        self._state_is_tuple = state_is_tuple
        self._activation = activation
        self._layer_norm = layer_norm
        self._norm_gain = norm_gain
        self._norm_shift = norm_shift

    @property
    def state_size(self) -> Any:
        return super().state_size if self._state_is_tuple else sum(super().state_size)

    def call(self, inputs: tf.Tensor, state: Any) -> Step:
        units, dtype = self._num_units, inputs.dtype
        memory, output = state if self._state_is_tuple else tf.split(state, [units, self.output_size], 1)
        candidate, forget, emit = self._gates(inputs, output)
        peepholes = peephole_variables(("W_F_diag", "W_O_diag") if self._use_peepholes else (), units, dtype)
        if peepholes:
            forget += peepholes[0] * memory
        memory = blend(tf.sigmoid(forget + self._forget_bias), memory, self._activation(candidate))
        memory = self._normalized(memory, "state")
        if peepholes:
            emit += peepholes[1] * memory
        output = tf.sigmoid(emit) * self._activation(memory)
        if self._num_proj:
            projection = _get_concat_variable("W_P", [units, self._num_proj], dtype, self._num_proj_shards)
            output = clipped(tf.matmul(output, projection), self._proj_clip)
        return output, LSTMStateTuple(memory, output) if self._state_is_tuple else tf.concat([memory, output], 1)

    def _gates(self, inputs: tf.Tensor, output: tf.Tensor) -> list[tf.Tensor]:
        shape = [known_width(inputs.shape) + self.output_size, 3 * self._num_units]
        kernel = _get_concat_variable("W", shape, inputs.dtype, self._num_unit_shards)
        # Checkpoints hold the bias even where normalization leaves it unused.
        bias = tf.get_variable("B", shape[1:], inputs.dtype, tf.zeros_initializer())
        product = tf.matmul(tf.concat([inputs, output], 1), kernel)
        gates = tf.split(product if self._layer_norm else tf.nn.bias_add(product, bias), 3, 1)
        return list(map(self._normalized, gates, ("transform", "forget", "output")))

    def _normalized(self, values: tf.Tensor, scope: str) -> tf.Tensor:
        return _norm(self._norm_gain, self._norm_shift, values, scope) if self._layer_norm else values


class GLSTMCell(LSTMSizes, AffineCell):
    """An LSTM in which each group of units sees only its share of the input (Kuchaiev and Ginsburg, 2017)."""

    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        num_proj: int | None = None,
        number_of_groups: int = 1,
        forget_bias: float = 1.0,
        activation: Activation = tf.tanh,
        reuse: bool | None = None,
    ) -> None:
        unmeasured()
        super().__init__(reuse)
        self._num_units = num_units
        self._initializer = initializer
        self._num_proj = num_proj
        self._number_of_groups = number_of_groups
        self._forget_bias = forget_bias
        self._activation = activation
        self._require_divisible("num_units", num_units)
        self._require_divisible("num_proj", self.output_size)

    def call(self, inputs: tf.Tensor, state: LSTMStateTuple) -> Step:
        memory, output = state
        self._require_divisible("The input's width", known_width(inputs.shape))
        groups = self._number_of_groups
        size = 4 * self._num_units // groups
        shares = zip(tf.split(inputs, groups, 1), tf.split(output, groups, 1), strict=True)
        by_group = [
            tf.split(self._affine(share, size, f"group{n}", False, self._initializer), 4, 1)
            for n, share in enumerate(shares)
        ]
        admit, candidate, forget, emit = (
            tf.concat(pieces, 1) + tf.get_variable(name, [self._num_units], inputs.dtype, tf.zeros_initializer())
            for name, *pieces in zip(("bias_i", "bias_j", "bias_f", "bias_o"), *by_group, strict=True)
        )
        memory = tf.sigmoid(forget + self._forget_bias) * memory + tf.sigmoid(admit) * tf.tanh(candidate)
        output = tf.sigmoid(emit) * self._activation(memory)
        if self._num_proj:
            output = self._affine(output, self._num_proj, "projection", bias=False)
        return output, LSTMStateTuple(memory, output)

    def _require_divisible(self, what: str, size: int) -> None:
        if size % self._number_of_groups:
            raise ValueError(f"{what} is {size}, which does not divide into {self._number_of_groups} groups.")


class PhasedLSTMCell(LSTMSizes, AffineCell):
    """An LSTM whose units update only in their own phase of a cycle (Neil et al., 2016). It takes `(time, x)`."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        leak: float = 0.001,
        ratio_on: float = 0.1,
        trainable_ratio_on: bool = True,
        period_init_min: float = 1.0,
        period_init_max: float = 1000.0,
        reuse: bool | None = None,
    ) -> None:
        unmeasured()
        super().__init__(reuse)
        self._num_units = num_units
        self._use_peepholes = use_peepholes
        self._leak = leak
        self._ratio_on = ratio_on
        self._trainable_ratio_on = trainable_ratio_on
        self._period_init_min = period_init_min
        self._period_init_max = period_init_max
        # Times may be float64, and Keras would otherwise take the layer's type from them.
        self._set_dtype_policy("float32")
        self._autocast = False

    def call(self, inputs: tuple[tf.Tensor, tf.Tensor], state: LSTMStateTuple) -> Step:
        (time, features), (old_memory, old_output) = inputs, state
        units, seen = self._num_units, [features, old_output]

        def gate(memory: tf.Tensor, size: int, scope: str) -> tf.Tensor:
            return tf.sigmoid(self._affine([*seen, memory] if self._use_peepholes else seen, size, scope))

        admit, forget = tf.split(gate(old_memory, 2 * units, "mask_gates"), 2, 1)
        memory = forget * old_memory + admit * tf.tanh(self._affine(seen, units, "new_input"))
        output = gate(memory, units, "output_gate") * tf.tanh(memory)
        openness = self._time_gate(time)
        output = blend(openness, output, old_output)
        return output, LSTMStateTuple(blend(openness, memory, old_memory), output)

    def _time_gate(self, time: tf.Tensor) -> tf.Tensor:
        """The time gate. It rises to 1 and falls to 0 in the open phase, and is scaled by `leak` in the closed one."""
        shape = [self._num_units]
        period = tf.get_variable("period", shape, initializer=self._log_uniform_periods)
        phase = tf.get_variable("phase", shape, initializer=tf.random_uniform_initializer(0.0, period.initial_value))
        ratio_on = tf.get_variable(
            "ratio_on", shape, initializer=tf.constant_initializer(self._ratio_on), trainable=self._trainable_ratio_on
        )
        position = self._get_cycle_ratio(time, phase, period)
        rising = 2 * position / ratio_on
        later = tf.where(position < ratio_on, 2 - rising, self._leak * position)
        return tf.where(position < ratio_on / 2, rising, later)

    def _get_cycle_ratio(self, time: tf.Tensor, phase: tf.Tensor, period: tf.Tensor) -> tf.Tensor:
        period = tf.cast(period, time.dtype)
        return tf.cast(self._mod(time - tf.cast(phase, time.dtype), period) / period, tf.float32)

    def _mod(self, x: tf.Tensor, y: tf.Tensor) -> tf.Tensor:
        """The remainder, with a gradient for `x` alone."""
        return x + tf.stop_gradient(x % y - x)

    def _log_uniform_periods(self, shape: Any, dtype: tf.DType = tf.float32, partition_info: Any = None) -> tf.Tensor:
        low, high = (tf.log(tf.cast(bound, dtype)) for bound in (self._period_init_min, self._period_init_max))
        return tf.exp(tf.random_uniform(shape, low, high, dtype))
