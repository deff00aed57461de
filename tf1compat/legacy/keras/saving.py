"""Makes `save` and `load_model` treat files and `get_updates` optimizers as TensorFlow 1.15 did."""

from collections.abc import Callable
from typing import Any

from tf_keras.src.optimizers import optimizer_v1

from tf1compat.patching import patch


def install() -> None:
    patch("tf_keras.src.saving.saving_lib:saving_v3_enabled", lambda _: lambda: False)
    patch("tf_keras.src.saving.legacy.saving_utils:try_build_compiled_arguments", _preparing_optimizer_state)


def _preparing_optimizer_state(build_compiled_arguments: Callable[[Any], None]) -> Callable[[Any], None]:
    """Wraps the last step that sees the model before `load_model` fills in the optimizer's weights.

    tf-keras then asks the optimizer for `_create_all_weights`, which old subclasses lack, and
    drops the saved state. Their weights only come into being in `get_updates`.
    """

    def prepare(model: Any) -> None:
        build_compiled_arguments(model)
        optimizer = model.optimizer
        if isinstance(optimizer, optimizer_v1.Optimizer):
            optimizer._create_all_weights = _TrainFunctionBuilder(model)

    return prepare


class _TrainFunctionBuilder:
    """Stands in for one optimizer's `_create_all_weights`, once."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, params: object) -> None:
        del self._model.optimizer._create_all_weights
        self._model._make_train_function()
