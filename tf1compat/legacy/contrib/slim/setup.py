"""Registers the one gradient that tf-slim needs and lacks."""

import tensorflow.compat.v1 as tf

from tf1compat.patching.imports import when_imported


def install() -> None:
    # This waits for the submodule, because `tf_slim` itself may be in mid-import while TensorFlow loads.
    when_imported("tf_slim.layers.layers", _register_gdn_gradient)


def _register_gdn_gradient() -> None:
    """tf-slim's GDN layer asks for this gradient by name, and nothing registers it."""
    from tf_slim.layers.layers import GDN

    tf.RegisterGradient("GDNLowerBound")(GDN._lower_bound_grad)
