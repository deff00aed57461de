"""The functions and classes of `cudnn_rnn_ops`, which take the vector of weights as an argument."""

import functools
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import cudnn_rnn_grad  # noqa: F401  (registers the gradients)

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.devices.cudnn import GATES

__all__ = [
    "CudnnGRU",
    "CudnnLSTM",
    "CudnnRNNRelu",
    "CudnnRNNTanh",
    "check_direction",
    "check_input_mode",
    "cudnn_gru",
    "cudnn_lstm",
    "cudnn_rnn_canonical_to_opaque_params",
    "cudnn_rnn_opaque_params_size",
    "cudnn_rnn_opaque_params_to_canonical",
    "cudnn_rnn_relu",
    "cudnn_rnn_tanh",
]

LINEAR, ONE_WAY, BOTH_WAYS = "linear_input", "unidirectional", "bidirectional"


def check_direction(direction: str) -> None:
    if direction not in (ONE_WAY, BOTH_WAYS):
        raise ValueError(f"direction must be {ONE_WAY} or {BOTH_WAYS}, not {direction!r}.")


def check_input_mode(input_mode: str) -> None:
    if input_mode not in (LINEAR, "skip_input", "auto_select"):
        raise ValueError(f"input_mode must be {LINEAR}, skip_input or auto_select, not {input_mode!r}.")


def _attributes(mode: str, input_mode: str, direction: str, dropout: float, seed: Any, num_proj: Any) -> dict[str, Any]:
    check_direction(direction)
    check_input_mode(input_mode)
    if mode not in GATES:
        raise ValueError(f"rnn_mode must be one of {', '.join(GATES)}, not {mode!r}.")
    if num_proj:
        raise NotRestoredError("tf1compat does not restore cuDNN's num_proj. Use tf.nn.rnn_cell.LSTMCell.")
    seeds = dict(zip(("seed", "seed2"), tf.get_seed(seed), strict=True))
    return {"rnn_mode": mode, "input_mode": input_mode, "direction": direction, "dropout": dropout, **seeds}


def _cudnn_rnn(
    inputs: Any,
    input_h: Any,
    input_c: Any,
    params: Any,
    is_training: bool,
    rnn_mode: str,
    sequence_lengths: Any = None,
    time_major: bool = True,
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dropout: float = 0.0,
    seed: Any = 0,
    num_proj: int | None = None,
    name: str | None = None,
) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    given = _attributes(rnn_mode, input_mode, direction, dropout, seed, num_proj)
    given |= {"input": inputs, "input_h": input_h, "input_c": input_c, "params": params, "is_training": is_training}
    if sequence_lengths is None and time_major:
        return tf.raw_ops.CudnnRNN(**given, name=name)[:3]
    if sequence_lengths is None:
        sequence_lengths = tf.fill(tf.shape(inputs)[:1], tf.shape(inputs)[1])
    return tf.raw_ops.CudnnRNNV3(**given, sequence_lengths=sequence_lengths, time_major=time_major, name=name)[:3]


def cudnn_lstm(
    inputs: Any,
    input_h: Any,
    input_c: Any,
    params: Any,
    is_training: bool,
    sequence_lengths: Any = None,
    time_major: bool = True,
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dropout: float = 0.0,
    seed: Any = 0,
    num_proj: int | None = None,
    name: str | None = None,
) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    options = (sequence_lengths, time_major, input_mode, direction, dropout, seed, num_proj, name)
    return _cudnn_rnn(inputs, input_h, input_c, params, is_training, "lstm", *options)


def _without_cell_state(
    mode: str,
    inputs: Any,
    input_h: Any,
    params: Any,
    is_training: bool,
    sequence_lengths: Any = None,
    time_major: bool = True,
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dropout: float = 0.0,
    seed: Any = 0,
    name: str | None = None,
) -> tuple[tf.Tensor, tf.Tensor]:
    options = (sequence_lengths, time_major, input_mode, direction, dropout, seed)
    no_state = tf.constant([], input_h.dtype)
    return _cudnn_rnn(inputs, input_h, no_state, params, is_training, mode, *options, name=name)[:2]


cudnn_gru = functools.partial(_without_cell_state, "gru")
cudnn_rnn_tanh = functools.partial(_without_cell_state, "rnn_tanh")


def cudnn_rnn_relu(
    inputs: Any,
    input_h: Any,
    params: Any,
    is_training: bool,
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dropout: float = 0.0,
    seed: Any = 0,
    sequence_lengths: Any = None,
    time_major: bool = True,
    name: str | None = None,
) -> tuple[tf.Tensor, tf.Tensor]:
    options = (sequence_lengths, time_major, input_mode, direction, dropout, seed, name)
    return _without_cell_state("rnn_relu", inputs, input_h, params, is_training, *options)


