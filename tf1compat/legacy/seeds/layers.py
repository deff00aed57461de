"""The rules for tf-keras, which also holds `tf.layers`. This module loads only once Keras has."""

import functools
from contextvars import ContextVar
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.utils import control_flow_util

from tf1compat.legacy.differences import keras as gaps
from tf1compat.legacy.differences.seeds import RARE_FUNCTION
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, loses, rank

# From Klambauer et al., "Self-normalizing neural networks" (2017).
_SELU_ALPHA, _SELU_SCALE = 1.6732632423543772, 1.0507009873554805

_selects_plainly = ContextVar("selects_plainly", default=False)


def _seeded_by_numpy(draw: Today) -> Rule:
    """Noise layers drew through the backend, which takes each op's seed from `np.random`."""

    def rule(today: Today, generator: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
        if generator._rng_type == generator.RNG_STATELESS:
            return today(generator, *args, **kwargs)
        kwargs.pop("nonce", None)
        return draw(*args, seed=generator._seed, **kwargs)

    return rule


def _recurrent_dropout(today: Today, generator: Any, *args: Any, **kwargs: Any) -> Any:
    """Recurrent layers drew their masks through the backend, so with seeds from `np.random`."""
    return today(backend, *args, **kwargs)


def _dropout_layer(today: Today, layer: Any, inputs: Any, training: Any = None) -> tf.Tensor:
    """Even at a rate of zero, Dropout branched on `training`."""
    if tf.is_tensor(layer.rate) or layer.rate != 0:
        return today(layer, inputs, training)
    training = backend.learning_phase() if training is None else training
    return control_flow_util.smart_cond(training, lambda: tf.convert_to_tensor(inputs), lambda: tf.identity(inputs))


def _penalty(today: Today, regularizer: Any, x: Any) -> tf.Tensor:
    """Each term of a regularizer was a plain sum, added to a Python zero."""
    terms = [(getattr(regularizer, name, 0), size) for name, size in (("l1", tf.abs), ("l2", tf.square))]
    penalties = [factor * tf.reduce_sum(size(x)) for factor, size in terms if factor]
    return sum(penalties, 0.0) if penalties else today(regularizer, x)


def _known_sizes(images: tf.Tensor, data_format: str) -> list[bool]:
    """Whether the height, and the width, are static."""
    sizes = images.shape[2:] if data_format == "channels_first" else images.shape[1:3]
    return [size is not None for size in sizes.as_list()] if images.shape.rank else [False]


def _transposed_sizes(call: Any) -> int:
    """In Conv2DTranspose, height and width were read and scaled at run time, even when they were known."""
    return (7 if call.self.padding == "valid" else 5) * sum(_known_sizes(call.inputs, call.self.data_format))


def _flatten(call: Any) -> int:
    """Flatten read an unknown batch size at run time, even when the other sizes were known."""
    shape = call.inputs.shape
    return 6 * (bool(shape.rank) and tf.dimension_value(shape[0]) is None and shape[1:].is_fully_defined())


def _momentum(call: Any) -> int:
    """The momentum of batch normalization became a constant even in inference."""
    training = tf.get_static_value(call.training)
    return training is not None and not training


def _constant_scales(call: Any) -> int:
    """Fused batch normalization made its missing scale and offset once, when it was built. Today each call does."""
    return bool(call.self.fused) * ((not call.self.scale) + (not call.self.center))


def _placeholder(today: Today, shape: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Keras knew the sizes of a sparse input, even where the tensor did not."""
    result = today(shape, *args, **kwargs)
    if isinstance(result, tf.SparseTensor) and shape is not None:
        result.set_shape(shape)
    return result


def _selu(today: Today, x: Any) -> tf.Tensor:
    return _SELU_SCALE * backend.elu(x, _SELU_ALPHA)


def _softmax(today: Today, x: Any, axis: Any = -1) -> tf.Tensor:
    """Above rank 2 it was spelled out."""
    if (rank(x) or 0) <= 2:
        return today(x, axis)
    powers = tf.exp(x - tf.reduce_max(x, axis, keepdims=True))
    return powers / tf.reduce_sum(powers, axis, keepdims=True)


def _root(today: Today, x: Any) -> tf.Tensor:
    """Its lower bound was a clip, whose gradient is larger than that of today's `maximum`."""
    return tf.sqrt(tf.clip_by_value(x, 0.0, np.inf))


def _selecting_plainly(is_plain: bool, function: Today, /, *args: Any, **kwargs: Any) -> Any:
    """Has `function` select with the `where` of 1.15, which does not broadcast and has a smaller gradient."""
    token = _selects_plainly.set(is_plain)
    try:
        return function(*args, **kwargs)
    finally:
        _selects_plainly.reset(token)


def _where(today: Today, condition: Any, x: Any = None, y: Any = None, name: Any = None) -> tf.Tensor:
    is_plain = _selects_plainly.get() and rank(x) is not None and rank(condition) == rank(x) == rank(y)
    if not is_plain:
        return today(condition, x, y, name)
    if not (condition.shape.is_compatible_with(x.shape) and None not in condition.shape.as_list()[1:]):
        with ledger.counted_as(0):  # 1.15 tiled a mask in full, with the ops that today leave that to broadcasting.
            condition = tf.broadcast_to(condition, tf.shape(x))
    return tf.where(condition, x, y, name)


def _recurrence(today: Today, step_function: Today, *args: Any, **kwargs: Any) -> Any:
    return _selecting_plainly(True, today, functools.partial(_selecting_plainly, False, step_function), *args, **kwargs)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "activations": {"selu": _selu, "softmax": _softmax},
    "backend": {
        "placeholder": _placeholder,
        "RandomGenerator.random_normal": _seeded_by_numpy(backend.random_normal),
        "RandomGenerator.random_uniform": _seeded_by_numpy(backend.random_uniform),
        "elu": functools.partial(_selecting_plainly, True),
        "random_bernoulli": functools.partial(_selecting_plainly, True),
        "rnn": _recurrence,
        "sqrt": _root,
        "resize_images": adds(lambda call: 4 * all(_known_sizes(call.x, call.data_format))),
    },
    "layers": {
        "Conv2DTranspose.call": adds(_transposed_sizes),
        "Dropout.call": _dropout_layer,
        "Flatten.call": adds(_flatten),
        "LayerNormalization._fused_can_be_used": lambda today, layer, rank: False,
        "TimeDistributed.call": adds(-2),
    },
    "layers.convolutional.base_conv": {"Conv.build": adds(lambda call: max(call.self.dilation_rate) == 1)},
    "layers.normalization.batch_normalization": {
        "BatchNormalizationBase.build": adds(_constant_scales),
        "BatchNormalizationBase._fused_batch_norm": adds(lambda call: _momentum(call) - _constant_scales(call)),
        "BatchNormalizationBase.call": loses(RARE_FUNCTION, lambda call: call.self.virtual_batch_size is not None),
    },
    "layers.rnn.base_conv_rnn": {"ConvRNN.call": loses(gaps.COUNT_LOST)},
    "layers.rnn.gru": {"GRUCell.call": loses(gaps.COUNT_LOST, lambda call: call.self.implementation != 1)},
    "layers.rnn.dropout_rnn_cell_mixin": {"_generate_dropout_mask": _recurrent_dropout},
    "regularizers": {f"{name}.__call__": _penalty for name in ("L1", "L1L2", "L2")},
}

RULES = by_target("tf_keras.src", _BY_MODULE) | {"tensorflow.python.ops.array_ops:where_v2": _where}
