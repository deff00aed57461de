"""Prepares Keras for legacy code, if and when a script loads it."""

from tf1compat.patching.imports import when_imported


def install() -> None:
    when_imported("tf_keras", _restore_tf_keras)
    when_imported("keras_preprocessing", _connect_preprocessing)


def _restore_tf_keras() -> None:
    from tf1compat.legacy.keras import restoring

    restoring.install()


def _connect_preprocessing() -> None:
    """Its iterators derive from the `Sequence` of the Keras that it has been told of."""
    import keras_preprocessing
    from tf_keras.api._v1.keras import backend, utils

    keras_preprocessing.set_keras_submodules(backend, utils)
