"""The constructors list and explain their arguments, and still take every call that 0.1.0 took."""

import dataclasses
import doctest
import inspect
import re

import pytest
import tensorflow.compat.v1 as tf

from tests.optimizers.problem import KERAS_NAMES
from tf1compat import optimizers
from tf1compat.optimizers.settings import LookaheadSettings, RAdamSettings, SWATSSettings

SETTINGS = {
    "RAdam": [RAdamSettings],
    "Ranger": [RAdamSettings, LookaheadSettings],
    "SWATS": [SWATSSettings],
    "Lookahead": [LookaheadSettings],
}
CLASSES = [name for name in optimizers.__all__ if name.removesuffix("Optimizer") in SETTINGS]

# For each argument, its default in docs/optimizers.md and another valid value.
COMMON = {
    "learning_rate": (1e-3, 0.5),
    "beta1": (0.9, 0.25),
    "beta2": (0.999, 0.75),
    "epsilon": (None, 1e-3),
    "warmup_steps": (0, 7),
    "decay": (0, 0.125),
    "amsgrad": (False, True),
    "weight_decay": (0, 0.01),
    "decoupled_weight_decay": (False, True),
    "exclude_from_weight_decay": ((), ["bias"]),
    "gradient_centralization": (False, True),
    "use_locking": (False, True),
}
RADAM = COMMON | {"variant": ("paper", "tfnet"), "threshold": (5, 6), "skip_early": (False, True)}
LOOKAHEAD = {"k": (5, 3), "alpha": (0.5, 0.8)}
ARGUMENTS = {
    "RAdam": RADAM,
    "Ranger": RADAM | LOOKAHEAD,
    "SWATS": COMMON | {"variant": ("per_tensor", "paper"), "tolerance": (1e-4, 0.1)},
    "Lookahead": LOOKAHEAD,
}
POSITIONAL = {
    "RAdamOptimizer": "learning_rate beta1 beta2 epsilon",
    "RangerOptimizer": "learning_rate beta1 beta2 epsilon",
    "SWATSOptimizer": "learning_rate beta1 beta2 epsilon",
    "LookaheadOptimizer": "optimizer k alpha name",
    "RAdam": "lr beta_1 beta_2 epsilon",
    "Ranger": "lr beta_1 beta_2 epsilon",
    "SWATS": "lr lr_boost beta_1 beta_2 epsilon decay amsgrad",
    "Lookahead": "optimizer k alpha",
}


def parameters(name):
    return inspect.signature(getattr(optimizers, name)).parameters


def in_keras(arguments):
    return {KERAS_NAMES.get(name, name): value for name, value in arguments.items()}


@pytest.mark.parametrize("name", CLASSES)
def test_the_docstring_example_runs(name):
    example = doctest.DocTestParser().get_doctest(getattr(optimizers, name).__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted and not failed


@pytest.mark.parametrize("name", CLASSES)
def test_the_docstring_explains_each_argument_and_cites_the_paper(name):
    introduction, _, arguments = inspect.getdoc(getattr(optimizers, name)).partition("\nArgs:\n")
    assert sorted(re.findall(r"^    (\w+): \S", arguments, re.M)) == sorted(parameters(name))
    assert "https://arxiv.org/abs/" in introduction


@pytest.mark.parametrize("kind", SETTINGS)
def test_both_forms_list_every_setting_with_its_documented_default(kind):
    defaults = {name: default for name, (default, _) in ARGUMENTS[kind].items()}
    assert defaults.keys() == {field.name for each in SETTINGS[kind] for field in dataclasses.fields(each)}
    for_keras = in_keras(defaults) | {"clipnorm": None, "clipvalue": None}
    if kind == "Lookahead":
        defaults["optimizer"] = for_keras["optimizer"] = inspect.Parameter.empty
    else:
        for_keras |= {"learning_rate": None} | ({"lr_boost": 10} if kind == "SWATS" else {})
    assert {name: each.default for name, each in parameters(f"{kind}Optimizer").items()} == defaults | {"name": kind}
    assert {name: each.default for name, each in parameters(kind).items()} == for_keras


@pytest.mark.parametrize("name", CLASSES)
def test_positional_arguments_keep_their_order(name):
    positional = [each.name for each in parameters(name).values() if each.kind is not each.KEYWORD_ONLY]
    assert positional == POSITIONAL[name].split()


@pytest.mark.parametrize("kind", ["RAdam", "Ranger", "SWATS"])
def test_every_argument_reaches_the_settings(kind):
    given = {name: other for name, (_, other) in ARGUMENTS[kind].items()}
    optimizer = getattr(optimizers, f"{kind}Optimizer")(**given, name="mine")
    assert vars(optimizer._settings) | (vars(optimizer._lookahead) if kind == "Ranger" else {}) == given
    assert optimizer.get_name() == "mine"
    config = in_keras(given) | {"clipnorm": 2.0, "clipvalue": 0.0}
    with tf.Graph().as_default(), tf.Session().as_default():
        assert getattr(optimizers, kind)(**config).get_config() == config
        assert getattr(optimizers, kind)(0.5, learning_rate=0.0).get_config()["lr"] == 0
        assert "clipnorm" not in getattr(optimizers, kind)().get_config()


@pytest.mark.parametrize("name", CLASSES)
def test_a_misspelt_argument_is_named(name):
    with pytest.raises(TypeError, match=rf"{name}\b.* unexpected keyword argument 'weight_dekay'"):
        getattr(optimizers, name)(weight_dekay=0.1)
