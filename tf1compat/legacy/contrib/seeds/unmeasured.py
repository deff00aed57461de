"""Loses the count wherever an op is built by a part of `tf.contrib` that has not been measured against 1.15.

It looks at the calls that lead to each op. So it also sees methods, closures and subclasses, and a new part is
unmeasured until `measured.py` says otherwise.
"""

import sys
from types import FrameType
from typing import Any

from tf1compat import origins
from tf1compat.legacy.contrib.seeds.measured import EXCEPTIONS, MODULES, PACKAGES
from tf1compat.legacy.differences.contrib import UNMEASURED
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today

_packages: tuple[str, ...] = PACKAGES


def add_package(package: str) -> None:
    """For a library that has begun to stand in for a part of contrib."""
    global _packages
    _packages += (f"{package}.",)


def _create_op(today: Today, /, *args: Any, **kwargs: Any) -> Any:
    if _is_unmeasured_work(sys._getframe(1)):
        ledger.lose_count(UNMEASURED)
    return today(*args, **kwargs)


def _is_unmeasured_work(frame: FrameType | None) -> bool:
    """What the script builds is its own work, even in a function that contrib has called."""
    while frame is not None:
        module = frame.f_globals.get("__name__") or ""
        if module.startswith(_packages):
            if not _is_measured(module, frame.f_code.co_name):
                return True
        elif not module.startswith(("tensorflow.", "tf_keras.")) and _is_scripts(frame):
            return False
        frame = frame.f_back
    return False


def _is_measured(module: str, function: str) -> bool:
    # A lambda or a comprehension is judged by the function around it.
    return function.startswith("<") or (module in MODULES) != (function in EXCEPTIONS.get(module, "").split())


def _is_scripts(frame: FrameType) -> bool:
    return origins.is_legacy_namespace(frame.f_globals) and not origins.is_standard_library(frame.f_code.co_filename)


RULES: dict[str, Rule] = {"tensorflow.python.framework.ops:Graph._create_op_internal": _create_op}
