"""The rules for tf-keras, which also holds `tf.layers`. This module loads only once Keras has."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend

from tf1compat.legacy.seeds.rules import Rule, adds

Today = Callable[..., Any]


def _seeded_by_numpy(draw: Today) -> Rule:
    """Noise layers drew through the backend, which takes each op's seed from `np.random`."""

    def rule(today: Today, generator: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
        if generator._rng_type == generator.RNG_STATELESS:
            return today(generator, *args, **kwargs)
        kwargs.pop("nonce", None)
        return draw(*args, seed=generator._seed, **kwargs)

    return rule


def _recurrent_dropout(today: Today, generator: Any, *args: Any, **kwargs: Any) -> Any:
    """So did recurrent layers."""
    return today(backend, *args, **kwargs)


def _known_sizes(images: tf.Tensor, data_format: str) -> list[bool]:
    """Whether the height, and the width, are static."""
    sizes = images.shape[2:] if data_format == "channels_first" else images.shape[1:3]
    return [size is not None for size in sizes.as_list()] if images.shape.rank else [False]


def _transposed_sizes(call: Any) -> int:
    """Height and width were read and scaled at run time, even when they were known."""
    return (7 if call.self.padding == "valid" else 5) * sum(_known_sizes(call.inputs, call.self.data_format))


def _flatten(call: Any) -> int:
    """An unknown batch size was read at run time, even when the other sizes were known."""
    shape = call.inputs.shape
    return 6 * (bool(shape.rank) and tf.dimension_value(shape[0]) is None and shape[1:].is_fully_defined())


def _momentum(call: Any) -> int:
    """The momentum became a constant even in inference."""
    training = tf.get_static_value(call.training)
    return training is not None and not training


def _reshaped_matches(call: Any) -> int:
    """Today accuracy measures the labels, and restores their last axis if it was squeezed."""
    return -1 - (call.y_true.shape.rank == call.y_pred.shape.rank)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "activations": {"selu": adds(7), "softmax": adds(lambda call: 6 * ((call.x.shape.rank or 0) > 2))},
    "backend": {
        "RandomGenerator.random_normal": _seeded_by_numpy(backend.random_normal),
        "RandomGenerator.random_uniform": _seeded_by_numpy(backend.random_uniform),
        "resize_images": adds(lambda call: 4 * all(_known_sizes(call.x, call.data_format))),
    },
    "layers": {
        "Conv2DTranspose.call": adds(_transposed_sizes),
        "Dropout.call": adds(lambda call: -(not tf.is_tensor(call.self.rate) and call.self.rate == 0)),
        "Flatten.call": adds(_flatten),
        "TimeDistributed.call": adds(-2),
    },
    "layers.convolutional.base_conv": {"Conv.build": adds(lambda call: max(call.self.dilation_rate) == 1)},
    "layers.normalization.batch_normalization": {"BatchNormalizationBase._fused_batch_norm": adds(_momentum)},
    "layers.rnn.dropout_rnn_cell_mixin": {"_generate_dropout_mask": _recurrent_dropout},
    "utils.losses_utils": {"compute_weighted_loss": adds(lambda call: 9 * (call.sample_weight is None))},
    "utils.metrics_utils": {"sparse_categorical_matches": adds(_reshaped_matches)},
}

RULES = {f"tf_keras.src.{module}:{name}": rule for module, rules in _BY_MODULE.items() for name, rule in rules.items()}
