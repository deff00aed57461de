"""Carries our set-up into `multiprocessing` children that start a fresh interpreter."""

import functools
import multiprocessing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tf1compat.patching import patch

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
        patch(
            "multiprocessing.spawn:get_preparation_data",
            "a spawned child activates before it imports the script",
            _adding_calls,
        )
        if "forkserver" in multiprocessing.get_all_start_methods():
            # The fork server gets no preparation data, so it must leave the script to its children.
            multiprocessing.set_forkserver_preload([])
    _calls.append(_CallOnUnpickling(function, arguments))


def _adding_calls(original: Callable[[str], dict[str, Any]]) -> Callable[[str], dict[str, Any]]:
    @functools.wraps(original)
    def get_preparation_data(name: str) -> dict[str, Any]:
        # The child unpickles this first of all, and ignores keys that it does not know.
        return {**original(name), "tf1compat": _calls}

    return get_preparation_data
