"""Lets `import keras` give a real Keras of that time, if the project has one, in place of the built-in one."""

import functools
import importlib
import sys
from types import ModuleType
from typing import Any

import wrapt

from tf1compat import origins
from tf1compat.legacy.differences.keras import OWN_COPY_UNUSED
from tf1compat.legacy.keras.lambdas import loading as lambdas
from tf1compat.packages import old_keras
from tf1compat.patching import add, surround

_HELPERS = "an old Keras expects the helper packages of its own time"


@functools.cache
def is_in_use() -> bool:
    """Decided at the first import of Keras, by when the script has put its folders on the path."""
    copy = old_keras.find()
    if copy is None:
        return False
    loaded = getattr(sys.modules.get("keras"), "__path__", [str(copy.folder)])
    if not copy.is_supported or list(loaded) != [str(copy.folder)]:
        OWN_COPY_UNUSED.tell()
        return False
    origins.add_old_library("keras", str(copy.folder))
    if copy.is_set_aside:
        # Behind the script's own folder, and ahead of today's Keras.
        sys.path.insert(1, str(copy.folder.parent))
    if copy.needs_connected_helpers:
        wrapt.register_post_import_hook(_connect_helpers, "keras.utils")
    wrapt.register_post_import_hook(_order_steps, "keras.optimizers")
    wrapt.register_post_import_hook(_translate_lambdas, "keras.utils.generic_utils")
    wrapt.register_post_import_hook(_flip_by_tuple, "keras.utils.conv_utils")
    return True


def _translate_lambdas(utils: ModuleType) -> None:
    surround(f"{utils.__name__}:func_load", lambdas.REASON, lambdas.load)


def _flip_by_tuple(utils: ModuleType) -> None:
    def convert_kernel(_: Any, kernel: Any) -> Any:
        return importlib.import_module("tf1compat.legacy.keras.utilities").convert_kernel(kernel)

    surround(
        f"{utils.__name__}:convert_kernel", "it indexes with a list of slices, which NumPy refuses", convert_kernel
    )


def _order_steps(optimizers: ModuleType) -> None:
    from tf1compat.legacy.keras import step_order

    step_order.install_in(optimizers)


def _connect_helpers(utils: ModuleType) -> None:
    """Keras 2.2.0 to 2.2.2 relied on helper packages that looked Keras up once. Today's are told of it in each call."""
    wrapt.register_post_import_hook(_connect_applications, "keras_applications")
    wrapt.register_post_import_hook(_connect_preprocessing, "keras_preprocessing")


def _connect_preprocessing(preprocessing: ModuleType) -> None:
    preprocessing.set_keras_submodules(sys.modules["keras.backend"], sys.modules["keras.utils"])


def _connect_applications(applications: ModuleType) -> None:
    def set_keras_submodules(**modules: Any) -> None:
        for name in ("backend", "layers", "models", "utils"):
            module = modules.get(name) or importlib.import_module(f"keras.{name}")
            add(f"keras_applications:_KERAS_{name.upper()}", _HELPERS, module)

    if not hasattr(applications, "set_keras_submodules"):
        add("keras_applications:set_keras_submodules", _HELPERS, set_keras_submodules)
        set_keras_submodules()
