"""Arguments that Matplotlib used to put up with, and now refuses."""

import functools
import re
import sys
from typing import Any

import numpy as np
from matplotlib import colors, legend

from tf1compat.legacy.science.adapters import Function, call_of, converting, retrying, rewriting

# The longest of Matplotlib's own capitalized parameters is NFFT.
_LONGEST_CAPITALIZED = 4


def plotting(function: Function) -> Function:
    """Accepts old plot arguments: capitalized keywords, "steps" line styles, colour strings and `vmin` with `norm`."""

    def tidy(*arguments: Any, **keywords: Any) -> Any:
        options = {key.lower() if len(key) > _LONGEST_CAPITALIZED else key: value for key, value in keywords.items()}
        for fix in (_fix_line_style, _fix_colours, _fix_image_options):
            fix(options)
        return call_of(*map(_as_numbers, arguments), **options)

    return rewriting(function, tidy)


def _as_numbers(value: Any) -> Any:
    """A list of losses may mix numbers with one-element arrays."""
    if not isinstance(value, list) or not any(isinstance(each, np.ndarray) and each.ndim for each in value):
        return value
    is_mixed = any(isinstance(each, int | float | np.number) for each in value)
    return [np.ravel(each)[0] for each in value] if is_mixed and all(np.size(each) == 1 for each in value) else value


def _fix_line_style(options: dict[str, Any]) -> None:
    for key in options.keys() & {"linestyle", "ls"}:
        if isinstance(options[key], str) and (steps := re.match(r"steps(-pre|-mid|-post)?", options[key])):
            options["drawstyle"], options[key] = steps[0], options[key][steps.end() :] or "-"


def _fix_colours(options: dict[str, Any]) -> None:
    for key in options.keys() & {"c", "color", "edgecolor", "edgecolors", "facecolor", "facecolors"}:
        letters = options[key]
        if isinstance(letters, str) and not colors.is_color_like(letters) and set(letters) <= set(colors.BASE_COLORS):
            options[key] = list(letters) or "none"


def _fix_image_options(options: dict[str, Any]) -> None:
    if isinstance(options.get("norm"), colors.Normalize):
        for key in options.keys() & {"vmin", "vmax"}:
            if (limit := options.pop(key)) is not None:
                setattr(options["norm"], key, limit)
    if options.get("origin") not in (None, "upper"):
        options["origin"] = "lower"


def placing_legend(function: Function) -> Function:
    """Treats an unknown `loc` as "best", as Matplotlib used to."""

    def known_place(*arguments: Any, **keywords: Any) -> Any:
        place = keywords.get("loc")
        if isinstance(place, str) and place not in legend.Legend.codes and not place.startswith("outside"):
            keywords["loc"] = "best"
        return arguments, keywords

    return rewriting(function, known_place)


def _one_label_per_tick(labels: Any, ticks: Any) -> list[Any]:
    return [*labels, *[""] * len(ticks)][: len(ticks)]


def labelling_axes(function: Function) -> Function:
    """Surplus labels were dropped, and surplus ticks left blank."""
    ticks_of = function.__name__.replace("set_", "get_").replace("ticklabels", "ticks")

    def fitted(axes: Any, labels: Any, *arguments: Any, **keywords: Any) -> Any:
        ticks = getattr(axes, ticks_of)(minor=keywords.get("minor", False))
        return call_of(axes, _one_label_per_tick(labels, ticks), *arguments, **keywords)

    return retrying(function, ValueError, "FixedLocator", fitted)


def labelling_ticks(function: Function) -> Function:
    def fitted(ticks: Any, labels: Any, **keywords: Any) -> Any:
        return call_of(ticks, _one_label_per_tick(labels, ticks), **keywords)

    return retrying(function, ValueError, "FixedLocator", fitted)


def saving(function: Function) -> Function:
    """Each format ignored the keywords that it did not know."""

    @functools.wraps(function)
    def save(*arguments: Any, **keywords: Any) -> Any:
        while True:
            try:
                return function(*arguments, **keywords)
            except TypeError as error:
                unknown = re.search(r"(print_\w+)\(\) got an unexpected keyword argument '(\w+)'", str(error))
                if not unknown or unknown[2] not in keywords:
                    raise
            value = keywords.pop(unknown[2])
            if unknown.groups() == ("print_jpg", "quality"):
                keywords["pil_kwargs"] = {"quality": value}

    return save


def showing(function: Function) -> Function:
    """Lets `show` take `block` by position."""
    return retrying(function, TypeError, "positional argument", lambda block: call_of(block=block))


def beside_current_axes(colorbar: Function) -> Function:
    """A colour bar for something that is in no axes took its space from the current ones."""

    def with_axes(*arguments: Any, **keywords: Any) -> Any:
        figure = arguments[0] if arguments and hasattr(arguments[0], "gca") else sys.modules["matplotlib.pyplot"]
        return call_of(*arguments, **keywords, ax=figure.gca())

    return retrying(colorbar, ValueError, "Unable to determine Axes", with_axes)


def reusing_axes(make_axes: Function) -> Function:
    """Makes `plt.axes()` with no arguments return the existing full-figure axes. Today it adds new ones on top."""

    @functools.wraps(make_axes)
    def axes(*arguments: Any, **keywords: Any) -> Any:
        is_bare = not arguments and not keywords
        return sys.modules["matplotlib.pyplot"].subplot(111) if is_bare else make_axes(*arguments, **keywords)

    return axes


def taking_one_point(function: Function) -> Function:
    """Accepts a scalar where Matplotlib now wants a sequence of coordinates."""
    return retrying(
        function, RuntimeError, "a sequence", converting(lambda value: [value] if np.isscalar(value) else value)
    )
