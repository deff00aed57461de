"""How Pillow read and wrote wide or reinterpreted pixels."""

import functools
from typing import Any

from PIL import Image

from tf1compat.legacy.science.adapters import Function, call_of, converting_result, retrying


def reading_bytes_as_mode(fromarray: Function) -> Function:
    """A `mode` said how to read the array's bytes, whatever their type."""

    @functools.wraps(fromarray)
    def call(obj: Any, mode: str | None = None) -> Any:
        try:
            return fromarray(obj, mode)
        except (TypeError, ValueError):
            if mode is None or not 2 <= getattr(obj, "ndim", 0) <= (2 if Image.getmodebands(mode) == 1 else 3):
                raise
            return Image.frombytes(mode, obj.shape[1::-1], obj.tobytes())

    return call


def opening_wide(open_image: Function) -> Function:
    """A 16-bit PNG, such as a depth map, had signed 32-bit pixels, whose differences do not wrap around."""

    def widened(image: Any) -> Any:
        if (image.format, image.mode) == ("PNG", "I;16"):
            image._mode = "I"
        return image

    return converting_result(open_image, widened)


def saving_wide(save: Function) -> Function:
    def narrowed(image: Any, *arguments: Any, **keywords: Any) -> Any:
        return call_of(image.convert("I;16"), *arguments, **keywords)

    return retrying(save, OSError, "cannot write mode I as PNG", narrowed)
