"""Prepares the scientific stack for legacy code. Each library is touched only once something has imported it."""

import contextlib
import functools
import importlib
import itertools
import random
import shlex
import sys
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

import wrapt

from tf1compat import notes, versions
from tf1compat.legacy import names
from tf1compat.legacy.science import attribution, callers, list_indices, lookup, switch
from tf1compat.packages.releases import OPENCV
from tf1compat.patching import by_caller, calls
from tf1compat.source import loading

_REMOVED = "legacy code uses names that the library has removed"
_CHANGED = "legacy code relies on its old parameters or behaviour"
_OPTIONAL_LIBRARIES = {"cv2": OPENCV, "librosa": ("librosa",), "networkx": ("networkx",), "pandas": ("pandas",)}
# These warn of a later release, at a line that still does what it did.
_WARNINGS = (
    r"scipy\.misc is deprecated|Please import `\w+` from the `scipy\.",
    r"Setting the (dtype|shape) on a NumPy array|numpy\.fix is deprecated",
    r"The default value for `spmatrix`|`\w+` is switching to the sparse array",
    r"Unknown solver options: (disp|iprint)(, (disp|iprint))?$",
)


def install() -> None:
    sys.meta_path.append(lookup.FINDER)
    loading.register(list_indices.TRANSFORM)
    warnings.filterwarnings("ignore", "|".join(_WARNINGS))
    # pandas 2 warns of what pandas 3 changes, and takes our adapters for the caller.
    warnings.filterwarnings("ignore", category=FutureWarning, module=r"tf1compat\.legacy\.science\.restored\.pandas_")
    wrapt.register_post_import_hook(_keep_text_as_objects, "pandas")
    wrapt.register_post_import_hook(_restore_arithmetic, "numpy")
    wrapt.register_post_import_hook(_load_without_drawing, "rich")
    for module, distributions in _OPTIONAL_LIBRARIES.items():
        wrapt.register_post_import_hook(functools.partial(_tell_if_uncovered, distributions), module)
    unavailable_in = {name.rpartition(".")[0] for name in names.TABLE.not_restored if "*" not in name} - {""}
    for owner in itertools.filterfalse(names.is_redirected, names.OWNERS | unavailable_in):
        module, _, path = owner.partition(":")
        prepare = functools.partial(_prepare_class if path else _prepare_module, owner)
        if module == "cv2":
            # OpenCV's package first imports its compiled part under its own name. It is whole once `misc` has loaded.
            wrapt.register_post_import_hook(functools.partial(_with_package, prepare), "cv2.misc")
        else:
            wrapt.register_post_import_hook(prepare, module)


def _with_package(prepare: Callable[[ModuleType], None], submodule: ModuleType) -> None:
    prepare(sys.modules[submodule.__name__.partition(".")[0]])


def _keep_text_as_objects(pandas: ModuleType) -> None:
    """TensorFlow cannot read the type that pandas 3 gives to text, and scripts test for `object`."""

    def change() -> Callable[[], None]:
        todays = pandas.get_option("future.infer_string")
        pandas.set_option("future.infer_string", False)
        return functools.partial(pandas.set_option, "future.infer_string", todays)

    with contextlib.suppress(AttributeError, KeyError):  # a pandas without that setting
        switch.while_on(change)


def _load_without_drawing(rich: ModuleType) -> None:
    """scikit-learn now imports rich, which draws from `random` as its styles load, and so shifts later draws."""
    state = random.getstate()
    with contextlib.suppress(ImportError):  # the project's own module of that name
        importlib.import_module(f"{rich.__name__}.style")
    random.setstate(state)


def _restore_arithmetic(numpy: ModuleType) -> None:
    # A script can put anything in `sys.modules`, such as a mock.
    if switch.is_on and isinstance(getattr(numpy, "ufunc", None), type):
        from tf1compat.legacy.science.restored import numpy_operators, numpy_ufuncs

        switch.while_on(attribution.install)
        numpy_ufuncs.install()
        numpy_operators.install()


def _is_of_that_time(module: str) -> bool:
    """NetworkX 1 still runs, and projects pin it, since 2.0 changed its interface. It needs nothing restored."""
    return module.partition(".")[0] == "networkx" and _networkx_release().startswith("1.")


@functools.cache
def _networkx_release() -> str:
    return versions.version_of(("networkx",)) or ""


def _tell_if_uncovered(distributions: tuple[str, ...], module: ModuleType) -> None:
    version = versions.version_of(distributions)
    covered = next(filter(None, map(versions.covered_ranges().get, distributions)), None)
    if switch.is_on and version and covered and version not in covered and not _is_of_that_time(module.__name__):
        notes.note(
            f"tf1compat does not know what {module.__name__} {version} has changed, so its results may differ from "
            f"the old ones. Run: tf1compat install {shlex.quote(f'{distributions[0]}{covered}')}"
        )


def _prepare_module(owner: str, module: ModuleType) -> None:
    # A script can put anything in `sys.modules`, such as a mock.
    if getattr(module, "__name__", None) != owner or _is_of_that_time(owner):
        return
    by_caller.extend_module(module, _REMOVED, functools.partial(lookup.missing_from_module, owner))
    vary = functools.partial(_vary_in_module, module)
    for name in _changed_in(owner) & vars(module).keys():
        vary(name)
    if lazy := _changed_in(owner) - vars(module).keys():
        by_caller.extend_module(module, _CHANGED, functools.partial(lookup.loaded_lazily, module, lazy, vary))


def _vary_in_module(module: ModuleType, name: str) -> None:
    owner = module.__name__
    if owner.partition(".")[0] == "numpy" and calls.can_intercept(function := vars(module)[name]):
        replace = functools.partial(lookup.changed_call, owner, name, function)
        switch.while_on(functools.partial(calls.intercept, f"{owner}:{name}", _CHANGED, replace))
    else:
        replace = functools.partial(lookup.changed_in_module, owner, name)
        by_caller.vary_in_module(module, name, _CHANGED, replace, callers.gets_old_behaviour)


def _prepare_class(owner: str, imported: ModuleType) -> None:
    module, _, path = owner.partition(":")
    found: Any = imported
    for part in path.split("."):
        found = getattr(found, part, None)
    # The project may have a module of its own under a library's name.
    if (
        _is_of_that_time(module)
        or not isinstance(found, type)
        or found.__module__.partition(".")[0] != module.partition(".")[0]
    ):
        return
    for name in names.supplied_to(owner):
        by_caller.vary_in_class(
            found, name, _REMOVED, functools.partial(_removed, owner, name), callers.gets_removed_names
        )
    for name in _changed_in(owner):
        if hasattr(found, name):
            replace = functools.partial(names.old_form, owner, name)
            by_caller.vary_in_class(found, name, _CHANGED, replace, callers.gets_old_behaviour)


def _changed_in(owner: str) -> set[str]:
    # With the switch off, a patch would change nothing and still cost time.
    return names.changed_in(owner) if switch.is_on else set()


def _removed(owner: str, name: str, _: Any) -> Any:
    return names.supplied(owner, name)
