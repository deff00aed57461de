"""Keras-Applications, whose functions build with whichever Keras they are handed.

The table's rows name that Keras first: `standalone.vgg16.VGG16`, or `bundled.vgg16.VGG16` for `tf.keras`.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.views import import_view


class _Lookup:
    """An object whose attribute `name` is `find(name)`."""

    def __init__(self, find: Callable[[str], Any]) -> None:
        self._find = find

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._find(name)


@functools.cache
def _bound_to(keras: str, module: str, name: str) -> Callable[..., Any]:
    function = getattr(importlib.import_module(f"keras_applications.{module}"), name)

    @functools.wraps(function)
    def with_keras(*args: Any, **kwargs: Any) -> Any:
        parts = {part: import_view(f"{keras}.{part}") for part in ("backend", "layers", "models", "utils")}
        return function(*args, **kwargs | parts)

    return with_keras


standalone = _Lookup(lambda module: _Lookup(functools.partial(_bound_to, "keras", module)))
bundled = _Lookup(lambda module: _Lookup(functools.partial(_bound_to, "tensorflow.keras", module)))
