"""Stores cuDNN's vector of weights as the kernels and biases of the cells that can load it on any device."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training.saving.saveable_object import SaveableObject, SaveSpec

from tf1compat.legacy.contrib.cudnn import ops
from tf1compat.legacy.devices.cudnn import GATES

__all__ = [
    "CudnnGRUSaveable",
    "CudnnLSTMSaveable",
    "CudnnOpaqueParamsSaveable",
    "CudnnParamsFormatConverterGRU",
    "CudnnParamsFormatConverterLSTM",
    "CudnnParamsFormatConverterRelu",
    "CudnnParamsFormatConverterTanh",
    "CudnnRNNReluSaveable",
    "CudnnRNNTanhSaveable",
]


class _Converter:
    """A cell's variable joins several of cuDNN's parts: the gates side by side, and the input's above the state's."""

    rnn_mode: str
    cell_name: str
    # The scope of each of a cell's kernels -> for each source that it has, the positions of its gates among the parts.
    joined: dict[str, list[list[int]]]

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_size: int,
        num_proj: int | None = None,
        input_mode: str = ops.LINEAR,
        direction: str = ops.ONE_WAY,
    ) -> None:
        self._sizes = self.rnn_mode, num_layers, num_units, input_size
        self._options: dict[str, Any] = {"input_mode": input_mode, "direction": direction, "num_proj": num_proj}
        self._units = num_units
        if direction == ops.BOTH_WAYS:
            scope = "stack_bidirectional_rnn/cell_{}/bidirectional_rnn/{}"
            cells = [scope.format(layer, way) for layer in range(num_layers) for way in ("fw", "bw")]
        else:
            cells = [f"rnn/multi_rnn_cell/cell_{layer}" for layer in range(num_layers)]
        parts = 2 * GATES[self.rnn_mode]
        # The scope of every kernel, with its rows of positions in the whole network.
        self.layout = [
            (f"{cell}/{self.cell_name}/{scope}", [[number * parts + each for each in row] for row in rows])
            for number, cell in enumerate(cells)
            for scope, rows in self.joined.items()
        ]

    def opaque_to_tf_canonical(self, opaque_param: Any) -> tuple[list[tf.Tensor], list[tf.Tensor]]:
        weights, biases = ops.cudnn_rnn_opaque_params_to_canonical(*self._sizes, opaque_param, **self._options)

        def by_source(parts: Sequence[tf.Tensor], rows: list[list[int]]) -> list[tf.Tensor]:
            return [tf.concat([parts[position] for position in row], 0) for row in rows]

        kernels = [tf.transpose(tf.concat(by_source(weights, rows), 1)) for _, rows in self.layout]
        return kernels, [tf.add_n(by_source(biases, rows)) for _, rows in self.layout]

    def tf_canonical_to_opaque(self, tf_canonicals: Sequence[Any], weights_proj: Any = None) -> tf.Tensor:
        """Takes all kernels, then all biases. Where cuDNN adds two biases, each gets a half."""
        weights: dict[int, tf.Tensor] = {}
        biases: dict[int, tf.Tensor] = {}
        count = len(self.layout)
        for (_, rows), kernel, bias in zip(self.layout, tf_canonicals[:count], tf_canonicals[count:], strict=True):
            kernel = tf.transpose(kernel)
            sources = [kernel] if len(rows) == 1 else [kernel[:, : -self._units], kernel[:, -self._units :]]
            for row, source in zip(rows, sources, strict=True):
                weights.update(zip(row, tf.split(source, len(row)), strict=True))
                biases.update(zip(row, tf.split(tf.convert_to_tensor(bias) / len(rows), len(row)), strict=True))
        matrices, vectors = ([parts[position] for position in sorted(parts)] for parts in (weights, biases))
        return ops.cudnn_rnn_canonical_to_opaque_params(*self._sizes, matrices, vectors, **self._options)


class CudnnParamsFormatConverterLSTM(_Converter):
    rnn_mode, cell_name = "lstm", "cudnn_compatible_lstm_cell"
    # The cell has the candidate before the forget gate.
    joined = {"": [[0, 2, 1, 3], [4, 6, 5, 7]]}  # noqa: RUF012


class CudnnParamsFormatConverterGRU(_Converter):
    rnn_mode, cell_name = "gru", "cudnn_compatible_gru_cell"
    joined = {"gates/": [[0, 1], [3, 4]], "candidate/input_projection/": [[2]], "candidate/hidden_projection/": [[5]]}  # noqa: RUF012


class CudnnParamsFormatConverterTanh(_Converter):
    rnn_mode, cell_name = "rnn_tanh", "basic_rnn_cell"
    joined = {"": [[0], [1]]}  # noqa: RUF012


class CudnnParamsFormatConverterRelu(CudnnParamsFormatConverterTanh):
    rnn_mode = "rnn_relu"


class CudnnOpaqueParamsSaveable(SaveableObject):
    converter_class: type[_Converter]

    def __init__(
        self,
        opaque_params: tf.Variable,
        num_layers: int,
        num_units: int,
        input_size: int,
        input_mode: str = ops.LINEAR,
        direction: str = ops.ONE_WAY,
        scope: Any = None,
        name: str = "cudnn_rnn_saveable",
    ) -> None:
        self._variable = opaque_params
        self.format_converter = self.converter_class(num_layers, num_units, input_size, None, input_mode, direction)
        kernels, biases = self.format_converter.opaque_to_tf_canonical(opaque_params)
        prefix = f"{getattr(scope, 'name', scope)}/" if scope else ""
        specs = [
            SaveSpec(tensor, "", f"{prefix}{cell}{kind}")
            for kind, tensors in (("kernel", kernels), ("bias", biases))
            for (cell, _), tensor in zip(self.format_converter.layout, tensors, strict=True)
        ]
        super().__init__(tf.zeros([0]), specs, name)

    def restore(self, restored_tensors: Sequence[tf.Tensor], restored_shapes: Any) -> Any:
        whole = self.format_converter.tf_canonical_to_opaque(restored_tensors)
        return tf.assign(self._variable, whole, validate_shape=False)


class CudnnLSTMSaveable(CudnnOpaqueParamsSaveable):
    converter_class = CudnnParamsFormatConverterLSTM


class CudnnGRUSaveable(CudnnOpaqueParamsSaveable):
    converter_class = CudnnParamsFormatConverterGRU


class CudnnRNNTanhSaveable(CudnnOpaqueParamsSaveable):
    converter_class = CudnnParamsFormatConverterTanh


class CudnnRNNReluSaveable(CudnnOpaqueParamsSaveable):
    converter_class = CudnnParamsFormatConverterRelu