def cudnn_rnn_opaque_params_to_canonical(
    rnn_mode: str,
    num_layers: int,
    num_units: int,
    input_size: int,
    params: Any,
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dropout: float = 0,
    seed: Any = 0,
    num_proj: int | None = None,
    name: str | None = None,
) -> tuple[list[tf.Tensor], list[tf.Tensor]]:
    given = _attributes(rnn_mode, input_mode, direction, dropout, seed, num_proj)
    count = 2 * GATES[rnn_mode] * num_layers * (2 if direction == BOTH_WAYS else 1)
    sizes = {"num_layers": num_layers, "num_units": num_units, "input_size": input_size}
    weights, biases = tf.raw_ops.CudnnRNNParamsToCanonical(**sizes, **given, params=params, num_params=count, name=name)
    return weights, biases


def cudnn_rnn_canonical_to_opaque_params(
    rnn_mode: str,
    num_layers: int,
    num_units: int,
    input_size: int,
    weights: Sequence[Any],
    biases: Sequence[Any],
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dropout: float = 0,
    seed: Any = 0,
    num_proj: int | None = None,
    name: str | None = None,
) -> tf.Tensor:
    given = _attributes(rnn_mode, input_mode, direction, dropout, seed, num_proj)
    sizes = {"num_layers": num_layers, "num_units": num_units, "input_size": input_size}
    return tf.raw_ops.CudnnRNNCanonicalToParams(**sizes, **given, weights=weights, biases=biases, name=name)


def cudnn_rnn_opaque_params_size(
    rnn_mode: str,
    num_layers: int,
    num_units: int,
    input_size: int,
    input_mode: str = LINEAR,
    direction: str = ONE_WAY,
    dtype: Any = tf.float32,
    dropout: float = 0,
    seed: Any = 0,
    num_proj: int | None = None,
    name: str | None = None,
) -> tf.Tensor:
    given = _attributes(rnn_mode, input_mode, direction, dropout, seed, num_proj)
    sizes = {"num_layers": num_layers, "num_units": num_units, "input_size": input_size}
    return tf.reshape(tf.raw_ops.CudnnRNNParamsSize(**sizes, **given, T=dtype, S=tf.int32, name=name), [])


class _Network:
    rnn_mode: str

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_size: int,
        input_mode: str = LINEAR,
        direction: str = ONE_WAY,
        dtype: Any = tf.float32,
        dropout: float = 0.0,
        seed: Any = 0,
        num_proj: int | None = None,
    ) -> None:
        check_direction(direction)
        self.num_layers, self.num_units, self.input_size, self.num_proj = num_layers, num_units, input_size, num_proj
        self.input_mode, self.direction, self._dtype = input_mode, direction, dtype
        self._sizes = self.rnn_mode, num_layers, num_units, input_size
        self._options = {"input_mode": input_mode, "direction": direction, "dropout": dropout, "seed": seed}

    def params_size(self) -> tf.Tensor:
        return cudnn_rnn_opaque_params_size(*self._sizes, dtype=self._dtype, num_proj=self.num_proj, **self._options)

    def params_to_canonical(self, params: Any) -> tuple[list[tf.Tensor], list[tf.Tensor]]:
        return cudnn_rnn_opaque_params_to_canonical(*self._sizes, params, num_proj=self.num_proj, **self._options)

    def canonical_to_params(self, weights: Sequence[Any], biases: Sequence[Any]) -> tf.Tensor:
        return cudnn_rnn_canonical_to_opaque_params(
            *self._sizes, weights, biases, num_proj=self.num_proj, **self._options
        )

    def _shaped(self, state: Any, time_major: bool) -> tf.Tensor:
        """On a CPU, the op tells the number of layers from the state's static shape."""
        count = self.num_layers * (2 if self.direction == BOTH_WAYS else 1)
        return tf.ensure_shape(state, [*([count, None] if time_major else [None, count]), self.num_units])


class CudnnLSTM(_Network):
    rnn_mode = "lstm"

    def __call__(
        self,
        input_data: Any,
        input_h: Any,
        input_c: Any,
        params: Any,
        sequence_lengths: Any = None,
        time_major: bool = True,
        is_training: bool = True,
    ) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        states = self._shaped(input_h, time_major), self._shaped(input_c, time_major)
        given = (params, is_training, sequence_lengths, time_major)
        return cudnn_lstm(input_data, *states, *given, num_proj=self.num_proj, **self._options)


class _WithoutCellState(_Network):
    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_size: int,
        input_mode: str = LINEAR,
        direction: str = ONE_WAY,
        dtype: Any = tf.float32,
        dropout: float = 0.0,
        seed: Any = 0,
    ) -> None:
        super().__init__(num_layers, num_units, input_size, input_mode, direction, dtype, dropout, seed)

    def __call__(
        self,
        input_data: Any,
        input_h: Any,
        params: Any,
        sequence_lengths: Any = None,
        time_major: bool = True,
        is_training: bool = True,
    ) -> tuple[tf.Tensor, tf.Tensor]:
        given = (self._shaped(input_h, time_major), params, is_training, sequence_lengths, time_major)
        return _without_cell_state(self.rnn_mode, input_data, *given, **self._options)


class CudnnGRU(_WithoutCellState):
    rnn_mode = "gru"


class CudnnRNNTanh(_WithoutCellState):
    rnn_mode = "rnn_tanh"


class CudnnRNNRelu(_WithoutCellState):
    rnn_mode = "rnn_relu"
