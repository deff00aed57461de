"""Carries our set-up into the workers of `multiprocessing` and joblib that start a fresh interpreter."""

import functools
import multiprocessing.spawn
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import wrapt

from tf1compat.patching import patch

_LOKY = ("joblib.externals.loky.backend.spawn", "loky.backend.spawn")

_calls: list["_CallOnUnpickling"] = []


@dataclass(frozen=True)
class _CallOnUnpickling:
    function: Callable[..., None]
    arguments: Callable[[], tuple[Any, ...]]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments()


def repeat_in_children(function: Callable[..., None], arguments: Callable[[], tuple[Any, ...]]) -> None:
    """Has each spawned child call `function(*arguments())` before it imports the script."""
    if not _calls:
        _prepare_children(multiprocessing.spawn)
        for module in _LOKY:
            wrapt.register_post_import_hook(_prepare_children, module)
        if "forkserver" in multiprocessing.get_all_start_methods():
            # The fork server gets no preparation data, so it must leave the script to its children.
            multiprocessing.set_forkserver_preload([])
    _calls.append(_CallOnUnpickling(function, arguments))


def _prepare_children(spawn: ModuleType) -> None:
    patch(f"{spawn.__name__}:get_preparation_data", "a new worker activates before it gets its work", _adding_calls)


def _adding_calls(original: Callable[..., dict[str, Any]]) -> Callable[..., dict[str, Any]]:
    @functools.wraps(original)
    def get_preparation_data(*arguments: Any, **keywords: Any) -> dict[str, Any]:
        # The child unpickles this first of all, and ignores keys that it does not know.
        return {**original(*arguments, **keywords), "tf1compat": _calls}

    return get_preparation_data
