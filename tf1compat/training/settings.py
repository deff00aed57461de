"""What to train and how. Imports no TensorFlow, so that a wrong call is refused at once."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tf1compat.errors import UsageError

MAX_RUNS = 100


class ModelDefaults(NamedTuple):
    optimizer: str
    batch_size: int
    steps: int
    adaptive_rate: float  # for the optimizers that divide by the gradient's size
    tolerance: float  # of per-tensor SWATS, whose lg_err grows with the model
    save_every: int


MODELS = {
    "linear": ModelDefaults("sgd", batch_size=512, steps=500, adaptive_rate=0.3, tolerance=1e-4, save_every=250),
    "mlp": ModelDefaults("swats", batch_size=32, steps=2_000, adaptive_rate=3e-4, tolerance=0.1, save_every=500),
    "cnn": ModelDefaults("adam", batch_size=64, steps=1_000, adaptive_rate=1e-3, tolerance=0.1, save_every=100),
}
PLAIN_RATE = 0.01

_ADAM = ("beta1", "beta2", "epsilon")
_COMMON = (
    *_ADAM,
    "variant",
    "amsgrad",
    "decay",
    "warmup_steps",
    "weight_decay",
    "decoupled_weight_decay",
    "gradient_centralization",
)
_RADAM = (*_COMMON, "threshold", "skip_early")
# The keyword arguments that each optimizer takes from flags, besides its learning rate and tolerance.
OPTIONS = {
    "sgd": (),
    "momentum": ("momentum", "use_nesterov"),
    "adam": _ADAM,
    "radam": _RADAM,
    "ranger": (*_RADAM, "k", "alpha"),
    "swats": _COMMON,
}
VARIANTS = {"radam": ("paper", "tfnet"), "ranger": ("paper", "tfnet"), "swats": ("per_tensor", "paper")}


@dataclass(frozen=True)
class Run:
    """Everything but the data that decides the weights after a number of steps."""

    model: str
    optimizer: str
    learning_rate: float
    tolerance: float | None
    seed: int
    batch_size: int
    block: int
    options: dict[str, Any]


@dataclass(frozen=True)
class Schedule:
    """The steps at which things happen."""

    steps: int
    eval_every: int
    checkpoint_every: int
    trace_every: int

    def is_due(self, step: int, every: int) -> bool:
        """Whatever happens at intervals also happens at the last step. An interval of 0 means never."""
        return every > 0 and (step % every == 0 or step == self.steps)


@dataclass(frozen=True)
class Settings:
    """One call of `train`. The fields are its flags, and None or an empty list stands for the default."""

    model: str = "mlp"
    data: str | None = None
    target: str | None = None
    features: list[str] = field(default_factory=list)
    optimizer: list[str] = field(default_factory=list)
    learning_rate: list[float] = field(default_factory=list)
    tolerance: list[float] = field(default_factory=list)
    seed: list[int] = field(default_factory=list)
    batch_size: int | None = None
    block: int = 1
    options: dict[str, Any] = field(default_factory=dict)
    steps: int | None = None
    epochs: int | None = None
    eval_every: int | None = None
    checkpoint_every: int | None = None
    trace_every: int | None = None

    def runs(self) -> list[Run]:
        """One for each combination of optimizer, learning rate, tolerance and seed."""
        defaults = MODELS[self.model]
        optimizers = self.optimizer or [defaults.optimizer]
        self._check_options_are_taken(optimizers)
        if self.data is None and (self.target or self.features):
            raise UsageError("--target and --features choose columns of a CSV file. Name one with --data.")
        combinations = (
            (optimizer, rate, tolerance, seed)
            for optimizer in optimizers
            for rate in self.learning_rate or [defaults.adaptive_rate if "beta2" in OPTIONS[optimizer] else PLAIN_RATE]
            for tolerance in self._tolerances(optimizer, rate)
            for seed in self.seed or [0]
        )
        batch_size = self.batch_size or defaults.batch_size
        runs = [
            Run(self.model, optimizer, rate, tolerance, seed, batch_size, self.block, self._options_of(optimizer))
            for optimizer, rate, tolerance, seed in itertools.islice(combinations, MAX_RUNS + 1)
        ]
        if len(runs) > MAX_RUNS:
            raise UsageError(f"these flags ask for over {MAX_RUNS} runs. Split them among several commands.")
        return runs

    def schedule(self, steps_per_epoch: float) -> Schedule:
        defaults = MODELS[self.model]
        return Schedule(
            steps=math.ceil(round(self.epochs * steps_per_epoch, 6)) if self.epochs else self.steps or defaults.steps,
            eval_every=self.eval_every or max(25, math.ceil(steps_per_epoch)),
            checkpoint_every=self.checkpoint_every or defaults.save_every,
            trace_every=defaults.save_every if self.trace_every is None else self.trace_every,
        )

    def _tolerances(self, optimizer: str, rate: float) -> Sequence[float | None]:
        if optimizer != "swats":
            return [None]
        # The paper's lg_err has the learning rate as a factor, and the per-tensor one does not.
        factor = rate if self.options.get("variant") == "paper" else 1
        return self.tolerance or [float(f"{MODELS[self.model].tolerance * factor:g}")]

    def _options_of(self, optimizer: str) -> dict[str, Any]:
        options = {name: value for name, value in self.options.items() if name in OPTIONS[optimizer]}
        if options.get("variant") not in VARIANTS.get(optimizer, ()):
            options.pop("variant", None)
        return options

    def _check_options_are_taken(self, optimizers: list[str]) -> None:
        if self.tolerance and "swats" not in optimizers:
            raise UsageError(f"--tolerance is a setting of swats, not of {' or '.join(optimizers)}.")
        for name in self.options:
            if not any(name in self._options_of(optimizer) for optimizer in optimizers):
                flag = f"--variant={self.options[name]}" if name == "variant" else f"--{name}"
                accepted_by = ", ".join(optimizer for optimizer in OPTIONS if name in self._options_of(optimizer))
                raise UsageError(f"{flag} is a setting of {accepted_by}, not of {' or '.join(optimizers)}.")
