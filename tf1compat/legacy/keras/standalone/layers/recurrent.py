"""The recurrent layers and the wrappers of standalone Keras."""

import functools
from typing import Any

from tf_keras.api._v1.keras import layers as originals
from tf_keras.src import backend
from tf_keras.src.layers.rnn import base_conv_lstm, base_conv_rnn
from tf_keras.src.saving.legacy.serialization import serialize_keras_object
from tf_keras.src.utils.generic_utils import has_arg

from tf1compat.legacy.keras.standalone import lookup
from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.layers.adapting import adapted, draw_seeds_from_numpy
from tf1compat.legacy.signatures import OldSignature

__all__ = [
    "GRU",
    "LSTM",
    "RNN",
    "Bidirectional",
    "ConvLSTM2D",
    "CuDNNGRU",
    "CuDNNLSTM",
    "GRUCell",
    "LSTMCell",
    "SimpleRNN",
    "SimpleRNNCell",
    "StackedRNNCells",
    "TimeDistributed",
    "Wrapper",
]

SimpleRNNCell = adapted(originals.SimpleRNNCell)
GRUCell = adapted(originals.GRUCell)
LSTMCell = adapted(originals.LSTMCell)
_CELLS = {cell.__bases__[0]: cell for cell in (SimpleRNNCell, GRUCell, LSTMCell, adapted(base_conv_lstm.ConvLSTMCell))}


class _GateWeights:
    """One gate's part of a cell's weight, such as `kernel_i`. Subclasses use these, and may assign their own."""

    def __init__(self, weight: str, position: int) -> None:
        self._weight, self._position = weight, position

    def __get__(self, cell: Any, owner: type) -> Any:
        if cell is None:
            return self
        whole = getattr(cell, self._weight)
        return None if whole is None else whole[..., self._position * cell.units : (self._position + 1) * cell.units]


for _cell, _gates, _others in ((LSTMCell, "ifco", ["bias"]), (GRUCell, "zrh", [])):
    for _weight in ("kernel", "recurrent_kernel", *_others):
        for _position, _gate in enumerate(_gates):
            setattr(_cell, f"{_weight}_{_gate}", _GateWeights(_weight, _position))


class StackedRNNCells(Layer):
    """Cells that act as one. Their states form one flat list, where tf-keras nests them."""

    def __init__(self, cells: list[Any], **kwargs: Any) -> None:
        for cell in cells:
            if not hasattr(cell, "call") or not hasattr(cell, "state_size"):
                raise ValueError(f"A cell needs a call method and a state_size, which {cell!r} lacks.")
        self.reverse_state_order = kwargs.pop("reverse_state_order", False)
        super().__init__(**kwargs)
        self.cells = cells

    def _in_state_order(self, per_cell: list[Any]) -> list[Any]:
        return per_cell[::-1] if self.reverse_state_order else per_cell

    @property
    def state_size(self) -> tuple[Any, ...]:
        return tuple(size for cell in self._in_state_order(self.cells) for size in _state_sizes(cell))

    @property
    def output_size(self) -> Any:
        return _output_size(self.cells[-1])

    def build(self, input_shape: Any) -> None:
        step_shape, *constant_shapes = input_shape if isinstance(input_shape, list) else [input_shape]
        for cell in self.cells:
            _build_cell(cell, step_shape, constant_shapes)
            step_shape = (step_shape[0], _output_size(cell))
        self.built = True

    def call(self, inputs: Any, states: Any, constants: Any = None, **kwargs: Any) -> tuple[Any, list[Any]]:
        remaining = iter(states)
        states_by_cell = [[next(remaining) for _ in _state_sizes(cell)] for cell in self._in_state_order(self.cells)]
        new_states = []
        for cell, cell_states in zip(self.cells, self._in_state_order(states_by_cell), strict=True):
            given = {"constants": constants} if has_arg(cell.call, "constants") else {}
            inputs, cell_states = cell.call(inputs, cell_states, **given, **kwargs)
            new_states.append(cell_states)
        return inputs, [state for cell_states in self._in_state_order(new_states) for state in cell_states]

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"cells": [serialize_keras_object(cell) for cell in self.cells]}

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> "StackedRNNCells":
        return cls(**config | {"cells": [lookup.deserialize_layer(cell, custom_objects) for cell in config["cells"]]})


def _state_sizes(cell: Any) -> list[Any]:
    return list(cell.state_size) if hasattr(cell.state_size, "__len__") else [cell.state_size]


def _output_size(cell: Any) -> Any:
    return getattr(cell, "output_size", None) or _state_sizes(cell)[0]


def _build_cell(cell: Any, step_shape: Any, constant_shapes: list[Any]) -> None:
    if isinstance(cell, Layer) and not cell.built:
        takes_constants = constant_shapes and has_arg(cell.call, "constants")
        cell.build([step_shape, *constant_shapes] if takes_constants else step_shape)
        cell.built = True


