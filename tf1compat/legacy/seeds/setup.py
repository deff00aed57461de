"""Waits for the first graph seed. Until then no rule is loaded, so an unseeded script runs on plain TensorFlow."""

import functools
import importlib
from types import ModuleType
from typing import Any

import wrapt

from tf1compat.patching import features, patch

_COUNTING = "an op's seed is the number of ops that 1.15 had built before it"
_DRAWS = "1.15's draws from a seed"
_AREAS = "functions gradients images indexing inputs signals static_shapes training unmatched variables"


def install() -> None:
    patch(
        "tensorflow.python.framework.ops:Graph.seed",
        "the first graph seed turns on the counting of ops",
        _noticing_seeds,
    )
    features.install_each("tf1compat.legacy.seeds", {"shuffle_fusion": "1.15's order of a repeated shuffle"})
    wrapt.register_post_import_hook(_keep_layer_seeds, "tf_keras")


def _noticing_seeds(seed_property: Any) -> property:
    def set_seed(graph: Any, seed: int | None) -> None:
        was_seeded = graph.seed is not None
        seed_property.fset(graph, seed)
        if seed is not None:
            _enforce_rules()
        if seed is not None and not was_seeded and graph.version:
            from tf1compat.legacy.seeds import late_seed

            late_seed.review(graph)

    return seed_property.setter(set_seed)


def _keep_layer_seeds(_: ModuleType) -> None:
    patch(
        "tf_keras.src.backend:RandomGenerator.make_legacy_seed",
        "a layer's own seed was the same at each call",
        lambda _: lambda generator: generator._seed,
    )


@functools.cache
@features.optional(_DRAWS)
def _enforce_rules() -> None:
    from tf1compat.legacy.contrib.seeds import setup as contrib
    from tf1compat.legacy.seeds import loops, rules

    for area in _AREAS.split():
        rules.enforce(importlib.import_module(f"{__package__}.{area}").RULES, _COUNTING)
    rules.enforce(loops.RULES, "a seeded loop drew in order of iteration")
    contrib.enforce_rules(_COUNTING)
    wrapt.register_post_import_hook(_enforce_layer_rules, "tf_keras")


@features.optional(f"{_DRAWS}, in Keras's layers")
def _enforce_layer_rules(_: ModuleType) -> None:
    from tf1compat.legacy.seeds import keras_training, layers, rules

    rules.enforce(layers.RULES | keras_training.RULES, _COUNTING)
