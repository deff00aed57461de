"""Makes `save` and `load_model` treat files and `get_updates` optimizers as TensorFlow 1.15 did."""

import importlib
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src.engine import training_v1
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.saving import saving_api
from tf_keras.src.saving.legacy import save

from tf1compat.legacy.keras.lambdas import loading as lambdas
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.views import import_view
from tf1compat.patching import patch, surround

_SAVE_OPTIONS = OldSignature(placed={"include_optimizer": ("overwrite", True), "signatures": ("save_format", None)})
save_model = _SAVE_OPTIONS.restore(saving_api.save_model)


def install() -> None:
    patch(
        "tf_keras.src.saving.saving_lib:saving_v3_enabled",
        "a model saved as NAME.keras was an HDF5 file",
        lambda _: lambda: False,
    )
    patch(
        "tf_keras.src.saving.legacy.saving_utils:try_build_compiled_arguments",
        "load_model restored the state of a get_updates optimizer",
        _preparing_optimizer_state,
    )
    patch(
        "tf_keras.src.saving.saving_api:save_weights",
        "NAME.weights.h5 was a plain .h5 file",
        lambda _: save.save_weights,
    )
    patch(
        "tf_keras.src.saving.saving_api:load_weights",
        "NAME.weights.h5 was a plain .h5 file",
        lambda _: save.load_weights,
    )
    surround("tf_keras.src.utils.generic_utils:func_load", lambdas.REASON, lambdas.load)
    patch(
        "tf_keras.src.layers.core.lambda_layer:Lambda._parse_function_from_config",
        "a saved Lambda's function is legacy code",
        _with_old_globals,
    )
    patch("tf_keras.src.engine.training:Model.save", "its third parameter was include_optimizer", _SAVE_OPTIONS.restore)


def _with_old_globals(parse_function: Callable[..., Any]) -> Any:
    """A saved function runs as legacy code, and sees the `K` and `np` that it saw inside the old Keras."""

    def parse(config: dict[str, Any], custom_objects: dict[str, Any] | None, *attributes: str) -> Any:
        _, module_key, _ = attributes
        home = str(config.get(module_key))
        ours = importlib.import_module(home) if home.startswith("tf1compat.") else None
        root = "tensorflow.keras" if config.get("module") else "keras"  # standalone Keras did not record it
        names = {"K": import_view(f"{root}.backend"), "np": np, "tf": import_view("tensorflow")}
        own = vars(sys.modules[config["module"]]) if config.get("module") in sys.modules else {}
        legacy = {"__name__": "__main__", "__spec__": None}
        function = parse_function(config, names | own | legacy | (custom_objects or {}), *attributes)
        if ours and function.__closure__ is None:
            # Our own function is taken as it is today, since its saved bytecode may call helpers that are gone.
            return getattr(ours, function.__code__.co_name, function)
        return function

    return staticmethod(parse)


def _preparing_optimizer_state(build_compiled_arguments: Callable[[Any], None]) -> Callable[[Any], None]:
    """Wraps the last step that sees the model before `load_model` fills in the optimizer's weights.

    tf-keras then asks the optimizer for `_create_all_weights`, which old subclasses lack, and
    drops the saved state. Their weights only come into being in `get_updates`. 1.15 built the step
    of every optimizer here, which also decides the names of those weights and later seeds.
    """

    def prepare(model: Any) -> None:
        build_compiled_arguments(model)
        optimizer = model.optimizer
        if isinstance(optimizer, optimizer_v1.Optimizer) or _has_graph_to_train(model):
            optimizer._create_all_weights = _TrainFunctionBuilder(model)

    return prepare


def _has_graph_to_train(model: Any) -> bool:
    is_graph = isinstance(model, training_v1.Model) and model._is_graph_network and not tf.executing_eagerly()
    return is_graph and model.optimizer is not None


class _TrainFunctionBuilder:
    """Stands in for one optimizer's `_create_all_weights`, once."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, params: object) -> None:
        del self._model.optimizer._create_all_weights
        self._model._make_train_function()
