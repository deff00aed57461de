"""The hyper-parameters of each update rule, and their validation. The defaults are in the optimizers' signatures."""

import math
import numbers
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.errors import UsageError


@dataclass(kw_only=True)
class AdamSettings:
    """What RAdam and SWATS share. The first five may be scalar tensors."""

    # Variant -> its own epsilon.
    EPSILONS: ClassVar[dict[str, float]]

    learning_rate: Any
    beta1: Any
    beta2: Any
    epsilon: Any
    decay: Any
    variant: str
    warmup_steps: int
    amsgrad: bool
    weight_decay: float
    decoupled_weight_decay: bool
    exclude_from_weight_decay: Sequence[str]
    gradient_centralization: bool
    use_locking: bool

    def __post_init__(self) -> None:
        if not isinstance(self.variant, str) or self.variant not in self.EPSILONS:
            raise UsageError(f"variant must be {' or '.join(map(repr, self.EPSILONS))}, not {self.variant!r}.")
        if self.epsilon is None:
            self.epsilon = self.EPSILONS[self.variant]
        if not callable(self.learning_rate):
            self.learning_rate = _number_or_tensor("learning_rate", self.learning_rate, "[0, inf)")
        self.beta1 = _number_or_tensor("beta1", self.beta1, "[0, 1)")
        self.beta2 = _number_or_tensor("beta2", self.beta2, "[0, 1)")
        self.epsilon = _number_or_tensor("epsilon", self.epsilon, "(0, inf)")
        self.decay = _number_or_tensor("decay", self.decay, "[0, inf)")
        self.warmup_steps = whole_number("warmup_steps", self.warmup_steps, least=0)
        self.weight_decay = number("weight_decay", self.weight_decay, "[0, inf)")
        self.exclude_from_weight_decay = _patterns(self.exclude_from_weight_decay)
        for field in fields(self):
            if field.type is bool:
                setattr(self, field.name, _flag(field.name, getattr(self, field.name)))

    def decays(self, variable: tf.Variable) -> bool:
        name = variable.name.removesuffix(":0")
        return self.weight_decay > 0 and not any(re.search(each, name) for each in self.exclude_from_weight_decay)


@dataclass(kw_only=True)
class RAdamSettings(AdamSettings):
    EPSILONS: ClassVar[dict[str, float]] = {"paper": 1e-8, "tfnet": 1e-7}

    threshold: float
    skip_early: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        # The rectifier is not real below 4.
        self.threshold = number("threshold", self.threshold, "[4, inf)")


@dataclass(kw_only=True)
class SWATSSettings(AdamSettings):
    EPSILONS: ClassVar[dict[str, float]] = {"per_tensor": 1e-7, "paper": 1e-9}

    tolerance: float

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tolerance = number("tolerance", self.tolerance, "[0, inf)")


@dataclass
class LookaheadSettings:
    k: int
    alpha: float

    def __post_init__(self) -> None:
        self.k = whole_number("k", self.k, least=1)
        self.alpha = number("alpha", self.alpha, "(0, 1]")


def number(name: str, value: Any, interval: str) -> float:
    """`value` as a float, if it lies in an interval written like `[0, 1)`."""
    low, high = map(float, interval[1:-1].split(","))
    value = _unwrapped(value)
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        given = float(value)
        at_closed_end = (given == low and interval[0] == "[") or (given == high and interval[-1] == "]")
        if low < given < high or at_closed_end:
            return given
    raise UsageError(f"{name} must be a number in {interval}, not {value!r}.")


def whole_number(name: str, value: Any, least: int) -> int:
    value = _unwrapped(value)
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
    if not is_number or value != int(value) or not least <= value < 2**63:
        raise UsageError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def _number_or_tensor(name: str, value: Any, interval: str) -> Any:
    if not tf.is_tensor(value):
        return number(name, value, interval)
    if not value.shape.is_compatible_with([]):
        raise UsageError(f"{name} must be a scalar, not a tensor of shape {value.shape}.")
    return value


def _flag(name: str, value: Any) -> bool:
    if _unwrapped(value) not in (True, False):
        raise UsageError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def _patterns(given: Any) -> list[str]:
    try:
        return [re.compile(pattern).pattern for pattern in ([given] if isinstance(given, str) else given or ())]
    except (TypeError, re.error) as error:
        raise UsageError(f"exclude_from_weight_decay must be a list of regular expressions: {error}.") from None


def _unwrapped(value: Any) -> Any:
    return value.item() if isinstance(value, np.ndarray | np.generic) and value.size == 1 else value
