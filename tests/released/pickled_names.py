"""A script for `tf1compat run`. It writes to a JSON file each name of ours that a pickle can hold.

Those are whatever the old modules give, and every class in the areas that restore TensorFlow or ship the optimizers.
"""

import contextlib
import importlib
import json
import pickle
import pickletools
import pkgutil
import sys
from pathlib import Path

from tf1compat import optimizers, watch
from tf1compat.legacy import names
from tf1compat.legacy.views import ModuleView

LEGACY_AREAS = ("contrib", "estimator", "keras", "mnist", "science.restored")
AREAS = ("tf1compat.errors", "tf1compat.optimizers", *(f"tf1compat.legacy.{area}" for area in LEGACY_AREAS))


def reachable():
    pending = [importlib.import_module(owner) for owner in names.OWNERS if names.is_redirected(owner)]
    seen = set()
    while pending:
        module = pending.pop()
        if isinstance(module, ModuleView) and module not in seen and module.__name__.count(".compat") < 2:
            seen.add(module)
            values = [getattr(module, name, None) for name in dir(module)]
            yield from values
            pending += values if type(module) is ModuleView else []
    for owner in names.OWNERS:
        with contextlib.suppress(ImportError):
            found = pkgutil.resolve_name(owner if ":" in owner else f"{owner}:")
            yield from (getattr(found, name) for name in (*names.supplied_to(owner), *names.changed_in(owner)))
    yield from (getattr(package, name) for package in (optimizers, watch) for name in package.__all__)
    for name, module in list(sys.modules.items()):
        if name.startswith(AREAS):
            yield from (value for value in vars(module).values() if isinstance(value, type))


def names_in_pickle_of(value):
    try:
        return [argument for code, argument, _ in pickletools.genops(pickle.dumps(value, 2)) if code.name == "GLOBAL"]
    except (AttributeError, TypeError, pickle.PicklingError):
        return []


by_module = {}
wanted = (value for value in reachable() if callable(value) or isinstance(value, ModuleView))
for module, name in sorted({tuple(found.split()) for value in wanted for found in names_in_pickle_of(value)}):
    if module.startswith("tf1compat."):
        by_module[module] = f"{by_module.get(module, '')} {name}".strip()
Path(sys.argv[1]).write_text(json.dumps(by_module, indent=0) + "\n")
