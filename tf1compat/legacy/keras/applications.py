"""Keras-Applications, whose functions build with whichever Keras they are handed.

The table asks this module for names such as `keras.vgg16.VGG16`, which start with the Keras to use.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.views import import_view


@functools.cache
def __getattr__(path: str) -> Callable[..., Any]:
    if path.count(".") < 2:
        raise AttributeError(path)
    root, module, name = path.rsplit(".", 2)
    function = getattr(importlib.import_module(f"keras_applications.{module}"), name)

    @functools.wraps(function)
    def with_keras(*args: Any, **kwargs: Any) -> Any:
        parts = {part: import_view(f"{root}.{part}") for part in ("backend", "layers", "models", "utils")}
        return function(*args, **kwargs | parts)

    return with_keras
