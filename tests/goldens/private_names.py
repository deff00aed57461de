"""For the core private modules of 1.15.5: each class or function that was also public, and its public name."""

import importlib
import inspect
import json
import pkgutil

from tensorflow.python.util import tf_export

PACKAGES = ["client", "framework", "layers", "lib", "ops", "platform", "summary", "training", "util"]
# Modules that only repeat others, and one that refuses to load.
SKIPPED = ("gen_", "_test", "standard_ops", "parameterized", "compat_internal")


def public_name(value):
    names = tf_export.get_v1_names(value) if callable(value) else []
    return names[0] if names and not names[0].startswith(("raw_ops", "keras")) else None


listing = {}
for package in PACKAGES:
    prefix = "tensorflow.python." + package
    for _, name, _ in pkgutil.walk_packages(importlib.import_module(prefix).__path__, prefix + "."):
        if not any(part in name for part in SKIPPED):
            members = sorted(vars(importlib.import_module(name)).items())
            public = [(each, value) for each, value in members if each[0] != "_" and public_name(value)]
            # A class is followed by its public name, since it must be the very same object.
            words = [each + "=" + public_name(value) if inspect.isclass(value) else each for each, value in public]
            if words:
                listing[name] = " ".join(words)
print("RESULT", json.dumps(listing))
