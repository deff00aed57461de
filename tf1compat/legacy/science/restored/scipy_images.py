"""The image functions of `scipy.misc`. All but the readers stretch an array that is not uint8 over 0 to 255."""

from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from tf1compat.legacy.science.restored import noted_calls

_convert = noted_calls.convert(Image.Image.convert)
_RESAMPLING = {
    "nearest": Image.Resampling.NEAREST,
    "lanczos": Image.Resampling.LANCZOS,
    "bilinear": Image.Resampling.BILINEAR,
    "bicubic": Image.Resampling.BICUBIC,
    "cubic": Image.Resampling.BICUBIC,
}
_FILTERS = "blur contour detail edge_enhance edge_enhance_more emboss find_edges sharpen smooth smooth_more"
# The number of channels -> the modes for it, the default first.
_COLOUR_MODES = {3: ("RGB", "YCbCr"), 4: ("RGBA", "CMYK")}


def bytescale(data: Any, cmin: Any = None, cmax: Any = None, high: Any = 255, low: Any = 0) -> np.ndarray:
    """Maps `cmin` to `low` and `cmax` to `high`, which default to the data's extremes. uint8 data passes as it is."""
    if data.dtype == np.uint8:
        return data
    if not 0 <= low <= high <= 255:
        raise ValueError(f"low and high must be in order between 0 and 255, not {low} and {high}.")
    cmin, cmax = _limits(data, cmin, cmax)
    if cmax < cmin:
        raise ValueError(f"cmax ({cmax}) is below cmin ({cmin}).")
    # Python floats keep float32 data in float32, which decides how the values near a half round.
    scaled = (data - float(cmin)) * (float(high - low) / float(cmax - cmin or 1)) + float(low)
    return (np.clip(scaled, low, high) + 0.5).astype(np.uint8)


def _limits(data: np.ndarray, cmin: Any, cmax: Any) -> tuple[Any, Any]:
    return data.min() if cmin is None else cmin, data.max() if cmax is None else cmax


def toimage(
    arr: Any,
    high: Any = 255,
    low: Any = 0,
    cmin: Any = None,
    cmax: Any = None,
    pal: Any = None,
    mode: str | None = None,
    channel_axis: int | None = None,
) -> Image.Image:
    data = np.asarray(arr)
    if np.iscomplexobj(data):
        raise ValueError("An image cannot be made from complex numbers.")
    if data.ndim != 2:
        return _colour_image(bytescale(data, cmin, cmax, high, low), mode, channel_axis)
    if mode == "F":
        return Image.fromarray(data.astype(np.float32))
    if mode == "1":
        return Image.fromarray(data > high)
    if mode == "I":
        cmin, cmax = _limits(data, cmin, cmax)
        return Image.fromarray(((data * 1.0 - cmin) * (high - low) / (cmax - cmin) + low).astype(np.int32))
    if mode not in (None, "L", "P"):
        raise ValueError(f"A 2-D array makes an image of mode L, P, F, I or 1, not {mode!r}.")
    image = Image.fromarray(bytescale(data, cmin, cmax, high, low))
    if pal is not None or mode == "P":
        image.putpalette(np.asarray(np.arange(256).repeat(3) if pal is None else pal, np.uint8).tobytes())
    return image


def _colour_image(data: np.ndarray, mode: str | None, channel_axis: int | None) -> Image.Image:
    if data.ndim != 3 or not _COLOUR_MODES.keys() & set(data.shape):
        raise ValueError(f"An image needs a 2-D array, or a 3-D one with 3 or 4 channels, not shape {data.shape}.")
    if channel_axis is None:
        channel_axis = data.shape.index(3 if 3 in data.shape else 4)
    pixels = np.moveaxis(data, channel_axis, -1)
    height, width, channels = pixels.shape
    modes = _COLOUR_MODES.get(channels, ())
    if not modes or mode not in (None, *modes):
        raise ValueError(f"{channels} channels do not make an image of mode {mode or 'RGB or RGBA'}.")
    return Image.frombytes(mode or modes[0], (width, height), pixels.tobytes())


def fromimage(im: Image.Image, flatten: bool = False, mode: str | None = None) -> np.ndarray:
    if not isinstance(im, Image.Image):
        raise TypeError(f"fromimage takes a PIL image, not {type(im).__name__}.")
    if mode is None and im.mode == "P":
        mode = "RGBA" if "transparency" in im.info else "RGB"
    if mode not in (None, im.mode):
        im = _convert(im, mode)
    if flatten or im.mode == "1":
        im = im.convert("F" if flatten else "L")
    return np.array(im)


def imread(name: Any, flatten: bool = False, mode: str | None = None) -> np.ndarray:
    with Image.open(name) as image:
        return fromimage(image, flatten, mode)


def imsave(name: Any, arr: Any, format: str | None = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imresize(arr: Any, size: Any, interp: str = "bilinear", mode: str | None = None) -> np.ndarray:
    """`size` is a percentage if an integer, a fraction if a float, and otherwise (height, width)."""
    image = toimage(arr, mode=mode)
    if isinstance(size, int | float | np.number):
        fraction = size / 100 if isinstance(size, int | np.integer) else size
        size = image.height * fraction, image.width * fraction
    return fromimage(image.resize((int(size[1]), int(size[0])), _RESAMPLING[interp]))


def imrotate(arr: Any, angle: float, interp: str = "bilinear") -> np.ndarray:
    return fromimage(toimage(arr).rotate(angle, _RESAMPLING[interp]))


def imfilter(arr: Any, ftype: str) -> np.ndarray:
    if ftype not in _FILTERS.split():
        raise ValueError(f"{ftype!r} is not one of the filters: {_FILTERS}.")
    return fromimage(toimage(arr).filter(getattr(ImageFilter, ftype.upper())))
