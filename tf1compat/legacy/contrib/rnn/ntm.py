"""Restores tf.contrib.rnn.NTMCell, the neural Turing machine (Graves et al., 2014).

The memory starts from a constant, as in Collier and Beel (2018).
"""

from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn_cell_impl import assert_like_rnncell

from tf1compat.legacy.contrib.rnn.base import Step
from tf1compat.legacy.contrib.rnn.core import LayerRNNCell, RNNCell
from tf1compat.legacy.contrib.rnn.gates import blend, clipped
from tf1compat.legacy.contrib.rnn.shapes import known_width

__all__ = ["NTMCell", "NTMControllerState"]

_INITIAL_MEMORY = 1e-6
_NORM_EPSILON = 1e-8


class NTMControllerState(NamedTuple):
    controller_state: Any
    read_vector_list: Any
    w_list: Any
    M: Any
    time: Any


class NTMCell(LayerRNNCell):
    """A controller cell that reads and writes `memory_size` slots through attention heads."""

    def __init__(
        self,
        controller: RNNCell,
        memory_size: int,
        memory_vector_dim: int,
        read_head_num: int,
        write_head_num: int,
        shift_range: int = 1,
        output_dim: int | None = None,
        clip_value: float = 20,
        dtype: tf.DType = tf.float32,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype, name=name)
        assert_like_rnncell("controller", controller)
        self.controller = controller
        self.memory_size = memory_size
        self.memory_vector_dim = memory_vector_dim
        self.read_head_num = read_head_num
        self.write_head_num = write_head_num
        self.shift_range = shift_range
        self.output_dim = output_dim
        self.clip_value = clip_value
        self.num_heads = read_head_num + write_head_num
        # A head has a key, its strength, an interpolation gate, a weight for each shift, and a sharpness.
        self._head_parts = [memory_vector_dim, 1, 1, 2 * shift_range + 1, 1]
        # The controller emits those for every head, and then an erase vector and an add vector for each write head.
        self._parameter_parts = [sum(self._head_parts)] * self.num_heads + [2 * memory_vector_dim] * write_head_num

    @property
    def state_size(self) -> NTMControllerState:
        return NTMControllerState(
            self.controller.state_size,
            [self.memory_vector_dim] * self.read_head_num,
            [self.memory_size] * self.num_heads,
            tf.TensorShape([self.memory_size * self.memory_vector_dim]),
            tf.TensorShape([]),
        )

    @property
    def output_size(self) -> int | None:
        return self.output_dim

    def zero_state(self, batch_size: Any, dtype: tf.DType) -> NTMControllerState:
        zeros = super().zero_state(batch_size, dtype)
        memory = tf.zeros([batch_size, self.memory_size, self.memory_vector_dim], dtype)
        return zeros._replace(controller_state=self.controller.zero_state(batch_size, dtype), M=memory, time=0)

    def build(self, inputs_shape: tf.TensorShape) -> None:
        self.output_dim = self.output_dim or known_width(inputs_shape)
        slots, width, controls = self.memory_size, self.memory_vector_dim, self.controller.output_size
        self._to_parameters = self._add_dense("parameters", controls, sum(self._parameter_parts))
        self._to_output = self._add_dense("output", controls + width * self.read_head_num, self.output_dim)
        glorot = tf.glorot_uniform_initializer()
        self._initial_reads = [
            self.add_weight(f"initial_read_vector_{n}", [1, width], initializer=glorot)
            for n in range(self.read_head_num)
        ]
        self._initial_addresses = [
            self.add_weight(f"initial_address_weights_{n}", [1, slots], initializer=glorot)
            for n in range(self.num_heads)
        ]
        self._initial_memory = self.add_weight(
            "memory", [slots, width], initializer=tf.constant_initializer(_INITIAL_MEMORY)
        )
        self.built = True

    def call(self, x: tf.Tensor, prev_state: NTMControllerState) -> Step:
        state = self._with_learned_start(prev_state)
        memory = state.M
        controls, controller_state = self.controller(tf.concat([x, *state.read_vector_list], 1), state.controller_state)
        parameters = tf.split(self._dense(controls, self._to_parameters), self._parameter_parts, 1)
        addresses = [self._address(parameters[n], memory, last) for n, last in enumerate(state.w_list)]
        reads = [tf.reduce_sum(address[:, :, None] * memory, 1) for address in addresses[: self.read_head_num]]
        for address, change in zip(addresses[self.read_head_num :], parameters[self.num_heads :], strict=True):
            erase, add = tf.split(change[:, None], 2, 2)
            memory = memory * (1 - address[:, :, None] * tf.sigmoid(erase)) + address[:, :, None] * tf.tanh(add)
        output = self._dense(tf.concat([controls, *reads], 1), self._to_output)
        return output, NTMControllerState(controller_state, reads, addresses, memory, state.time + 1)

    def _add_dense(self, name: str, rows: int, size: int) -> tuple[tf.Variable, tf.Variable]:
        initializer = tf.truncated_normal_initializer(stddev=rows**-0.5)
        kernel = self.add_weight(f"{name}_kernel", [rows, size], initializer=initializer)
        return kernel, self.add_weight(f"{name}_bias", [size], initializer=tf.zeros_initializer())

    def _dense(self, inputs: tf.Tensor, weights: tuple[tf.Variable, tf.Variable]) -> tf.Tensor:
        return clipped(tf.nn.xw_plus_b(inputs, *weights), self.clip_value)

    def _with_learned_start(self, state: NTMControllerState) -> NTMControllerState:
        """At time 0, learned values take the place of the zero state's."""

        def choose(learned: tf.Tensor, given: tf.Tensor) -> tf.Tensor:
            return tf.where_v2(tf.equal(state.time, 0), learned, given)

        return state._replace(
            read_vector_list=list(map(choose, map(tf.tanh, self._initial_reads), state.read_vector_list)),
            w_list=list(map(choose, map(tf.nn.softmax, self._initial_addresses), state.w_list)),
            M=choose(self._initial_memory, tf.reshape(state.M, [-1, self.memory_size, self.memory_vector_dim])),
        )

    def _address(self, parameters: tf.Tensor, memory: tf.Tensor, last: tf.Tensor) -> tf.Tensor:
        """One head's weights over the slots: by content, interpolated, shifted and sharpened."""
        key, strength, gate, shifts, sharpness = tf.split(parameters, self._head_parts, 1)
        key = tf.tanh(key)[:, None]
        cosines = tf.reduce_sum(memory * key, 2) / (tf.norm(memory, axis=2) * tf.norm(key, axis=2) + _NORM_EPSILON)
        gated = blend(tf.sigmoid(gate), tf.nn.softmax(tf.nn.softplus(strength) * cosines), last)
        offsets = [*range(self.shift_range + 1), *range(-self.shift_range, 0)]
        rolled = tf.stack([tf.roll(gated, offset, 1) for offset in offsets], 2)
        shifted = tf.reduce_sum(rolled * tf.nn.softmax(shifts)[:, None], 2)
        sharpened = shifted ** (1 + tf.nn.softplus(sharpness))
        return sharpened / tf.reduce_sum(sharpened, 1, keepdims=True)
