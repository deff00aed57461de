"""`keras.legacy.layers`: what Keras 2 kept of the layers of Keras 1."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import activations, constraints, regularizers
from tf_keras.src import backend as tf_backend
from tf_keras.src.engine.input_spec import InputSpec

from tf1compat.legacy.keras.standalone import backend, initializers
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.layers.adapting import config_of

__all__ = ["Highway", "MaxoutDense", "Recurrent"]


class _Affine(Layer):
    def _configure(
        self, init: Any, settings: tuple[Any, ...], bias: bool, input_dim: int | None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs, **({"input_shape": (input_dim,)} if input_dim else {}))
        self.init, self.bias, self.input_dim = initializers.get(init), bias, input_dim
        self.W_regularizer, self.b_regularizer, self.activity_regularizer = map(regularizers.get, settings[:3])
        self.W_constraint, self.b_constraint = map(constraints.get, settings[3:])
        self.input_spec = InputSpec(ndim=2)

    def _add_kernel(self, shape: tuple[int, ...]) -> Any:
        return self.add_weight("W", shape, None, self.init, self.W_regularizer, constraint=self.W_constraint)

    def _add_bias(self, shape: tuple[int, ...]) -> Any:
        return self.add_weight("b", shape, None, "zeros", self.b_regularizer, constraint=self.b_constraint)


class MaxoutDense(_Affine):
    """The maximum of `nb_feature` affine maps (Goodfellow et al., 2013)."""

    def __init__(
        self,
        output_dim: int,
        nb_feature: int = 4,
        init: Any = "glorot_uniform",
        weights: Any = None,
        W_regularizer: Any = None,
        b_regularizer: Any = None,
        activity_regularizer: Any = None,
        W_constraint: Any = None,
        b_constraint: Any = None,
        bias: bool = True,
        input_dim: int | None = None,
        **kwargs: Any,
    ) -> None:
        settings = (W_regularizer, b_regularizer, activity_regularizer, W_constraint, b_constraint)
        self._configure(init, settings, bias, input_dim, weights=weights, **kwargs)
        self.output_dim, self.nb_feature = output_dim, nb_feature

    def build(self, input_shape: Any) -> None:
        self.W = self._add_kernel((self.nb_feature, input_shape[1], self.output_dim))
        self.b = self._add_bias((self.nb_feature, self.output_dim)) if self.bias else None

    def call(self, inputs: Any) -> Any:
        return tf.reduce_max(tf_backend.dot(inputs, self.W) + (self.b if self.bias else 0), axis=1)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape[0], self.output_dim

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | config_of(self, MaxoutDense)


class Highway(_Affine):
    """A gate mixes a dense layer's output with its input (Srivastava et al., 2015)."""

    def __init__(
        self,
        init: Any = "glorot_uniform",
        activation: Any = None,
        weights: Any = None,
        W_regularizer: Any = None,
        b_regularizer: Any = None,
        activity_regularizer: Any = None,
        W_constraint: Any = None,
        b_constraint: Any = None,
        bias: bool = True,
        input_dim: int | None = None,
        **kwargs: Any,
    ) -> None:
        kwargs.pop("transform_bias", None)  # as 2.2.4 did
        settings = (W_regularizer, b_regularizer, activity_regularizer, W_constraint, b_constraint)
        self._configure(init, settings, bias, input_dim, weights=weights, **kwargs)
        self.activation = activations.get(activation)

    def build(self, input_shape: Any) -> None:
        size = input_shape[1]
        self.W = self._add_kernel((size, size))
        self.W_carry = self.add_weight("W_carry", (size, size), initializer=self.init)
        if self.bias:
            self.b = self._add_bias((size,))
            self.b_carry = self.add_weight("b_carry", (size,), initializer="ones")

    def call(self, inputs: Any) -> Any:
        gate = tf.sigmoid(tf.matmul(inputs, self.W_carry) + (self.b_carry if self.bias else 0))
        return gate * self.activation(tf.matmul(inputs, self.W) + (self.b if self.bias else 0)) + (1 - gate) * inputs

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | config_of(self, Highway)


class Recurrent(Layer):
    """The base of RNNs from before cells. A subclass sets `units` and `states`, and defines `step`."""

    states: list[Any]

    def __init__(
        self,
        return_sequences: bool = False,
        return_state: bool = False,
        go_backwards: bool = False,
        stateful: bool = False,
        unroll: bool = False,
        implementation: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.return_sequences, self.return_state, self.go_backwards = return_sequences, return_state, go_backwards
        self.stateful, self.unroll, self.implementation = stateful, unroll, implementation
        self.supports_masking = True
        self.input_spec, self.state_spec = [InputSpec(ndim=3)], None
        self.dropout = self.recurrent_dropout = 0

    def step(self, inputs: Any, states: Any) -> tuple[Any, list[Any]]:
        raise NotImplementedError(f"{type(self).__name__} must define step.")

    def get_constants(self, inputs: Any, training: Any = None) -> list[Any]:
        return []

    def preprocess_input(self, inputs: Any, training: Any = None) -> Any:
        return inputs

    def get_initial_state(self, inputs: Any) -> list[Any]:
        return [tf.zeros([tf.shape(inputs)[0], self.units], inputs.dtype) for _ in self.states]

    def __call__(self, inputs: Any, initial_state: Any = None, **kwargs: Any) -> Any:
        return super().__call__(
            inputs if initial_state is None else [inputs, *tf.nest.flatten(initial_state)], **kwargs
        )

    def assert_input_compatibility(self, inputs: Any) -> None:
        super().assert_input_compatibility(tf.nest.flatten(inputs)[0])

    def call(self, inputs: Any, mask: Any = None, training: Any = None, initial_state: Any = None) -> Any:
        inputs, *given_states = tf.nest.flatten(inputs)
        start = given_states or initial_state or (self.states if self.stateful else self.get_initial_state(inputs))
        constants = self.get_constants(inputs, training=None)
        steps = self.preprocess_input(inputs, training=None)
        last, outputs, states = tf_backend.rnn(
            self.step, steps, start, self.go_backwards, tf.nest.flatten(mask)[0], constants, self.unroll
        )
        if self.stateful:
            self.add_update(list(zip(self.states, states, strict=True)), inputs)
        output = outputs if self.return_sequences else last
        return [output, *states] if self.return_state else output

    def compute_output_shape(self, input_shape: Any) -> Any:
        samples, steps, _ = input_shape[0] if isinstance(input_shape, list) else input_shape
        shape = (samples, steps, self.units) if self.return_sequences else (samples, self.units)
        return [shape, *((samples, self.units) for _ in self.states)] if self.return_state else shape

    def compute_mask(self, inputs: Any, mask: Any) -> Any:
        return [tf.nest.flatten(mask)[0] if self.return_sequences else None]

    def reset_states(self, states: Any = None) -> None:
        if not self.stateful:
            raise AttributeError(f"{self.name} is not stateful.")
        shape = (self.input_spec[0].shape[0], self.units)
        if self.states[0] is None:
            self.states = [backend.zeros(shape) for _ in self.states]
            return
        values = [np.zeros(shape)] * len(self.states) if states is None else tf.nest.flatten(states)
        tf_backend.batch_set_value(list(zip(self.states, values, strict=True)))

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | config_of(self, Recurrent)
