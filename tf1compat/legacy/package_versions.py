"""Has `importlib.metadata` and `pkg_resources` give legacy code the versions that its imports give it."""

import contextlib
from types import ModuleType
from typing import Any

import wrapt
from packaging.utils import canonicalize_name

from tf1compat.legacy import release
from tf1compat.legacy.science import callers
from tf1compat.packages import old_keras
from tf1compat.patching import by_caller

_NAMES = ("keras", "tensorflow", "tensorflow-cpu", "tensorflow-estimator")


def install() -> None:
    for module in ("importlib.metadata", "importlib_metadata"):
        wrapt.register_post_import_hook(_vary_metadata, module)
    wrapt.register_post_import_hook(_replace_distributions, "pkg_resources")


def _old_version(package: str) -> str | None:
    if package not in _NAMES:
        return None
    if package == "keras":
        own = old_keras.find()
        return own.version if own and own.is_supported else old_keras.BUILT_IN
    return "1.15.1" if package == "tensorflow-estimator" else release.current


def _vary_metadata(module: ModuleType) -> None:
    def with_old_version(todays: property) -> property:
        def metadata(distribution: Any) -> Any:
            fields = todays.__get__(distribution)
            if fields and (version := _old_version(canonicalize_name(fields.get("Name", "")))):
                fields.replace_header("Version", version)
            return fields

        return property(metadata)

    reason = "legacy code tests the version of TensorFlow or Keras"
    by_caller.vary_in_class(module.Distribution, "metadata", reason, with_old_version, callers.gets_removed_names)


def _replace_distributions(pkg_resources: ModuleType) -> None:
    """Only old code still uses that module. The new entries require nothing, so that `require` finds no conflict."""
    with contextlib.suppress(AttributeError):  # a project's own module of that name
        installed = pkg_resources.working_set
        for name in _NAMES:
            todays = installed.by_key.get(name)
            if todays and (version := _old_version(name)):
                old = pkg_resources.Distribution(todays.location, project_name=todays.project_name, version=version)
                installed.add(old, todays.location, insert=False, replace=True)
