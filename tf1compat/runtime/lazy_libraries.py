"""Puts off the libraries that tf-keras imports for the few of its functions that use them."""

import importlib.util
import sys
from collections.abc import Mapping, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

import wrapt

from tf1compat.runtime.fast import switch

# The library's module -> the modules of tf-keras that can wait for it.
WAITING = {
    "pandas": {"tf_keras.src.engine.data_adapter"},
    "requests": {
        "tensorflow.python.keras.callbacks",
        "tf_keras.src.callbacks",
        "tf_keras.src.distribute.distributed_file_utils",
    },
    "scipy": {"tf_keras.src.preprocessing.image"},
    "scipy.sparse": {
        f"{keras}.engine.{module}"
        for keras in ("tf_keras.src", "tensorflow.python.keras")
        for module in ("training_arrays_v1", "training_v1")
    },
}


def stand_in(name: str, namespace: Mapping[str, Any] | None, members: Sequence[str] | None) -> Any:
    """What an import statement of `name` gets, or None if it is to be imported now."""
    can_wait = switch.is_on and namespace and namespace.get("__name__") in WAITING[name]
    if not can_wait or not importlib.util.find_spec(name.partition(".")[0]):
        return None
    if members == ("issparse",):
        return SimpleNamespace(issparse=_is_sparse)
    if members:
        return SimpleNamespace(**{member: wrapt.lazy_import(f"{name}.{member}") for member in members})
    return wrapt.lazy_import(name)


def _is_sparse(value: Any) -> bool:
    sparse: ModuleType | None = sys.modules.get("scipy.sparse")
    return sparse is not None and sparse.issparse(value)
