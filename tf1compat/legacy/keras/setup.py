"""Prepares Keras for legacy code, if and when a script loads it."""

from types import ModuleType

import wrapt

from tf1compat import origins
from tf1compat.patching import features


def install() -> None:
    wrapt.register_post_import_hook(_restore_tf_keras, "tf_keras")
    wrapt.register_post_import_hook(_connect_preprocessing, "keras_preprocessing")


def _restore_tf_keras(_: ModuleType) -> None:
    features.install_each("tf1compat.legacy.keras", {"restoring": "1.15's tf.keras"})


def _connect_preprocessing(keras_preprocessing: ModuleType) -> None:
    """Its iterators derive from the `Sequence` of the Keras that it has been told of."""
    if origins.is_of_old_library("keras"):
        return
    from tf_keras.api._v1.keras import backend, utils

    keras_preprocessing.set_keras_submodules(backend, utils)
