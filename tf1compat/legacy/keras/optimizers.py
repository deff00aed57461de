"""Where the optimizers of tf-keras take other steps than those of TensorFlow 1.15's `tf.keras`."""

import functools
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.keras.shared_names import SRC
from tf1compat.patching import patch

Method = Callable[..., Any]

_BASE = f"{SRC}.optimizers.legacy.optimizer_v2:OptimizerV2"


def install() -> None:
    patch(
        f"{SRC}.optimizers.legacy.adagrad:Adagrad.from_config",
        'the accumulators of "adagrad", given by name, started at zero',
        _starting_at_zero,
    )
    clipping = "gradients were clipped as they were computed, and applied as they were given"
    patch(f"{_BASE}.get_gradients", clipping, _clipping_gradients)
    patch(f"{_BASE}._compute_gradients", clipping, _clipping_pairs)
    patch(f"{_BASE}._transform_gradients", clipping, lambda _: _later_transforms)


def _starting_at_zero(from_config: Any) -> Any:
    def load(cls: type, config: dict[str, Any], custom_objects: Any = None) -> Any:
        return from_config.__func__(cls, {"initial_accumulator_value": 0.0, **config}, custom_objects)

    return classmethod(load)


def _clipping_gradients(get_gradients: Method) -> Method:
    @functools.wraps(get_gradients)
    def get_clipped(self: Any, loss: Any, params: Any) -> list[Any]:
        pairs = [(gradient, None) for gradient in get_gradients(self, loss, params)]
        return [gradient for gradient, _ in _clipped(self, pairs)]

    return get_clipped


def _clipping_pairs(compute_gradients: Method) -> Method:
    @functools.wraps(compute_gradients)
    def compute_clipped(self: Any, *args: Any, **kwargs: Any) -> list[Any]:
        return _clipped(self, compute_gradients(self, *args, **kwargs))

    return compute_clipped


def _clipped(optimizer: Any, pairs: list[Any]) -> list[Any]:
    """By norm first, where tf-keras starts with the value."""
    if optimizer.clipnorm is None and optimizer.clipvalue is None:
        return pairs
    present = [pair for pair in pairs if pair[0] is not None]
    clipped = iter(optimizer._clipvalue_fn(optimizer._clipnorm_fn(present)))
    return [pair if pair[0] is None else next(clipped) for pair in pairs]


def _later_transforms(optimizer: Any, pairs: list[Any]) -> list[Any]:
    """Those that came after 1.15 stay where they are."""
    for transform in (optimizer._global_clipnorm_fn, *optimizer.gradient_transformers):
        pairs = transform(pairs)
    return pairs
