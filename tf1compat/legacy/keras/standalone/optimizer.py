"""The base class of standalone Keras's optimizers, and their lookup by name."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.saving.legacy.serialization import serialize_keras_object

from tf1compat.legacy.keras.standalone import lookup
from tf1compat.legacy.keras.standalone.interfaces import legacy_get_updates_support

__all__ = ["Optimizer", "TFOptimizer", "clip_norm", "deserialize", "get", "serialize"]

_SYNONYMS = {"lr": "learning_rate", "learning_rate": "lr"}


class Optimizer(optimizer_v1.Optimizer):
    """A subclass may keep its rate in `lr`, as in 2.2, or in `learning_rate`, as in 2.3: both names find it."""

    def __init__(self, **kwargs: Any) -> None:
        if unknown := kwargs.keys() - {"clipnorm", "clipvalue"}:
            raise TypeError(f"{type(self).__name__} does not take {', '.join(sorted(unknown))}.")
        super().__init__()
        self.__dict__.update(kwargs)

    def __getattr__(self, name: str) -> Any:
        if _SYNONYMS.get(name) in vars(self):
            return vars(self)[_SYNONYMS[name]]
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def get_gradients(self, loss: Any, params: list[Any]) -> list[Any]:
        """`clipnorm` bounds the norm of all gradients together, where tf.keras bounds each."""
        gradients = backend.gradients(loss, params)
        if unreached := [param.name for param, gradient in zip(params, gradients, strict=True) if gradient is None]:
            raise ValueError(
                f"The loss has no gradient for {', '.join(unreached)}. Either it does not depend on them, or the path "
                "leads through an op without a gradient, such as K.argmax or K.round."
            )
        if (limit := getattr(self, "clipnorm", 0)) > 0:
            norm = tf.sqrt(sum(tf.reduce_sum(tf.square(gradient)) for gradient in gradients))
            gradients = [clip_norm(gradient, limit, norm) for gradient in gradients]
        if (limit := getattr(self, "clipvalue", 0)) > 0:
            gradients = [tf.clip_by_value(tf.convert_to_tensor(gradient), -limit, limit) for gradient in gradients]
        # No weight changes before all gradients are done. In 2.2.4 some saw the new weights, now and then.
        return tf.tuple(gradients) if gradients else []


def clip_norm(g: Any, c: float, n: Any) -> Any:
    """Scales the gradient `g` by as much as brings the norm `n` down to `c`."""
    return g if c <= 0 else tf.scalar_mul(c / tf.maximum(n, c), g)


class TFOptimizer(optimizer_v1.TFOptimizer, Optimizer):
    """Trains a Keras model with a `tf.train` optimizer."""

    def __init__(self, optimizer: tf.train.Optimizer) -> None:
        optimizer_v1.TFOptimizer.__init__(self, optimizer)

    get_updates = legacy_get_updates_support(optimizer_v1.TFOptimizer.get_updates)


def serialize(optimizer: Any) -> Any:
    return serialize_keras_object(optimizer)


def deserialize(config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> Any:
    name = config["class_name"]
    is_stock = name.lower() in ("sgd", "rmsprop", "adagrad", "adadelta", "adam", "adamax", "nadam")
    return lookup.deserialize(
        {**config, "class_name": name.lower() if is_stock else name}, "optimizers", custom_objects
    )


def get(identifier: Any) -> Any:
    if isinstance(identifier, tf.train.Optimizer):
        return TFOptimizer(identifier)
    if isinstance(identifier, str):
        identifier = {"class_name": identifier, "config": {}}
    if isinstance(identifier, dict):
        return deserialize(identifier)
    if not hasattr(identifier, "get_updates"):
        raise ValueError(f"Expected an optimizer, its name or its config, not {identifier!r}.")
    return identifier
