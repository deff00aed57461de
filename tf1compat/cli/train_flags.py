"""The flags of `tf1compat train`."""

import os
from collections.abc import Callable
from typing import Any

from absl import flags

from tf1compat.cli import parsing
from tf1compat.cli.parsing import list_of, number, one_of, whole_number
from tf1compat.errors import UsageError
from tf1compat.training import settings
from tf1compat.training.output import run_folder

_MAX_BATCH = 65_536
_LARGEST_FLOAT32 = 3.4e38
_COUNT = whole_number(1, 10**9)
_POSITIVE = number("a number above 0", lambda value: 0 < value < _LARGEST_FLOAT32)
_NOT_NEGATIVE = number("a number of 0 or more", lambda value: 0 <= value < _LARGEST_FLOAT32)
_DECAY = number("a number of 0 or more and below 1", lambda value: 0 <= value < 1)
_SHARE = number("a number above 0 and at most 1", lambda value: 0 < value <= 1)
_THRESHOLD = number("a number of 4 or more", lambda value: 4 <= value < _LARGEST_FLOAT32)
_VARIANT = one_of(dict.fromkeys(variant for names in settings.VARIANTS.values() for variant in names))


def _path(text: str) -> str:
    """Absolute, so that a run can be resumed from another working folder."""
    if not text:
        raise ValueError("the path is empty")
    return os.path.abspath(os.path.expanduser(text))


def _by_model(field: str) -> str:
    return ", ".join(f"{getattr(defaults, field)} for {model}" for model, defaults in settings.MODELS.items())


# A flag's name, what reads its value (None for a switch), and its help.
_Flags = dict[str, tuple[Callable[[str], Any] | None, str]]

_SETTINGS: _Flags = {
    "model": (one_of(settings.MODELS), "linear, mlp or cnn. (default: mlp)"),
    "data": (
        _path,
        "CIFAR-10, CIFAR-100, MNIST-format, .npz or CSV data: a file, folder or archive. "
        "(default: scikit-learn's digits, or a noisy line for linear)",
    ),
    "target": (
        str.strip,
        "The CSV column to predict, by name or by position from 1. "
        "(default: the one named label, target, class or y, else the last)",
    ),
    "features": (list_of(str), "The CSV columns to predict it from. (default: the other columns of numbers)"),
    "optimizer": (
        list_of(one_of(settings.OPTIONS)),
        f"{', '.join(settings.OPTIONS)}. Several, separated by commas, give one run each, as do several learning "
        f"rates, tolerances or seeds. (default: {_by_model('optimizer')})",
    ),
    "learning_rate": (
        list_of(_POSITIVE),
        f"Also --lr. (default: {settings.PLAIN_RATE} with sgd and momentum, else {_by_model('adaptive_rate')})",
    ),
    "tolerance": (
        list_of(_NOT_NEGATIVE),
        f"swats switches to SGD when lg_err falls below this. (default: {_by_model('tolerance')}; "
        "times the learning rate with --variant=paper)",
    ),
    "seed": (list_of(whole_number(0, 2**32 - 1)), "Decides the first weights and the order of examples. (default: 0)"),
    "steps": (_COUNT, f"How many updates to make. (default: {_by_model('steps')})"),
    "epochs": (_COUNT, "How many passes to make over the training data, instead of --steps."),
    "batch_size": (whole_number(1, _MAX_BATCH), f"Examples in a batch. (default: {_by_model('batch_size')})"),
    "block": (whole_number(1, _MAX_BATCH), "Make each update from the mean gradient of N batches. (default: 1)"),
    "eval_every": (_COUNT, "Steps between test scores and histograms. (default: an epoch, but at least 25)"),
    "checkpoint_every": (_COUNT, f"Steps between checkpoints. (default: {_by_model('save_every')})"),
    "trace_every": (
        whole_number(0, 10**9),
        f"Steps between traces of each node's time and memory; 0 for none. (default: {_by_model('save_every')})",
    ),
}

_OPTIMIZER_OPTIONS: _Flags = {
    "momentum": (_DECAY, "the share of the last step that is kept. (default: 0.9)"),
    "use_nesterov": (None, "use Nesterov's form."),
    "beta1": (_DECAY, "the first moment's decay. (default: 0.9)"),
    "beta2": (_DECAY, "the second moment's decay. (default: 0.999)"),
    "epsilon": (_POSITIVE, "added to the denominator. (default: the variant's own)"),
    "variant": (_VARIANT, "paper (default) or tfnet; for swats, per_tensor (default) or paper."),
    "threshold": (_THRESHOLD, "the value of rho above which steps are adaptive. (default: 5)"),
    "skip_early": (None, "leave the weights alone until then."),
    "weight_decay": (_NOT_NEGATIVE, "the share of the weights that is added to the gradient. (default: 0)"),
    "decoupled_weight_decay": (None, "shrink the weights directly instead."),
    "k": (_COUNT, "steps between updates of the slow weights. (default: 5)"),
    "alpha": (_SHARE, "how far the slow weights move towards the fast ones. (default: 0.5)"),
    "amsgrad": (None, "divide by the largest second moment so far."),
    "gradient_centralization": (None, "take each unit's mean out of its weights' gradient."),
    "warmup_steps": (_COUNT, "raise the learning rate linearly over this many steps."),
    "decay": (_NOT_NEGATIVE, "divide the learning rate by 1 + decay * steps taken. (default: 0)"),
}


def define() -> flags.FlagValues:
    values = flags.FlagValues()
    flags.DEFINE_string("logdir", run_folder.DEFAULT_FOLDER, "Where the output goes.", flag_values=values)
    flags.DEFINE_bool(
        "resume", False, "Go on from the last checkpoint. Flags left out keep their values.", flag_values=values
    )
    for name, (convert, text) in _SETTINGS.items():
        parsing.define(values, name, convert, text, short_name="lr" if name == "learning_rate" else None)
    for name, (convert, text) in _OPTIMIZER_OPTIONS.items():
        accepted_by = ", ".join(optimizer for optimizer, options in settings.OPTIONS.items() if name in options)
        parsing.define(values, name, convert, f"For {accepted_by}: {text}")
    return values


def given_settings(values: flags.FlagValues) -> dict[str, Any]:
    """The fields of `Settings` that the call names."""

    def given(table: _Flags) -> dict[str, Any]:
        return {name: values[name].value for name in table if values[name].present}

    if values.steps and values.epochs:
        raise UsageError("give --steps or --epochs, not both.")
    return given(_SETTINGS) | {"options": given(_OPTIMIZER_OPTIONS)}
