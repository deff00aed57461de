"""The rules for tf-keras, which also holds `tf.layers`. This module loads only once Keras has."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.utils import control_flow_util

from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, rank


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


def _reshaped_matches(call: Any) -> int:
    """Today accuracy measures the labels, and restores their last axis if it was squeezed."""
    return -1 - (rank(call.y_true) == rank(call.y_pred))


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "activations": {"selu": adds(7), "softmax": adds(lambda call: 6 * ((rank(call.x) or 0) > 2))},
    "backend": {
        "RandomGenerator.random_normal": _seeded_by_numpy(backend.random_normal),
        "RandomGenerator.random_uniform": _seeded_by_numpy(backend.random_uniform),
        "resize_images": adds(lambda call: 4 * all(_known_sizes(call.x, call.data_format))),
    },
    "layers": {
        "Conv2DTranspose.call": adds(_transposed_sizes),
        "Dropout.call": _dropout_layer,
        "Flatten.call": adds(_flatten),
        "TimeDistributed.call": adds(-2),
    },
    "layers.convolutional.base_conv": {"Conv.build": adds(lambda call: max(call.self.dilation_rate) == 1)},
    "layers.normalization.batch_normalization": {"BatchNormalizationBase._fused_batch_norm": adds(_momentum)},
    "layers.rnn.dropout_rnn_cell_mixin": {"_generate_dropout_mask": _recurrent_dropout},
    "regularizers": {f"{name}.__call__": _penalty for name in ("L1", "L1L2", "L2")},
    "utils.losses_utils": {"compute_weighted_loss": adds(lambda call: 9 * (call.sample_weight is None))},
    "utils.metrics_utils": {"sparse_categorical_matches": adds(_reshaped_matches)},
}

RULES = by_target("tf_keras.src", _BY_MODULE)
