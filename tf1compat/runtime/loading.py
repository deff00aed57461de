"""Imports TensorFlow in less time than a plain `import` takes."""

import importlib
import sys
from collections.abc import Callable
from typing import Any

import wrapt

from tf1compat.patching import features, patch
from tf1compat.runtime import lazy_api
from tf1compat.runtime.fast import process, switch

# TensorFlow imports this last, and with it all of tf-keras, much of SciPy and pandas. It does without if it cannot.
_KERAS_ENTRY = "tf_keras.src.optimizers"


def import_tensorflow() -> None:
    """Leaves tf-keras to load when it is first used."""
    if "tensorflow" in sys.modules or "tf_keras" in sys.modules:
        importlib.import_module("tensorflow")
        return
    if switch.is_on:
        lazy_api.install()
    sys.modules[_KERAS_ENTRY] = None  # type: ignore[assignment]
    try:
        with process.configured():
            importlib.import_module("tensorflow")
    finally:
        del sys.modules[_KERAS_ENTRY]
    if switch.is_on:
        lazy_api.make_up_for_unloaded()
    _stand_in_for_keras()
    _hide_graph_mode_from_keras()


@features.optional("loading tf-keras when TensorFlow calls for it")
def _stand_in_for_keras() -> None:
    """TensorFlow calls back into what tf-keras registers as it loads. Until it has, such a call loads it."""
    from tensorflow.python.checkpoint import checkpoint
    from tensorflow.python.util import keras_deps

    checkpoint.register_session_provider(_keras_function("backend", "get_session"))
    keras_deps.register_get_session_function(_keras_function("backend", "get_session"))
    keras_deps.register_clear_session_function(_keras_function("backend", "clear_session"))
    keras_deps.register_load_model_function(_keras_function("saving.legacy.save", "load_model"))
    patch(
        "tensorflow.python.saved_model.revived_types:deserialize",
        "a SavedModel needs the types that tf-keras registers",
        _after_loading_keras,
    )


def _hide_graph_mode_from_keras() -> None:
    """While it loads, tf-keras picks some classes by TensorFlow's mode. Its choice must not depend on when that is."""

    def while_keras_loads(enabled: Callable[[], bool]) -> Callable[[], bool]:
        return lambda: "tf_keras" in sys.modules or enabled()

    reason = "tf-keras loads late, and must pick the classes that it would have picked early"
    undo = patch("tensorflow.compat.v2.__internal__.tf2:enabled", reason, while_keras_loads)
    wrapt.register_post_import_hook(lambda _: undo(), "tf_keras")


def _keras_function(module: str, name: str) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        return getattr(importlib.import_module(f"tf_keras.src.{module}"), name)(*arguments, **keywords)

    return call


def _after_loading_keras(deserialize: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def load_and_deserialize(proto: Any) -> Any:
        importlib.import_module(_KERAS_ENTRY)
        return deserialize(proto)

    return load_and_deserialize
