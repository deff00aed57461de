"""Registers the one gradient that tf-slim needs and lacks."""

from types import ModuleType

import tensorflow.compat.v1 as tf
import wrapt


def install() -> None:
    # This waits for the submodule, because `tf_slim` itself may be in mid-import while TensorFlow loads.
    wrapt.register_post_import_hook(_register_gdn_gradient, "tf_slim.layers.layers")


def _register_gdn_gradient(layers: ModuleType) -> None:
    """tf-slim's GDN layer asks for this gradient by name, and nothing registers it."""
    tf.RegisterGradient("GDNLowerBound")(layers.GDN._lower_bound_grad)
