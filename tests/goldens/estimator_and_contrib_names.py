"""The names of Estimator and of contrib's training and moved modules, with their parameters and plain defaults."""

import functools
import inspect
import json
import types

import tensorflow as tf

ESTIMATOR = "estimator estimator.experimental estimator.export estimator.inputs estimator.tpu"
CONTRIB = """batching checkpoint cluster_resolver data deprecated distribute distributions eager eager.metrics estimator
factorization feature_column image keras learn lookup nn opt predictor proto saved_model signal staging stateless
summary tpu training util"""
INCIDENTAL = {"absolute_import", "division", "print_function"}


def parameters(value):
    """In order, as `name` or `name=default`. Empty where Python cannot tell."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return ""
    named = [each for each in found if each.kind == each.POSITIONAL_OR_KEYWORD]
    plain = (bool, int, float, str, type(None))
    return "; ".join(each.name + ("=%r" % each.default if type(each.default) in plain else "") for each in named)


listing = {}
for path in ESTIMATOR.split() + ["contrib." + each for each in CONTRIB.split()]:
    module = functools.reduce(getattr, path.split("."), tf)
    hasattr(module, "anything")  # A lazy module lists its names only once it has been used.
    for name in sorted(set(dir(module)) - INCIDENTAL):
        value = getattr(module, name)
        if name[0] != "_" and (path == "contrib.keras" or not isinstance(value, types.ModuleType)):
            listing[path + "." + name] = parameters(value)
print("RESULT", json.dumps(listing))
