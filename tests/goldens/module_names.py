"""The names in TensorFlow 1.15.5's public modules, and the classes and functions of its private Keras."""

import importlib
import json
import pkgutil
import types

import tensorflow as tf
from tensorflow.python import keras

# Not API: what modules happen to import.
INCIDENTAL = {"absolute_import", "division", "print_function", "tf_decorator"}
NOT_ENTERED = {"compat", "contrib", "estimator", "pywrap_tensorflow", "tools"}
listing = {}


def walk(module, name):
    listing[name] = sorted(each for each in dir(module) if not each.startswith("_") and each not in INCIDENTAL)
    for each in set(listing[name]) - NOT_ENTERED:
        value = getattr(module, each)
        if isinstance(value, types.ModuleType) and value.__name__.startswith("tensorflow"):
            walk(value, name + "." + each)


walk(tf, "tensorflow")
for _, name, _ in pkgutil.walk_packages(keras.__path__, "tensorflow.python.keras."):
    if ".api" not in name and "test" not in name:
        members = vars(importlib.import_module(name)).items()
        own = [each for each, value in members if getattr(value, "__module__", None) == name and each[0] != "_"]
        listing[name] = sorted(own)
print("RESULT", json.dumps({name: " ".join(names) for name, names in sorted(listing.items())}))
