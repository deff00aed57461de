"""Matplotlib's removed functions and methods, and adapters for the arguments that it no longer takes."""

import functools
import operator
import sys
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.science.adapters import Function, call_of, converting, rewriting

first_label = property(lambda tick: tick.label1)
legend_handles = property(lambda legend: legend.legend_handles)
# A set of contours held a collection for each level. Today it is one itself.
as_collections = property(lambda contours: [contours])
w_xaxis, w_yaxis, w_zaxis = (property(operator.attrgetter(name)) for name in ("xaxis", "yaxis", "zaxis"))


def get_cmap(name: Any = None, lut: int | None = None) -> Any:
    colormap = matplotlib.colormaps.get_cmap(name)
    return colormap if lut is None or colormap is name else colormap.resampled(lut)


def register_cmap(name: str | None = None, cmap: Any = None, data: Any = None, lut: int | None = None) -> None:
    if cmap is None:
        cmap = matplotlib.colors.LinearSegmentedColormap(str(name), data, lut or matplotlib.rcParams["image.lut"])
    matplotlib.colormaps.register(cmap, name=name, force=True)


def normpdf(x: Any, mu: Any, sigma: Any) -> Any:
    return np.exp(-0.5 * ((x - mu) / sigma) ** 2) / (np.sqrt(2 * np.pi) * sigma)


def bivariate_normal(
    X: Any, Y: Any, sigmax: float = 1.0, sigmay: float = 1.0, mux: float = 0.0, muy: float = 0.0, sigmaxy: float = 0.0
) -> Any:
    """The density of X, times that of Y given X. `sigmaxy` is the covariance."""
    slope = sigmaxy / sigmax**2
    return normpdf(X, mux, sigmax) * normpdf(Y, muy + slope * (X - mux), np.sqrt(sigmay**2 - slope * sigmaxy))


def hold(b: Any = None) -> None:
    """Axes now always hold, which is what `hold(True)` asked for."""
    if not b or b == "off":
        raise NotRestoredError("Matplotlib can no longer turn hold off. Call cla() before each plot.")


def hold_axes(_: Any, b: Any = None) -> None:
    hold(b)


def set_color_cycle(axes: Any, clist: Any) -> None:
    axes.set_prop_cycle(None if clist is None else cycler(color=clist))


def remove_artist(artists: Any, artist: Any) -> None:
    pop_artist(artists, artists.index(artist))


def pop_artist(artists: Any, index: int = -1) -> Any:
    artist = artists[index]
    artist.remove()
    return artist


def delete_artists(artists: Any, index: int | slice = slice(None)) -> None:
    for artist in artists[index] if isinstance(index, slice) else [artists[index]]:
        artist.remove()


def get_window_title(canvas: Any) -> str | None:
    return canvas.manager and canvas.manager.get_window_title()


def set_window_title(canvas: Any, title: str) -> None:
    if canvas.manager:
        canvas.manager.set_window_title(title)


def tostring_rgb(canvas: Any) -> bytes:
    return np.asarray(canvas.buffer_rgba())[..., :3].tobytes()


def set_clim(colorbar: Any, vmin: Any = None, vmax: Any = None) -> None:
    colorbar.mappable.set_clim(vmin, vmax)


def set_adjustable(function: Function) -> Function:
    return rewriting(function, converting(lambda value: "box" if value == "box-forced" else value))


def taking_on_and_off(function: Function) -> Function:
    """Converts "on" and "off" to booleans. Today "off" counts as true, like any other string."""
    return rewriting(function, converting(lambda value: value == "on" if str(value) in ("on", "off") else value))


def taking_any_numbers(function: Function) -> Function:
    """A subplot's place could be floats, such as `n / 2`, or a string of digits."""

    def as_integers(*arguments: Any, **keywords: Any) -> Any:
        return call_of(
            *(int(each) if isinstance(each, float | np.floating | str) else each for each in arguments), **keywords
        )

    return rewriting(function, as_integers)


def figure_gca(current_axes: Function) -> Function:
    @functools.wraps(current_axes)
    def gca(figure: Any, **options: Any) -> Any:
        """Makes new axes, unless the current ones have the projection that `options` ask for."""
        wanted = "polar" if options.get("polar") else options.get("projection")
        if figure.axes and wanted in (None, current_axes(figure).name):
            return current_axes(figure)
        return figure.add_subplot(**options)

    return gca


def pyplot_gca(current_axes: Function) -> Function:
    @functools.wraps(current_axes)
    def gca(**options: Any) -> Any:
        figure = sys.modules["matplotlib.pyplot"].gcf()
        return figure_gca(type(figure).gca)(figure, **options)

    return gca


def adding_to_figure(initialize: Function) -> Function:
    """`Axes3D(figure)` added itself. Without that the figure stays blank."""

    @functools.wraps(initialize)
    def call(axes: Any, fig: Any, *arguments: Any, auto_add_to_figure: bool = True, **keywords: Any) -> None:
        initialize(axes, fig, *arguments, **keywords)
        if auto_add_to_figure:
            fig.add_axes(axes)

    return call
