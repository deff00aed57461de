"""Passes on and documents the constructor arguments that the optimizers share."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)

_COMMON_OPTIONS = {
    "warmup_steps": "Raises the learning rate linearly over this many updates.",
    "decay": "Divides the learning rate by 1 + decay * (the number of updates so far).",
    "amsgrad": "Divides by the largest second moment so far, as AMSGrad does.",
    "weight_decay": "Adds this multiple of the weights to the gradient, as an L2 penalty does.",
    "decoupled_weight_decay": "Shrinks the weights by learning rate * weight_decay instead, as AdamW does.",
    "exclude_from_weight_decay": "Regular expressions. A variable whose name contains a match does not decay.",
    "gradient_centralization": "Subtracts each output unit's mean from the gradient of its weights.",
    "use_locking": "Locks each variable while Adam's kernel updates it, as in `tf.train.AdamOptimizer`.",
    "clipnorm": "Scales each variable's gradient down to at most this L2 norm.",
    "clipvalue": "Clips each element of a gradient to at most this absolute value.",
}


def accepted_by(function: Callable[..., Any], arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that `function` has a parameter for. A constructor forwards its own by passing `locals()`."""
    return {name: arguments[name] for name in inspect.signature(function).parameters if name in arguments}


def document_common_options(cls: Class) -> Class:
    """Adds the common options that `cls` takes to the `Args:` section, which must end its docstring."""
    if cls.__doc__:  # None under python -OO
        lines = [f"    {name}: {text}" for name, text in accepted_by(cls, _COMMON_OPTIONS).items()]
        cls.__doc__ = "\n".join([inspect.cleandoc(cls.__doc__), *lines])
    return cls
