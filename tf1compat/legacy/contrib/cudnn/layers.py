"""The layers of tf.contrib.cudnn_rnn, which keep all their weights in the variable `opaque_kernel`."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.legacy_tf_layers.base import Layer

from tf1compat.legacy.contrib.cudnn import ops, saving
from tf1compat.legacy.devices.cudnn import canonical_shapes

__all__ = ["CudnnGRU", "CudnnLSTM", "CudnnRNNRelu", "CudnnRNNTanh"]


class _CudnnRNN(Layer):
    built: bool
    _network_class: Any
    _saveable_class: type[saving.CudnnOpaqueParamsSaveable]

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_mode: str = ops.LINEAR,
        direction: str = ops.ONE_WAY,
        dropout: float = 0.0,
        seed: int | None = None,
        dtype: Any = tf.float32,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype, name=name)
        ops.check_direction(direction)
        ops.check_input_mode(input_mode)
        if dtype not in (tf.float16, tf.float32, tf.float64):
            raise ValueError(f"A cuDNN layer computes in float16, float32 or float64, not in {dtype}.")
        self.num_layers, self.num_units, self.input_mode, self.direction = num_layers, num_units, input_mode, direction
        self.num_dirs, self.rnn_mode = 2 if direction == ops.BOTH_WAYS else 1, self._network_class.rnn_mode
        self._dropout, self._seed, self._plain_dtype = dropout, seed, dtype
        self._kernel_initializer, self._bias_initializer = kernel_initializer, bias_initializer
        self._input_size: int | None = None
        self.saveable: saving.CudnnOpaqueParamsSaveable | None = None

    @property
    def input_size(self) -> int:
        if self._input_size is None:
            raise ValueError("The size of the input is not known until the layer is built.")
        return self._input_size

    @property
    def canonical_weight_shapes(self) -> list[Any]:
        return canonical_shapes(self.rnn_mode, self.num_layers, self.num_dirs, self.num_units, self.input_size)[0]

    @property
    def canonical_bias_shapes(self) -> list[Any]:
        return canonical_shapes(self.rnn_mode, self.num_layers, self.num_dirs, self.num_units, 0)[1]

    def state_shape(self, batch_size: Any) -> tuple[list[Any], ...]:
        return ([self.num_layers * self.num_dirs, batch_size, self.num_units],) * (2 if self.rnn_mode == "lstm" else 1)

    def build(self, input_shape: Any) -> None:
        if self.built:
            return
        shape = tf.TensorShape(input_shape)
        if shape.rank != 3 or shape.as_list()[2] is None:
            raise ValueError(f"A cuDNN layer takes inputs with three axes, the last of a known size, not {shape}.")
        self._input_size, dtype = shape.as_list()[2], self._plain_dtype
        sizes = self.num_layers, self.num_units, self.input_size, self.input_mode, self.direction
        self._network = self._network_class(*sizes, dtype, self._dropout, self._seed)
        self._set_scope(None)
        with tf.variable_scope(self._scope, reuse=self._reuse, custom_getter=self._noting_weight) as scope:
            draw = self._kernel_initializer or tf.glorot_uniform_initializer(self._seed, dtype)
            fill = self._bias_initializer or tf.constant_initializer(0.0, dtype)
            weights = [draw(each, dtype=dtype) for each in self.canonical_weight_shapes]
            start = self._network.canonical_to_params(
                weights, [fill(each, dtype=dtype) for each in self.canonical_bias_shapes]
            )
            self.kernel = tf.get_variable("opaque_kernel", dtype=dtype, initializer=start, validate_shape=False)
        # A layer that reuses the variable must not have it saved twice.
        name = f"{self.kernel.op.name}_saveable"
        if all(each.name != name for each in tf.get_collection(tf.GraphKeys.SAVEABLE_OBJECTS)):
            self.saveable = self._saveable_class(self.kernel, *sizes, scope, name)
            tf.add_to_collection(tf.GraphKeys.SAVEABLE_OBJECTS, self.saveable)
        self.built = True

    def _noting_weight(self, getter: Any, *arguments: Any, **keywords: Any) -> Any:
        variable = getter(*arguments, **keywords)
        if all(variable is not each for each in self._trainable_weights):
            self._trainable_weights.append(variable)
        return variable

    def call(
        self,
        inputs: Any,
        initial_state: Any = None,
        sequence_lengths: Any = None,
        time_major: bool = True,
        training: bool = True,
    ) -> tuple[tf.Tensor, tuple[tf.Tensor, ...]]:
        if initial_state is not None and not isinstance(initial_state, tuple):
            raise TypeError(f"initial_state must be a tuple, not a {type(initial_state).__name__}.")
        inputs = tf.convert_to_tensor(inputs, self._plain_dtype)
        if initial_state is None:
            shapes = self.state_shape(tf.shape(inputs)[1 if time_major else 0])
            shapes = shapes if time_major else tuple([batch, layers, units] for layers, batch, units in shapes)
            initial_state = tuple(tf.zeros(each, self._plain_dtype) for each in shapes)
        states = [tf.convert_to_tensor(each, self._plain_dtype) for each in initial_state]
        is_training = training is None or training
        outputs, *last = self._network(inputs, *states, self.kernel, sequence_lengths, time_major, is_training)
        return outputs, tuple(last)


class CudnnLSTM(_CudnnRNN):
    _network_class, _saveable_class = ops.CudnnLSTM, saving.CudnnLSTMSaveable


class CudnnGRU(_CudnnRNN):
    _network_class, _saveable_class = ops.CudnnGRU, saving.CudnnGRUSaveable


class CudnnRNNTanh(_CudnnRNN):
    _network_class, _saveable_class = ops.CudnnRNNTanh, saving.CudnnRNNTanhSaveable


class CudnnRNNRelu(_CudnnRNN):
    _network_class, _saveable_class = ops.CudnnRNNRelu, saving.CudnnRNNReluSaveable
