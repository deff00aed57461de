"""Prepares the scientific stack for legacy code. Each library is touched only once something has imported it."""

import contextlib
import functools
import itertools
import sys
import warnings
from typing import Any

from tf1compat.legacy import names
from tf1compat.legacy.science import callers, lookup
from tf1compat.patching import by_caller
from tf1compat.patching.imports import when_imported

_OLD_SCIPY_MODULES = r"scipy\.misc is deprecated|Please import `\w+` from the `scipy\."


def install() -> None:
    sys.meta_path.append(lookup.RemovedModuleFinder())
    warnings.filterwarnings("ignore", _OLD_SCIPY_MODULES, DeprecationWarning)
    when_imported("pandas", _keep_text_as_objects)
    unavailable_in = {name.rpartition(".")[0] for name in names.TABLE.not_restored if "*" not in name} - {""}
    for owner in itertools.filterfalse(names.is_redirected, names.OWNERS | unavailable_in):
        module, _, path = owner.partition(":")
        when_imported(module, functools.partial(_prepare_class if path else _prepare_module, owner))


def _keep_text_as_objects() -> None:
    """TensorFlow cannot read the type that pandas 3 gives to text, and scripts test for `object`."""
    with contextlib.suppress(AttributeError, KeyError):  # a pandas without that setting
        sys.modules["pandas"].set_option("future.infer_string", False)


def _prepare_module(owner: str) -> None:
    module = sys.modules[owner]
    # A script can put anything there, such as None to block an import.
    if getattr(module, "__name__", None) != owner:
        return
    by_caller.extend_module(module, functools.partial(lookup.missing_from_module, owner))
    for name in names.changed_in(owner) & vars(module).keys():
        replace = functools.partial(lookup.changed_in_module, owner, name)
        by_caller.vary_in_module(module, name, replace, callers.gets_old_behaviour)


def _prepare_class(owner: str) -> None:
    module, _, path = owner.partition(":")
    found: Any = sys.modules[module]
    for part in path.split("."):
        found = getattr(found, part, None)
    # The project may have a module of its own under a library's name.
    if not isinstance(found, type) or found.__module__.partition(".")[0] != module.partition(".")[0]:
        return
    for name in names.supplied_to(owner):
        by_caller.vary_in_class(found, name, functools.partial(_removed, owner, name), callers.gets_removed_names)
    for name in names.changed_in(owner):
        if hasattr(found, name):
            replace = functools.partial(names.old_form, owner, name)
            by_caller.vary_in_class(found, name, replace, callers.gets_old_behaviour)


def _removed(owner: str, name: str, _: Any) -> Any:
    return names.supplied(owner, name)
