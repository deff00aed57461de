"""Gives TensorFlow's own classes and functions their old behaviour."""

from tf1compat.patching import features

_FEATURES = {
    "host_faults": "the repairs to this release of TensorFlow",
    "tensor_class": "tf.Tensor as the type of a graph tensor",
    "conversions": "the sizes and fed values that 1.15 took",
    "unknown_sizes": "1.15's comparisons of unknown sizes",
    "variables": "1.15's initial values and regularizers of variables",
    "datasets": "1.15's elements of tf.data",
    "arithmetic": "1.15's results of tf.math and tf.nn",
    "gradients": "1.15's gradients at zeros, NaNs and repeated indices",
    "nans": "dropping the NaNs that 1.15 dropped",
    "edge_values": "the notes on values that were NaN",
    "windows": "the note on the windows of 3-D ops",
    "saturation": "the note on the logarithm of a saturated activation",
    "step_race": "the order of an update and its step's increment",
}


def install() -> None:
    features.install_each("tf1compat.legacy.core", _FEATURES)
