"""The rules for `tf.signal`."""

from typing import Any

import numpy as np

from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, substituted


def _sizes_as_ops(today: Today, *args: Any, **kwargs: Any) -> Any:
    """It computed its sizes in the graph, even static ones."""
    return substituted(today, "tensor_util", constant_value=lambda _: None)(*args, **kwargs)


# Today a static length becomes a second constant.
_transform = adds(lambda call: -isinstance(call.fft_length, np.ndarray))

_BY_MODULE: dict[str, dict[str, Rule]] = {
    "ops.gen_spectral_ops": dict.fromkeys(("irfft", "irfft2d", "irfft3d", "rfft", "rfft2d", "rfft3d"), _transform),
    "ops.signal.mel_ops": {"linear_to_mel_weight_matrix": adds(lambda call: -isinstance(call.sample_rate, int))},
    "ops.signal.reconstruction_ops": {"overlap_and_add": _sizes_as_ops},
    "ops.signal.shape_ops": {"frame": _sizes_as_ops},
}

RULES = by_target("tensorflow.python", _BY_MODULE)
