"""SWATS, RAdam, Ranger and Lookahead for graph mode. They work with or without `activate()`.

The classes named `...Optimizer` are `tf.train` optimizers. The short names are Keras ones, with `get_updates`.
"""

import importlib
from typing import TYPE_CHECKING, Any

from tf1compat.optimizers.plan import Plan
from tf1compat.optimizers.train_classes import LookaheadOptimizer, RAdamOptimizer, RangerOptimizer, SWATSOptimizer
from tf1compat.optimizers.train_wrapper import plan_for

if TYPE_CHECKING:
    from tf1compat.optimizers.keras_classes import SWATS, Lookahead, RAdam, Ranger

__all__ = [
    "SWATS",
    "Lookahead",
    "LookaheadOptimizer",
    "Plan",
    "RAdam",
    "RAdamOptimizer",
    "Ranger",
    "RangerOptimizer",
    "SWATSOptimizer",
    "plan_for",
]


def __getattr__(name: str) -> Any:
    # Keras takes a second to import, so it waits until one of its classes is wanted.
    if name in __all__:
        return getattr(importlib.import_module(f"{__name__}.keras_classes"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
