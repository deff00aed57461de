"""Waits for the first graph seed. Until then no rule is loaded, so an unseeded script runs on plain TensorFlow."""

import functools
from typing import Any

from tf1compat.patching import patch
from tf1compat.patching.imports import when_imported


def install() -> None:
    patch("tensorflow.python.framework.ops:Graph.seed", _noticing_seeds)
    when_imported("tf_keras", _keep_layer_seeds)


def _noticing_seeds(seed_property: Any) -> property:
    def set_seed(graph: Any, seed: int | None) -> None:
        seed_property.fset(graph, seed)
        if seed is not None:
            _enforce_rules()

    return seed_property.setter(set_seed)


def _keep_layer_seeds() -> None:
    patch("tf_keras.src.backend:RandomGenerator.make_legacy_seed", lambda _: lambda generator: generator._seed)


@functools.cache
def _enforce_rules() -> None:
    from tf1compat.legacy.seeds import functions, gradients, loops, rules

    rules.enforce(functions.RULES | gradients.RULES | loops.RULES)
    when_imported("tf_keras", _enforce_layer_rules)


def _enforce_layer_rules() -> None:
    from tf1compat.legacy.seeds import layers, rules

    rules.enforce(layers.RULES)
