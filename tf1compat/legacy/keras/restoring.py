"""Gives the classes of tf-keras the methods, parameters and arithmetic that they had in TensorFlow 1.15."""

import warnings

from tf1compat.legacy.keras import methods, saving
from tf1compat.patching import add, patch


def install() -> None:
    saving.install()
    add("tf_keras.src.engine.base_layer:Layer.apply", methods.apply)
    add("tf_keras.src.engine.sequential:Sequential.predict_classes", methods.predict_classes)
    add("tf_keras.src.engine.sequential:Sequential.predict_proba", methods.predict_proba)
    patch("tf_keras.src.engine.training:Model.to_yaml", lambda _: methods.to_yaml)
    patch("tf_keras.src.engine.base_layer_v1:Layer.add_update", methods.taking_inputs)
    # It is said of any initializer that does not derive from a class that 1.15 did not have.
    warnings.filterwarnings("ignore", r"The `keras\.\w+\.serialize\(\)` API should only be used")
