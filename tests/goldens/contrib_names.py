"""The public names of each module of tf.contrib and tf.estimator, for the coverage table."""

import functools
import json
import types

import tensorflow as tf

INCIDENTAL = {"absolute_import", "division", "print_function"}
NESTED = ["estimator", "estimator.experimental", "estimator.export", "estimator.inputs", "estimator.tpu"]


def public(module):
    hasattr(module, "anything")  # A lazy module lists its names only once it has been used.
    return [name for name in dir(module) if name[0] != "_" and name not in INCIDENTAL]


listing = {}
for path in NESTED + ["contrib." + name for name in public(tf.contrib)]:
    module = functools.reduce(getattr, path.split("."), tf)
    if isinstance(module, types.ModuleType):
        names = [name for name in public(module) if not isinstance(getattr(module, name), types.ModuleType)]
        listing["tensorflow." + path] = " ".join(names or public(module))
print("RESULT", json.dumps(listing))
