"""Gives a freshly loaded TensorFlow its 1.15 behaviour."""

from tf1compat.patching import features

_FEATURES = {
    "core.setup": "1.15's results",
    "devices.setup": "GPU code on a CPU",
    "seeds.setup": "1.15's draws from a seed",
    "keras.setup": "1.15's tf.keras",
    "contrib.slim.setup": "the repairs to tf-slim",
    "estimator.setup": "tf.estimator",
    "older.checkpoints": "checkpoints with the cell names of another release",
}


def install() -> None:
    features.install_each("tf1compat.legacy", _FEATURES)
