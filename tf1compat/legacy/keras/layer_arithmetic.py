"""Where a layer of tf-keras computes other numbers than it did in both old Kerases."""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.keras.shared_names import SRC
from tf1compat.patching import patch

Method = Callable[..., Any]

_BATCH_NORM = f"{SRC}.layers.normalization.batch_normalization:BatchNormalizationBase"


def install() -> None:
    for cell in ("lstm:LSTMCell", "gru:GRUCell"):
        reason = "implementation 2 had recurrent dropout, with one mask for all gates"
        patch(f"{SRC}.layers.rnn.{cell}.__init__", reason, _keeping_implementation)
        patch(f"{SRC}.layers.rnn.{cell}.call", reason, _dropping_state)
    patch(f"{_BATCH_NORM}.call", "masked steps counted in the statistics", _normalizing_every_step)
    patch(f"{SRC}.layers:Softmax.call", "masked steps had their share", _softmax_of_every_step)


def _keeping_implementation(construct: Method) -> Method:
    @functools.wraps(construct)
    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        construct(self, *args, **kwargs)
        self.implementation = kwargs.get("implementation", self.implementation)

    return __init__


def _dropping_state(step: Method) -> Method:
    def call(self: Any, inputs: Any, states: Any, training: Any = None) -> Any:
        if self.implementation != 1 and 0 < self.recurrent_dropout < 1:
            output, *others = tf.nest.flatten(states)
            gates = 4 if others else 3
            # Every gate's mask is drawn, the input's first, though only one of each kind is used.
            self.get_dropout_mask_for_cell(inputs, training, gates)
            mask = self.get_recurrent_dropout_mask_for_cell(output, training, gates)[0]
            states = tf.nest.pack_sequence_as(states, [output * mask, *others])
        return step(self, inputs, states, training)

    return call


def _normalizing_every_step(normalize: Method) -> Method:
    def call(self: Any, inputs: Any, training: Any = None, mask: Any = None) -> Any:
        return normalize(self, inputs, training, _unless_inherited(mask, inputs))

    return call


def _softmax_of_every_step(softmax: Method) -> Method:
    def call(self: Any, inputs: Any, mask: Any = None) -> Any:
        return softmax(self, inputs, _unless_inherited(mask, inputs))

    return call


def _unless_inherited(mask: Any, inputs: Any) -> Any:
    """A script that passes a mask of its own was written for a later Keras, and means it."""
    return None if mask is getattr(inputs, "_keras_mask", None) else mask