class RNN(adapted(originals.RNN)):  # type: ignore[misc]
    def __init__(
        self,
        cell: Any,
        return_sequences: bool = False,
        return_state: bool = False,
        go_backwards: bool = False,
        stateful: bool = False,
        unroll: bool = False,
        **kwargs: Any,
    ) -> None:
        if isinstance(cell, list | tuple):
            cell = StackedRNNCells(list(cell))
        if type(cell) in _CELLS:  # LSTM and the like have just made it, from the classes of tf-keras
            cell.__class__ = _CELLS[type(cell)]
            cell._added_metrics, cell._self_tracked_trackables = [], []
            draw_seeds_from_numpy(cell)
        super().__init__(cell, return_sequences, return_state, go_backwards, stateful, unroll, **kwargs)

    def build(self, input_shape: Any) -> None:
        input_shape = shapes.as_tuples(input_shape)
        sequence, *others = input_shape if isinstance(input_shape, list) else [input_shape]
        constant_shapes = others[len(others) - self._num_constants :]
        _build_cell(self.cell, (sequence[0], *sequence[2:]), constant_shapes)
        super().build(input_shape)

    def _maybe_reset_cell_dropout_mask(self, cell: Any) -> None:
        for each in getattr(cell, "cells", [cell]):
            super()._maybe_reset_cell_dropout_mask(each)

    def add_update(self, updates: Any, inputs: Any = None) -> None:
        """Ties state updates to the current call, since tf-keras no longer passes `inputs`."""
        super().add_update(updates, updates if inputs is None else inputs)

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> "RNN":
        return super().from_config(dict(config), lookup.layer_classes(custom_objects))


SimpleRNN = adapted(originals.SimpleRNN, RNN)
GRU = adapted(originals.GRU, RNN)
LSTM = adapted(originals.LSTM, RNN)


class ConvRNN2D(adapted(base_conv_rnn.ConvRNN, RNN, "ConvRNN2D")):  # type: ignore[misc]
    def reset_states(self, states: Any = None) -> None:
        """tf-keras's own method needs its own kind of shapes."""
        self.compute_output_shape = functools.partial(base_conv_rnn.ConvRNN.compute_output_shape, self)
        try:
            super().reset_states(states)
        finally:
            del self.compute_output_shape


ConvLSTM2D = adapted(originals.ConvLSTM2D, ConvRNN2D)
CuDNNGRU = adapted(originals.CuDNNGRU)
CuDNNLSTM = adapted(originals.CuDNNLSTM)
for _layer in (CuDNNGRU, CuDNNLSTM):
    _layer.__init__ = OldSignature(newer=("go_backwards",)).restore(_layer.__init__)


class Wrapper(adapted(originals.Wrapper)):  # type: ignore[misc]
    @property
    def trainable(self) -> bool:
        return self.layer.trainable

    @trainable.setter
    def trainable(self, value: bool) -> None:
        for layer in self._layers:
            layer.trainable = value

    # In 2.2.4, weights that a subclass adds to the wrapper itself are neither trained nor saved.

    @property
    def trainable_weights(self) -> list[Any]:
        return [weight for layer in self._layers for weight in layer.trainable_weights]

    @property
    def non_trainable_weights(self) -> list[Any]:
        return [weight for layer in self._layers for weight in layer.non_trainable_weights]

    def __init__(self, layer: Any, **kwargs: Any) -> None:
        super().__init__(layer, **kwargs)
        self.trainable = kwargs.get("trainable", True)
        # Subclasses note here which tensor they passed on for each input.
        self._input_map: dict[str, Any] = {}

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> "Wrapper":
        return cls(**config | {"layer": lookup.deserialize_layer(config["layer"], custom_objects)})


TimeDistributed = adapted(originals.TimeDistributed, Wrapper)


class Bidirectional(adapted(originals.Bidirectional, Wrapper)):  # type: ignore[misc]
    def __init__(self, layer: Any, merge_mode: str | None = "concat", weights: Any = None, **kwargs: Any) -> None:
        super().__init__(layer, merge_mode, **kwargs)
        self._self_tracked_trackables = [self.forward_layer, self.backward_layer]
        self.layer = self.forward_layer
        self._initial_weights = weights
        for each in self._layers:
            each.zero_output_for_mask = False  # a masked step repeats the last output

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> "Bidirectional":
        settings = config | {"layer": lookup.deserialize_layer(config["layer"], custom_objects)}
        constant_count = settings.pop("num_constants", 0)
        layer = cls(**settings)
        layer._num_constants = constant_count
        return layer


def generate_dropout_mask(ones: Any, rate: float, training: Any = None, count: int = 1) -> Any:
    masks = [backend.in_train_phase(lambda: backend.dropout(ones, rate), ones, training) for _ in range(count)]
    return shapes.single(masks)
