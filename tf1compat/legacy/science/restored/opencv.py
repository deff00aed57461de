"""What OpenCV accepted before 4.5.2, and the functions of 2.4's `cv2.cv`."""

from typing import Any

import numpy as np

from tf1compat.legacy.science.adapters import Function, converting_named

# A function -> its parameters, up to the last that counts pixels.
_LEADING = {
    "arrowedLine": "img pt1 pt2",
    "circle": "img center radius",
    "drawMarker": "img position",
    "ellipse": "img center axes",
    "line": "img pt1 pt2",
    "putText": "img text org",
    "rectangle": "img pt1 pt2",
    "resize": "src dsize",
    "warpAffine": "src M dsize",
    "warpPerspective": "src M dsize",
}


def _whole(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_whole, value))
    # Python's own floats, and with them float64, were always refused.
    return int(value) if isinstance(value, np.float16 | np.float32) else value


def truncating_pixels(function: Function) -> Function:
    """A float32, such as a corner that a detector gave, was cut to a whole number of pixels."""
    converted = converting_named(function, _whole, *_LEADING[function.__name__].split())

    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except Exception as error:
            # Some forms take floats to this day, such as an ellipse in a rotated box.
            if "Overload resolution failed" not in str(error):
                raise
        return converted(*arguments, **keywords)

    call.__name__, call.__doc__ = function.__name__, function.__doc__
    return call


def box_points(box: Any) -> tuple[tuple[float, float], ...]:
    import cv2

    return tuple((x, y) for x, y in cv2.boxPoints(box).tolist())
