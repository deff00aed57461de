"""What Matplotlib has removed or changed since 2.2."""

from tf1compat.legacy.science.table import POSITIONAL, Keywords, Library, each, found_in, ours

_OURS = ours("matplotlib_functions")
_ARGUMENTS = ours("matplotlib_arguments")
_SETTINGS = ours("matplotlib_settings")

# Settings that no longer exist -> the setting that took over, if any.
REMOVED_SETTINGS: dict[str, str | None] = {
    **dict.fromkeys(("animation.avconv_args", "animation.avconv_path", "animation.html_args", "axes.hold")),
    **dict.fromkeys(("backend.qt4", "backend.qt5", "datapath", "examples.directory", "keymap.all_axes")),
    **dict.fromkeys(("mathtext.fallback_to_cm", "pgf.debug", "savefig.frameon", "savefig.jpeg_quality")),
    **dict.fromkeys(("text.latex.preview", "text.latex.unicode", "verbose.fileo", "verbose.level")),
    "text.fontsize": "font.size",
}

_X_SCALE: Keywords = {"basex": "base", "linthreshx": "linthresh", "nonposx": "nonpositive", "subsx": "subs"}
_Y_SCALE: Keywords = {"basey": "base", "linthreshy": "linthresh", "nonposy": "nonpositive", "subsy": "subs"}
_SUBPLOT: Keywords = {"axisbg": "facecolor"}
# Both pyplot and Axes have these.
_PLOTTING_KEYWORDS: dict[str, Keywords] = {
    "annotate": {"s": "text"},
    "boxplot": {"labels": "tick_labels", "manage_xticks": "manage_ticks"},
    "grid": {"b": "visible"},
    "hist": {"normed": "density"},
    "hist2d": {"normed": "density"},
    "stem": {"use_line_collection": None},
    "loglog": _X_SCALE | _Y_SCALE,
    "semilogx": _X_SCALE,
    "semilogy": _Y_SCALE,
}
_DRAWING = """
    axhline axvline bar barh errorbar fill_between hist imshow loglog matshow pcolor pcolormesh plot scatter semilogx
    semilogy step text
"""
_ADAPTED_PLOTTING = {
    **each(_DRAWING, f"{_ARGUMENTS}:plotting"),
    **found_in(_ARGUMENTS, legend="placing_legend"),
    **found_in(_OURS, tick_params="taking_on_and_off"),
}
_ADAPTED_FIGURES = found_in(_ARGUMENTS, colorbar="beside_current_axes", savefig="saving") | {"tight_layout": POSITIONAL}

LIBRARY = Library(
    modules={
        "mpl_toolkits.axes_grid": ("mpl_toolkits.axes_grid1",),
        "mpl_toolkits.axes_grid.inset_locator": ("mpl_toolkits.axes_grid1.inset_locator",),
        "pylab": ("numpy", "matplotlib.pyplot"),
    },
    moved={
        "matplotlib.axes:Axes": found_in(_OURS, "set_color_cycle", hold="hold_axes")
        | found_in("matplotlib.axes", set_axis_bgcolor="Axes.set_facecolor"),
        "matplotlib.axes:Axes.ArtistList": found_in(_OURS, pop="pop_artist", remove="remove_artist")
        | found_in(_OURS, __delitem__="delete_artists", clear="delete_artists"),
        "matplotlib.contour:ContourSet": found_in(_OURS, collections="as_collections"),
        "mpl_toolkits.mplot3d:Axes3D": found_in(_OURS, "w_xaxis w_yaxis w_zaxis"),
        "matplotlib.axis:Tick": found_in(_OURS, label="first_label"),
        "matplotlib.backend_bases:FigureCanvasBase": found_in(_OURS, "get_window_title set_window_title"),
        "matplotlib.backends.backend_agg:FigureCanvasAgg": found_in(_OURS, "tostring_rgb"),
        "matplotlib.cbook": found_in(
            "matplotlib", "MatplotlibDeprecationWarning", mplDeprecation="MatplotlibDeprecationWarning"
        )
        | found_in("numpy", "iterable"),
        "matplotlib.cm": found_in(_OURS, "get_cmap register_cmap")
        | found_in("matplotlib", cmap_d="colormaps", spectral="cm.nipy_spectral"),
        "matplotlib.colorbar:Colorbar": found_in(_OURS, "set_clim"),
        "matplotlib.legend:Legend": found_in(_OURS, legendHandles="legend_handles"),
        "matplotlib.mlab": found_in(_OURS, "bivariate_normal normpdf"),
        "matplotlib.pyplot": found_in(_OURS, "hold register_cmap"),
    },
    adapted={
        "matplotlib": found_in(_SETTINGS, "rc"),
        "matplotlib:RcParams": found_in(_SETTINGS, __setitem__="setting_one"),
        "matplotlib.axes:Axes": _ADAPTED_PLOTTING
        | found_in(_OURS, "set_adjustable")
        | each("set_title set_xlabel set_ylabel", f"{_ARGUMENTS}:plotting")
        | each("set_xticklabels set_yticklabels", f"{_ARGUMENTS}:labelling_axes"),
        "matplotlib.lines:Line2D": each("set_data set_xdata set_ydata", f"{_ARGUMENTS}:taking_one_point"),
        **{f"matplotlib.patches:{name}": {"__init__": POSITIONAL} for name in ("Ellipse", "Rectangle")},
        "matplotlib.figure:Figure": _ADAPTED_FIGURES
        | found_in(_OURS, add_subplot="taking_any_numbers", gca="figure_gca"),
        "matplotlib.pyplot": _ADAPTED_PLOTTING
        | _ADAPTED_FIGURES
        | each("title xlabel ylabel", f"{_ARGUMENTS}:plotting")
        | each("xticks yticks", f"{_ARGUMENTS}:labelling_ticks")
        | found_in(_ARGUMENTS, axes="reusing_axes", show="showing")
        | found_in(_SETTINGS, "rc")
        | found_in(_OURS, gca="pyplot_gca", subplot="taking_any_numbers"),
        "matplotlib.style": each("context use", f"{_SETTINGS}:taking_old_styles"),
        "mpl_toolkits.mplot3d:Axes3D": found_in(_OURS, __init__="adding_to_figure"),
    },
    keywords={
        "matplotlib": {"use": {"warn": None}},
        "matplotlib.axes:Axes": _PLOTTING_KEYWORDS | {"set_xscale": _X_SCALE, "set_yscale": _Y_SCALE},
        "matplotlib.figure:Figure": {"add_subplot": _SUBPLOT},
        "matplotlib.pyplot": _PLOTTING_KEYWORDS | {"subplot": _SUBPLOT, "xscale": _X_SCALE, "yscale": _Y_SCALE},
    },
    unavailable={
        **each("matplotlib.axes.Axes.plot_date matplotlib.pyplot.plot_date", "plot, which takes dates"),
        "matplotlib.finance": "the mplfinance package",
        "matplotlib.mlab.PCA": "sklearn.decomposition.PCA",
        "matplotlib.mlab.csv2rec": "numpy.genfromtxt",
        "matplotlib.mlab.find": "numpy.flatnonzero",
        "matplotlib.mlab.frange": "numpy.arange",
        "matplotlib.mlab.griddata": "scipy.interpolate.griddata",
        "matplotlib.pyplot.plotfile": "numpy.genfromtxt and plot",
    },
    different={"matplotlib.pyplot.imshow": "smooths an image that it shrinks, unless interpolation is given"},
)
